"""The parameters that the four pool modes share."""

from pyengine.distribution import Distribution
from pyengine.explain.series import Series
from pyengine.links.game import Sheet
from pyengine.links.mode import Values
from pyengine.links.params import Json, Keyword, Number, Numbers, Texts
from pyengine.pool import rules
from pyengine.pool.judge import Judgement

SKILL = Number("skill", rules.SKILL, required=True)
BONUS = Number("bonus", rules.SKILL, 0)
RD = Number("rd", rules.RD, required=True)
ASIDE = Number("aside", rules.ASIDE, word="best")
SKILLS = Numbers("skills", rules.SKILL, required=True)
BONUSES = Numbers("bonuses", rules.SKILL)
NAMES = Texts("names")
RULINGS = (
    Keyword("cap", rules.CAPS, rules.CAPS[0]),
    Keyword("fumble", rules.FUMBLES, rules.FUMBLES[0]),
)
SHEET = Sheet("pool", "the D6 pool", rules.SKILL)


def rulings_of(values: Values) -> rules.Rulings:
    return rules.Rulings(values["cap"], values["fumble"])


def names_of(values: Values, stand_in: str) -> list[str]:
    """The participants' names, or "Side 1", "Side 2" and so on."""
    names: list[str] | None = values["names"]
    if names is None:
        return [f"{stand_in} {number}" for number in range(1, len(values["skills"]) + 1)]
    rules.check_one_each("names", names, values["skills"])
    return names


def without_usual(values: Values, **usual: int) -> Values:
    """Blank each named list whose entries all have their usual value."""
    return values | {
        name: None for name, each in usual.items() if set(values[name] or ()) <= {each}
    }


def roll_json(judgement: Judgement) -> Json:
    return {
        "dice": list(judgement.dice),
        "aside": judgement.aside,
        "score": judgement.score,
        "outcome": judgement.outcome,
    }


def score_series(odds: Distribution[int]) -> Series:
    return Series.of("score", odds, ("Success", odds.chance_that(lambda score: score > 0)))
