"""The odds of a formula: refuse those too large to count, and hand the rest to Icepool."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from math import log10

from pyengine.distribution import Distribution
from pyengine.errors import InputError
from pyengine.free.terms import EXPLOSION_DEPTH, DiceTerm

# Work is counted in pairs of outcomes added together, at about a microsecond each.
_MOST_WORK = 2_500_000
# The number of totals times the digits of their denominator, which bounds the answer's size.
_MOST_DIGITS = 1_000_000
# A variance has twice the denominator's digits, and Python prints no more than 4,300.
_LONGEST_DENOMINATOR = 2_000


@lru_cache(maxsize=8)
def total_odds(terms: tuple[DiceTerm, ...], modifier: int) -> Distribution[int]:
    work = _check_countable(terms)
    try:
        import icepool  # noqa: F401
    except ModuleNotFoundError as error:
        # In the browser, the worker answers this error by installing Icepool.
        if sys.platform != "emscripten":
            message = 'The odds of a formula need Icepool. Run: pip install "sixfold[free]"'
            raise InputError("formula", "missing-extra", message) from error
        raise
    from pyengine.free.counting import count_totals

    return count_totals(terms, modifier, work)


def _check_countable(terms: Sequence[DiceTerm]) -> int:
    """Estimate the work of `count_totals` by following its steps with sizes alone."""
    work, totals, digits = 0, 1, 0.0
    for term in terms:
        throws = 1 + EXPLOSION_DEPTH * term.explodes
        digits += term.count * throws * log10(term.sides)
        values = term.sides * throws
        work += 20 * values
        values = values if term.above is None else 2
        if term.keep == term.count:
            pieces = [values] * term.count
        else:
            pieces = [(values - 1) * term.keep + 1]
            work += values * term.count if term.keep == 1 else _keeping(values, term)
        for piece in pieces:
            work += totals * piece
            totals += piece - 1
    if work > _MOST_WORK or totals * digits > _MOST_DIGITS or digits > _LONGEST_DENOMINATOR:
        message = (
            "This formula is too large for exact odds, which reach about 100d20, 20d100 or 2d1000, "
            "and less with ! or a keep. Use fewer dice or sides. The roll itself still works."
        )
        raise InputError("formula", "too-large", message)
    return work


def _keeping(values: int, term: DiceTerm) -> int:
    """For each value in turn, each number of dice placed so far has its sums to carry on."""
    keep = term.keep
    return values**2 * (keep * (keep + 1) * (keep + 2) + term.count) // 6
