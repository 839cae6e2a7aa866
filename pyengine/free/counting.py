"""A formula's odds, counted by Icepool. Import this only once Icepool is known to be there."""

from collections.abc import Sequence
from typing import Any

import icepool

from pyengine import progress
from pyengine.distribution import Distribution
from pyengine.free.terms import EXPLOSION_DEPTH, DiceTerm

_REPORT_EVERY = 2_000


class _Adder:
    """Addition that reports progress, so that Icepool's long loops can be watched and stopped."""

    def __init__(self, work: int) -> None:
        self._work = max(work, 1)
        self._done = 0

    def report(self) -> None:
        progress.report(min(self._done / self._work, 1))

    def add(self, left: int, right: int) -> int:
        if not self._done % _REPORT_EVERY:
            self.report()
        self._done += 1
        return left + right


class _KeptSum(icepool.MultisetEvaluator):  # type: ignore[misc]
    def __init__(self, adder: _Adder) -> None:
        self._add = adder.add

    def next_state(self, state: int | None, order: object, outcome: int, count: int) -> int:
        return self._add(state or 0, outcome * count)


def count_totals(terms: Sequence[DiceTerm], modifier: int, work: int) -> Distribution[int]:
    """`work` is about how many additions it takes."""
    adder = _Adder(work)
    total = icepool.Die([modifier])
    for term in terms:
        adder.report()
        for piece in _pieces(term, adder):
            total = total.binary_operator(piece if term.sign > 0 else -piece, adder.add)
    return Distribution(dict(total.items()))


def _pieces(term: DiceTerm, adder: _Adder) -> list[Any]:
    """Independent Icepool dice that add up to the term."""
    die = icepool.d(term.sides)
    if term.explodes and term.sides == 1:
        # Icepool cannot explode a die that has no face to stop on.
        die += EXPLOSION_DEPTH
    elif term.explodes:
        die = die.explode(depth=EXPLOSION_DEPTH)
    adder.report()
    if term.above is not None:
        # A higher die is never worth less, so counting first keeps the same dice.
        die = die.map(term.worth)
    if term.keep == term.count:
        return [die] * term.count
    if term.keep == 1:
        return [die.lowest(term.count) if term.lowest else die.highest(term.count)]
    pool = die.pool(term.count)
    kept = pool.lowest(term.keep) if term.lowest else pool.highest(term.keep)
    return [_KeptSum(adder).evaluate(kept)]
