"""A seed grows a field. Links rely on every step here, so it uses whole numbers and is frozen."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pyengine.dice import SeededDice
from pyengine.limits import Span

Kind = Literal["flora", "mineral"]
KINDS: tuple[Kind, ...] = ("flora", "mineral")

SPECIES: dict[str, Kind] = {
    "parasol": "flora",
    "lantern": "flora",
    "fern": "flora",
    "coral": "flora",
    "prism": "mineral",
    "geode": "mineral",
    "basalt": "mineral",
}
OBJECTS = 36
WIDTH, DEPTH = 3060, 100
SIZE = Span(70, 130)

_MARGIN, _SPACING = 130, 80
_ROW_DEPTHS = (10, 50, 90)
_SIDEWAYS, _DEEPER = Span(-12, 12), Span(-10, 10)
_SHAPES = Span(0, 2**32 - 1)


@dataclass(frozen=True)
class Deposit:
    """A plant or mineral as it grew.

    `size` is in percent of the average. `x` runs east from 0 to `WIDTH`, and `y` toward the viewer
    from 0 to `DEPTH`. `shape` is 32 bits from which a renderer takes the stems, facets and tint.
    """

    species: str
    kind: Kind
    size: int
    x: int
    y: int
    shape: int


@dataclass(frozen=True)
class Field:
    """The objects, from west to east. `terrain` is 32 bits for the land and sky around them."""

    seed: str
    terrain: int
    deposits: tuple[Deposit, ...]


def grow(seed: str) -> Field:
    """The field of a seed: the same for ever, on every device."""
    return _grow(SeededDice(seed).seed)


@lru_cache(maxsize=8)
def _grow(seed: str) -> Field:
    dice = SeededDice(seed)

    def pick(span: Span) -> int:
        return span.low + dice.throw(1, span.high - span.low + 1)[0] - 1

    terrain = pick(_SHAPES)
    deposits = []
    bag: list[str] = []
    row = 0
    for index in range(OBJECTS):
        # Species come out of a bag, so each appears in every field.
        bag = bag or list(SPECIES)
        species = bag.pop(pick(Span(0, len(bag) - 1)))
        # Neighbours never share a row, so none hides another.
        row = (row + pick(Span(1, 2))) % len(_ROW_DEPTHS)
        size = pick(SIZE)
        x = _MARGIN + index * _SPACING + pick(_SIDEWAYS)
        y = _ROW_DEPTHS[row] + pick(_DEEPER)
        deposits.append(Deposit(species, SPECIES[species], size, x, y, pick(_SHAPES)))
    return Field(seed, terrain, tuple(deposits))
