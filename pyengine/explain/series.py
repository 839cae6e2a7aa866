"""A set-up as the odds of one number, so that unlike games can share a chart."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from pyengine.distribution import Distribution, tally
from pyengine.explain.spread import variance

Goal = tuple[str, Fraction | float]


class Series(NamedTuple):
    """The odds of what `measure` names.

    `goal` is the set-up's own headline chance, with its name. If the number has no top, `endless`
    is the last one listed, whose weight stands for it and everything above.
    """

    measure: str
    odds: Distribution[int]
    mean: Fraction
    variance: Fraction
    goal: Goal | None
    endless: int | None = None

    @classmethod
    def of(
        cls,
        measure: str,
        odds: Distribution[int] | Mapping[int, Fraction],
        goal: Goal | None = None,
    ) -> "Series":
        if not isinstance(odds, Distribution):
            scale = lcm(*(chance.denominator for chance in odds.values()))
            odds = tally((number, int(chance * scale)) for number, chance in odds.items())
        return cls(measure, odds, odds.mean(), variance(odds), goal)
