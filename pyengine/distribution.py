"""Exact odds as whole-number weights, divided only when asked."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Distribution(Generic[Result]):
    """How many equally likely ways lead to each result. Results that cannot happen are left out."""

    def __init__(self, weights: Mapping[Result, int]) -> None:
        self.weights = {result: ways for result, ways in weights.items() if ways}
        self.total = sum(self.weights.values())

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.chances() == other.chances()

    def chance(self, result: Result) -> Fraction:
        return Fraction(self.weights.get(result, 0), self.total)

    def chance_that(self, holds: Callable[[Result], bool]) -> Fraction:
        ways = sum(ways for result, ways in self.weights.items() if holds(result))
        return Fraction(ways, self.total)

    def chances(self) -> dict[Result, Fraction]:
        return {result: Fraction(ways, self.total) for result, ways in self.weights.items()}

    def mean(self: "Distribution[int]") -> Fraction:
        return Fraction(sum(result * ways for result, ways in self.weights.items()), self.total)


def tally(weighted: Iterable[tuple[int, int]]) -> Distribution[int]:
    """Add up (number, ways) pairs, lowest number first."""
    weights: dict[int, int] = {}
    for number, ways in weighted:
        weights[number] = weights.get(number, 0) + ways
    return Distribution(dict(sorted(weights.items())))
