"""What the lab can plot: for each game, the two axes of its grid and the figures on offer."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from pyengine.art.table import COLUMNS, OUTCOMES, RATING
from pyengine.features.art.words import COLUMN_NAMES
from pyengine.features.lab.amounts import Amount, Unit, restored
from pyengine.features.pool.basic_words import difficulty
from pyengine.limits import Span
from pyengine.links.mode import Values
from pyengine.links.params import Json
from pyengine.pool.rules import DIFFICULTIES, SKILL
from pyengine.words import plus, signed


class Column(NamedTuple):
    """`label` heads it, `note` goes under that, and `words` names it in a sentence."""

    value: int | str
    label: str
    note: str
    words: str


class Figure(NamedTuple):
    """One thing to plot. `read` finds it in the forecast of a cell's roll, a link of `mode`.

    `title` may name the lab's parameters in braces, and `uses` lists those that only it needs.
    """

    name: str
    title: str
    mode: str
    read: Callable[[Json, Values], Amount]
    unit: Unit = "chance"
    uses: tuple[str, ...] = ()
    good: bool = True


class Game(NamedTuple):
    """`row` names what the rows count, and `rulings` the parameters that are house rules."""

    name: str
    row: str
    span: Span
    usual_rows: Span
    row_label: Callable[[int], str]
    across: str
    columns: tuple[Column, ...]
    figures: Mapping[str, Figure]
    rulings: tuple[str, ...]
    reminder: str
    uses: tuple[str, ...] = ()


def _scores(forecast: Json, holds: Callable[[int], bool]) -> Fraction:
    odds = forecast["odds"]
    return sum((Fraction(odds[score]) for score in odds if holds(int(score))), Fraction())


def _success(forecast: Json, _: Values) -> Fraction:
    return _scores(forecast, lambda score: score > 0)


def _fumble(forecast: Json, _: Values) -> Fraction:
    return _scores(forecast, lambda score: score < 0)


def _at_least(forecast: Json, lab: Values) -> Fraction:
    return _scores(forecast, lambda score: score >= lab["least"])


def _mean(forecast: Json, _: Values) -> Fraction:
    odds = forecast["odds"]
    return sum((int(score) * Fraction(odds[score]) for score in odds), Fraction())


def _outcomes(*outcomes: str) -> Callable[[Json, Values], Fraction]:
    return lambda forecast, _: sum(
        (Fraction(forecast["odds"].get(outcome, 0)) for outcome in outcomes), Fraction()
    )


_POOL_FIGURES = {
    "success": Figure("Success", "Chance of a success", "pool", _success),
    "fumble": Figure("Fumble", "Chance of a fumble", "pool", _fumble, good=False),
    "at-least": Figure(
        "At least N successes",
        "Chance of {least} or more successes",
        "pool",
        _at_least,
        uses=("least",),
    ),
    "mean": Figure("Mean score", "Mean score", "pool", _mean, "number"),
    "complete": Figure(
        "Task completed",
        "Chance to complete a task of Progress {goal}",
        "task",
        lambda forecast, _: Fraction(forecast["complete"]),
        uses=("goal",),
    ),
    "time": Figure(
        "Expected task time",
        "Expected time until a task of Progress {goal} ends, at {step} a roll",
        "task",
        lambda forecast, _: restored(forecast["seconds"]),
        "time",
        ("goal", "step"),
        good=False,
    ),
    "win": Figure(
        "Opposed roll won",
        "Chance to beat a rival of skill {rival} at RD {rival-rd}",
        "opposed",
        lambda forecast, _: Fraction(forecast["wins"][0]),
        uses=("rival", "rival-rd"),
    ),
    "helped": Figure(
        "Success with a helper",
        "Chance of a qualitative success with a helper of skill {helper}",
        "coop",
        _success,
        uses=("helper", "penalty"),
    ),
}


def _table_figures(mode: str) -> dict[str, Figure]:
    mishap, failure, success, critical = OUTCOMES
    better = "Success or better"
    return {
        success: Figure(better, f"Chance of {better}", mode, _outcomes(success, critical)),
        critical: Figure("Critical", "Chance of a Critical", mode, _outcomes(critical)),
        failure: Figure("Failure", "Chance of a Failure", mode, _outcomes(failure), good=False),
        mishap: Figure("Mishap", "Chance of a Mishap", mode, _outcomes(mishap), good=False),
    }


GAMES = {
    "pool": Game(
        "D6 pool",
        "skill",
        SKILL,
        Span(0, 5),
        signed,
        "RD",
        tuple(Column(rd, f"RD {rd}", name, difficulty(rd)) for rd, name in DIFFICULTIES.items()),
        _POOL_FIGURES,
        ("cap", "fumble", "penalty"),
        "Wayne Imlach’s D6 pool: roll as many D6 as the skill, and each die above the RD is a "
        "success. A six set aside lowers the RD by 1; these odds set aside the best number. "
        "With no success, a highest die short of the RD is a fumble.",
        ("bonus", "cap", "fumble"),
    ),
    "art": Game(
        "2D6 table",
        "modifier",
        RATING,
        Span(-4, 6),
        plus,
        "column",
        tuple(
            Column(key, COLUMN_NAMES[key], "", f"the {COLUMN_NAMES[key]} column") for key in COLUMNS
        ),
        _table_figures("art"),
        ("ones", "sixes", "bands"),
        "The 2D6 Expanded Action Result Table: add the modifier to 2D6 and read the column. "
        "Double 1s fail, and double 6s roll again and add.",
        ("ones", "sixes", "bands"),
    ),
    "mini": Game(
        "Minimalist 2D6",
        "rating",
        RATING,
        Span(-1, 4),
        signed,
        "difficulty",
        tuple(Column(by, plus(by), "", f"difficulty {plus(by)}") for by in range(3, -3, -1)),
        _table_figures("mini"),
        ("ratings", "ones", "sixes"),
        "Minimalist 2D6 against the world: add the difficulty to 2D6 and read the Standard "
        "column. As written, ratings count only in contests.",
        ("ratings", "ones", "sixes"),
    ),
}
"""Columns run from the easiest to the hardest."""

USUAL_BANDS = [top for tops in COLUMNS.values() for top in tops]
TELLING_GRIDS: dict[str, Values] = {
    "cap": {"figure": "success"},
    "fumble": {"figure": "fumble"},
    "penalty": {"figure": "helped"},
    "ones": {"figure": "mishap"},
    "sixes": {"figure": "critical", "low": -16, "high": -7},
    "ratings": {"figure": "success"},
}
"""For each ruling, a grid in which switching it shows."""


def bands_of(column: str, bands: list[int]) -> list[int]:
    """One column's tops, out of all nine."""
    each = len(COLUMNS[column])
    first = list(COLUMNS).index(column) * each
    return bands[first : first + each]


def roll_values(mode: str, lab: Values, row: int, column: int | str) -> Values:
    """The parameters of the roll in one cell."""
    if mode in ("art", "mini"):
        table = {"rating": row, "ones": lab["ones"], "sixes": lab["sixes"]}
        if mode == "mini":
            return table | {"difficulty": column, "ratings": lab["ratings"]}
        return table | {"column": column, "bands": bands_of(str(column), lab["bands"])}
    pool = {"cap": lab["cap"], "fumble": lab["fumble"]}
    if mode == "opposed":
        pool |= {"skills": [row, lab["rival"]], "rds": [column, lab["rival-rd"]]}
        return pool | {"bonuses": [lab["bonus"], 0]}
    if mode == "coop":
        pool |= {"skills": [row, lab["helper"]], "rd": column, "bonuses": [lab["bonus"], 0]}
        return pool | {"kind": "qualitative", "penalty": lab["penalty"]}
    pool |= {"skill": row, "rd": column, "bonus": lab["bonus"]}
    return pool | {"goal": lab["goal"], "step": lab["step"]} if mode == "task" else pool
