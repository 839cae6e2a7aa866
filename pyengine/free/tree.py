"""The parts of a formula above its dice: numbers, arithmetic and brackets."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pyengine.dice import Dice
from pyengine.free.terms import COMPARE, KEEP_ALL, DiceTerm, Selection, TermResult

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Constant:
    value: int
    label: str = ""


@dataclass(frozen=True)
class Operation:
    """Arithmetic, or a test of a total, which gives 1 or 0."""

    symbol: str
    left: "Part"
    right: "Part"


@dataclass(frozen=True)
class Group:
    """The sum of the `members` that the selection keeps. Round brackets are a group of one."""

    members: tuple["Part", ...]
    selection: Selection = KEEP_ALL
    label: str = ""


Part = Constant | DiceTerm | Operation | Group


@dataclass(frozen=True)
class Rolled:
    """What a part came to, and the same for each part inside it."""

    part: Part
    total: int
    inside: tuple["Rolled", ...] = ()
    terms: tuple[TermResult, ...] = ()


def operate(symbol: str, left: int, right: int) -> int:
    return int((ARITHMETIC.get(symbol) or COMPARE[symbol])(left, right))


def inside(part: Part) -> tuple[Part, ...]:
    if isinstance(part, Operation):
        return part.left, part.right
    return part.members if isinstance(part, Group) else ()


def walk(part: Part) -> Iterator[Part]:
    """Every part, from left to right, each after those inside it."""
    for inner in inside(part):
        yield from walk(inner)
    yield part


def dice_terms(part: Part) -> tuple[DiceTerm, ...]:
    return tuple(each for each in walk(part) if isinstance(each, DiceTerm))


def roll(part: Part, dice: Dice) -> Rolled:
    """Roll from left to right."""
    if isinstance(part, Constant):
        return Rolled(part, part.value)
    if isinstance(part, DiceTerm):
        result = part.roll(dice)
        return Rolled(part, part.sign * result.value, terms=(result,))
    inner = tuple(roll(each, dice) for each in inside(part))
    totals = [each.total for each in inner]
    if isinstance(part, Operation):
        return Rolled(part, operate(part.symbol, *totals), inner, inner[0].terms + inner[1].terms)
    kept = part.selection.kept(totals)
    terms = tuple(
        term if at in kept else replace(term, kept=False)
        for at, member in enumerate(inner)
        for term in member.terms
    )
    return Rolled(part, sum(totals[at] for at in kept), inner, terms)
