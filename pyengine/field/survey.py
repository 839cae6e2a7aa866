"""A whole field after some strokes: its objects, the totals, and the drones that the husks draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from pyengine.field.depletion import RULES, STROKES, Rules, State, Wear, strike
from pyengine.field.growth import OBJECTS, Field, grow
from pyengine.field.tuning import DEFAULT_TUNING, Tuning
from pyengine.limits import Span, check_choice

INDEXES = Span(0, OBJECTS - 1)
SECTOR = 6
"""A drone watches husks only within one sector: a run of this many neighbouring objects."""

# A stroke changes one object of a field, so the rest need no working out again.
_strike = lru_cache(maxsize=8 * OBJECTS)(strike)


@dataclass(frozen=True)
class Drone:
    """A guardian that hovers amid the husks it watches, given by their indexes."""

    x: int
    y: int
    husks: tuple[int, ...]


@dataclass(frozen=True)
class Survey:
    """`objects[i]` is what has become of `field.deposits[i]`."""

    field: Field
    objects: tuple[Wear, ...]
    gathered: Fraction
    energy: int
    drones: tuple[Drone, ...]

    def count(self, state: State) -> int:
        return sum(wear.state == state for wear in self.objects)


def mine(
    seed: str,
    strokes: Mapping[int, int] | None = None,
    tuning: Tuning = DEFAULT_TUNING,
    rules: Rules = "proposal",
) -> Survey:
    """Grow a seed's field and give each object, by index, its number of strokes."""
    field = grow(seed)
    check_choice("rules", rules, RULES)
    strokes = strokes or {}
    for index, count in strokes.items():
        INDEXES.check("mine", index, "each object in mine")
        STROKES.check("mine", count, "each count of strokes in mine")
    objects = tuple(
        _strike(deposit.kind, strokes.get(index, 0), tuning, rules, deposit.size)
        for index, deposit in enumerate(field.deposits)
    )
    return Survey(
        field=field,
        objects=objects,
        gathered=sum((wear.gathered for wear in objects if wear.hits), Fraction()),
        energy=sum(wear.energy for wear in objects),
        drones=_drones(field, objects, tuning.watch),
    )


def _drones(field: Field, objects: Sequence[Wear], watch: int) -> tuple[Drone, ...]:
    drones = []
    for west in range(0, OBJECTS, SECTOR):
        husks = [index for index in range(west, west + SECTOR) if objects[index].state == "husk"]
        for first in range(0, len(husks), watch):
            watched = tuple(husks[first : first + watch])
            x = sum(field.deposits[index].x for index in watched) // len(watched)
            y = sum(field.deposits[index].y for index in watched) // len(watched)
            drones.append(Drone(x, y, watched))
    return tuple(drones)
