"""Any dice set-up as the odds of one number, so that unlike games can share a chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm

from pyengine.art.table import DOUBLE_SIXES, Table
from pyengine.distribution import Distribution, tally
from pyengine.explain.spread import variance
from pyengine.features.art import action as art
from pyengine.features.art import mini
from pyengine.features.free import mode as free
from pyengine.features.pool import basic as pool
from pyengine.features.pool import coop, opposed, task
from pyengine.links.mode import Values
from pyengine.pool.task import progress_from
from pyengine.pool.task_odds import task_odds

_CHAIN_LISTED = 4 * sum(DOUBLE_SIXES)


@dataclass(frozen=True)
class Series:
    """The odds of what `measure` names.

    `goal` is the set-up's own headline chance, with its name. If the number has no top, `endless`
    is the last one listed, whose weight stands for it and everything above.
    """

    measure: str
    odds: Distribution[int]
    mean: Fraction
    variance: Fraction
    goal: tuple[str, Fraction] | None
    endless: int | None = None


def _series(measure: str, odds: Distribution[int], goal: tuple[str, Fraction] | None) -> Series:
    return Series(measure, odds, odds.mean(), variance(odds), goal)


def _weighted(chances: Mapping[int, Fraction]) -> Distribution[int]:
    scale = lcm(*(chance.denominator for chance in chances.values()))
    return tally((number, int(chance * scale)) for number, chance in chances.items())


def _scores(odds: Distribution[int]) -> Series:
    return _series("score", odds, ("Success", odds.chance_that(lambda score: score > 0)))


def _opposed(values: Values) -> Series:
    odds = opposed.set_up(values)[0].odds()
    goal = "First side wins", odds.wins[0]
    if len(odds.wins) == 2:
        return _series("lead", _weighted(odds.leads), goal)
    return _series("winning margin", _weighted(odds.spread), goal)


def _task(values: Values) -> Series:
    work = task.set_up(values)[0]
    scores = work.at(work.rd).odds()
    changes = tally((progress_from(score), ways) for score, ways in scores.weights.items())
    return _series("Progress a roll", changes, ("Complete", task_odds(work).complete))


def _table(table: Table) -> Series:
    outcomes = table.odds()
    goal = "Success or better", outcomes.chance("success") + outcomes.chance("critical")
    # A chain is listed up to the top band, so put that far enough out for a chart.
    rows = list(replace(table, bands=(table.modifier + _CHAIN_LISTED,)).totals())
    found = _series("total", _weighted({row.total: row.chance for row in rows}), goal)
    if not rows[-1].or_more:
        return found
    # An endless chain is a geometric number of double 6s, and then any other pair.
    step = sum(DOUBLE_SIXES)
    last_pair = {row.total: row.chance for row in rows if row.total < table.modifier + step}
    again = 1 - sum(last_pair.values(), Fraction())
    pair = _weighted(last_pair)
    mean = pair.mean() + step * again / (1 - again)
    spread = variance(pair) + step**2 * again / (1 - again) ** 2
    return replace(found, mean=mean, variance=spread, endless=rows[-1].total)


_BY_MODE: dict[str, Callable[[Values], Series]] = {
    "pool": lambda values: _scores(pool.set_up(values).odds()),
    "opposed": _opposed,
    "coop": lambda values: _scores(coop.set_up(values)[0].odds().scores),
    "task": _task,
    "art": lambda values: _table(art.set_up(values).table),
    "mini": lambda values: _table(mini.set_up(values).table),
    "free": lambda values: _series("total", free.set_up(values).odds(), None),
}


def series_of(mode: str, values: Values) -> Series:
    return _BY_MODE[mode](values)
