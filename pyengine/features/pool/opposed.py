"""`#v1/opposed`: two or more sides."""

from pyengine.explain.chances import OddsView
from pyengine.explain.series import Series
from pyengine.features.pool import opposed_words as words
from pyengine.features.pool import params as shared
from pyengine.links.game import DICE, SEED, Game, Skill, throw_of
from pyengine.links.mode import Values
from pyengine.links.params import Json, Numbers
from pyengine.links.result import Result
from pyengine.pool.opposed import USUAL_RD, Opposed
from pyengine.pool.rules import RD, dice_thrown

STAND_IN = "Side"


def set_up(values: Values) -> tuple[Opposed, list[str]]:
    rulings = shared.rulings_of(values)
    opposed = Opposed(values["skills"], values["rds"] or (), values["bonuses"] or (), rulings)
    return opposed, shared.names_of(values, STAND_IN)


def resolve(values: Values) -> Result:
    (opposed, names), rolled = set_up(values), None
    if throw := throw_of(values):
        contest = opposed.roll(throw)
        roll = {
            "dice": [face for side in contest.sides for face in side.dice],
            "scores": list(contest.scores),
            "winner": contest.winner,
            "margin": contest.margin,
            "sides": [shared.roll_json(side) for side in contest.sides],
        }
        rolled = roll, words.tell(opposed, contest, names)
    slots = [
        (name, dice_thrown(side.pool)) for name, side in zip(names, opposed.sides, strict=True)
    ]
    return MODE.result(values, words.setting(opposed, names), slots, rolled)


def forecast(values: Values) -> Json:
    odds = set_up(values)[0].odds()
    found: Json = {
        "wins": [str(chance) for chance in odds.wins],
        "tie": str(odds.tie),
        "margins": {str(margin): str(chance) for margin, chance in odds.spread.items()},
    }
    if len(odds.wins) == 2:
        found["odds"] = {str(lead): str(chance) for lead, chance in odds.leads.items()}
    return found


def odds_view(values: Values) -> OddsView:
    opposed, names = set_up(values)
    return words.odds_view(opposed.odds(), names)


class OpposedGame(Game):
    def series(self, values: Values) -> Series:
        odds = set_up(values)[0].odds()
        goal = "First side wins", odds.wins[0]
        if len(odds.wins) == 2:
            return Series.of("lead", odds.leads, goal)
        return Series.of("winning margin", odds.spread, goal)

    def succeeded(self, result: Result) -> None:
        return None


MODE: Game = OpposedGame(
    name="opposed",
    title="Opposed roll",
    own=(
        *(SEED, shared.NAMES, DICE, shared.SKILLS, Numbers("rds", RD), shared.BONUSES),
        *shared.RULINGS,
    ),
    resolve=resolve,
    forecast=forecast,
    tidy=lambda values: shared.without_usual(values, rds=USUAL_RD, bonuses=0),
    odds_view=odds_view,
    usual={"skills": [3, 3]},
    labels={"skills": "Skills"},
    skill=Skill("skills", whose="the first side’s skill"),
    sheet=shared.SHEET,
)
