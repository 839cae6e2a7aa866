"""Requests from the free dice screen."""

from bisect import bisect_left
from fractions import Fraction
from typing import TypedDict

from pyengine.errors import InputError
from pyengine.explain.chances import percent
from pyengine.features.free import chances, reading
from pyengine.free import Formula
from pyengine.free.formula import Unjoined
from pyengine.words import signed

_ROWS = 100


class Understanding(TypedDict):
    """How a formula was read. One that cannot be read has no `words`, and may still have offers."""

    words: str
    remarks: list[str]
    offers: list[reading.Offer]


class TotalRow(TypedDict):
    total: int
    label: str
    exactly: str
    at_least: str
    at_most: str


class Totals(TypedDict):
    """Some of a formula's totals. `more` says whether it has others."""

    rows: list[TotalRow]
    more: bool


def understand(formula: str) -> Understanding:
    try:
        read = Formula(formula)
    except InputError as problem:
        meanings = problem.meanings if isinstance(problem, Unjoined) else ()
        offers: list[reading.Offer] = [
            {"formula": text, "meaning": understand(text)["words"]} for text in meanings
        ]
        return {"words": "", "remarks": [], "offers": offers}
    return {
        "words": reading.plain_words(read.parsed.root),
        "remarks": reading.remarks(read.parsed.root),
        "offers": reading.other_readings(read),
    }


def totals(formula: str, near: int | None = None) -> Totals:
    """The chance of every total, or of those `near` one if there are many."""
    odds = Formula(formula).odds()
    reach = chances.or_more(odds)
    every = list(reach)
    middle = bisect_left(every, odds.mean() if near is None else near)
    first = max(min(middle - _ROWS // 2, len(every) - _ROWS), 0)

    def row(total: int) -> TotalRow:
        ways = odds.weights[total]
        exactly, at_least, at_most = (
            percent(Fraction(each, odds.total))
            for each in (ways, reach[total], odds.total - reach[total] + ways)
        )
        return TotalRow(
            total=total, label=signed(total), exactly=exactly, at_least=at_least, at_most=at_most
        )

    return {"rows": list(map(row, every[first : first + _ROWS])), "more": len(every) > _ROWS}


REQUESTS = {"understand": understand, "totals": totals}
