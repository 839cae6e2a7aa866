"""`#v1/coop`: two or more characters against one RD."""

from pyengine import progress
from pyengine.explain.chances import OddsView, exact_odds
from pyengine.explain.series import Series
from pyengine.features.pool import coop_words as words
from pyengine.features.pool import params as shared
from pyengine.links.game import DICE, SEED, Game, Skill, throw_of
from pyengine.links.mode import Values
from pyengine.links.params import Json, Keyword
from pyengine.links.result import Result
from pyengine.pool.cooperative import KINDS, PENALTIES, Cooperative, Team
from pyengine.pool.rules import dice_thrown

STAND_IN = "Member"


def set_up(values: Values) -> tuple[Cooperative, list[str]]:
    group = Cooperative(
        values["skills"],
        values["rd"],
        values["kind"],
        values["bonuses"] or (),
        values["penalty"],
        shared.rulings_of(values),
    )
    return group, shared.names_of(values, STAND_IN)


def resolve(values: Values) -> Result:
    (group, names), rolled = set_up(values), None
    if throw := throw_of(values):
        judgement = group.roll(throw, values["aside"])
        roll = shared.roll_json(judgement) | {"fumbles": list(judgement.fumbles)}
        rolled = roll, words.tell(group, judgement, names)
    slots = list(zip(names, map(dice_thrown, group.pools), strict=True))
    return MODE.result(values, words.setting(group, names), slots, rolled)


def _count(group: Cooperative) -> Team:
    """Count the group's odds, which are then cached, and find its best team."""
    with progress.part(0, 1 + group.qualitative):
        group.odds()
    with progress.part(1, 2):
        return group.best_team()


def forecast(values: Values) -> Json:
    group, _ = set_up(values)
    best = _count(group)
    return {
        "odds": exact_odds(group.odds().scores),
        "fumbles": [str(chance) for chance in group.odds().fumbles],
        "best_team": {"members": list(best.members), "chance": str(best.chance)},
    }


def odds_view(values: Values) -> OddsView:
    group, names = set_up(values)
    return words.odds_view(group, _count(group), names)


class CooperativeGame(Game):
    def series(self, values: Values) -> Series:
        return shared.score_series(set_up(values)[0].odds().scores)


MODE: Game = CooperativeGame(
    name="coop",
    title="Co-operative roll",
    own=(
        *(SEED, shared.NAMES, DICE, shared.SKILLS, shared.RD),
        *(Keyword("kind", KINDS, required=True), shared.BONUSES, shared.ASIDE),
        *(Keyword("penalty", PENALTIES, PENALTIES[0]), *shared.RULINGS),
    ),
    resolve=resolve,
    forecast=forecast,
    tidy=lambda values: shared.without_usual(values, bonuses=0),
    odds_view=odds_view,
    usual={"skills": [3, 2], "rd": 3, "kind": KINDS[0]},
    labels={"skills": "Skills", "rd": "RD", "kind": "Kind"},
    skill=Skill("skills", whose="the first member’s skill"),
    sheet=shared.SHEET,
)
