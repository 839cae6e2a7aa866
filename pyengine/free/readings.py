"""What a game can read from the kept dice of a formula, and how little counting must remember."""

import operator
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, NamedTuple

from pyengine.free.terms import Comparison

Marks = tuple[Any, ...]
"""What is remembered of some dice: one entry for each reading."""

_BEYOND = 10**20


class Reading(NamedTuple):
    """A count takes the dice that pass all its `tests`. "values" lists every die, lowest first."""

    kind: Literal["total", "highest", "lowest", "count", "matches", "values"]
    tests: tuple[Comparison, ...] = ()

    def passes(self, value: int) -> bool:
        return all(test.holds(value) for test in self.tests)

    def picks(self, values: Sequence[int]) -> list[int]:
        """The values that this reading rests on."""
        if not values or self.kind in ("total", "values", "count"):
            return list(filter(self.passes, values))
        if self.kind == "matches":
            value, copies = max(Counter(values).items(), key=lambda pair: pair[::-1])
            return [value] * copies
        return [max(values) if self.kind == "highest" else min(values)]


TOTAL, MATCHES, VALUES = Reading("total"), Reading("matches"), Reading("values")


class Seen(dict[Reading, Any]):
    """The readings of one throw. Any that is missing is worked out from its values."""

    def __missing__(self, reading: Reading) -> int:
        if reading == VALUES:
            raise KeyError(reading)
        picked = reading.picks(self[VALUES])
        return len(picked) if reading.kind in ("count", "matches") else sum(picked)


def _merged(some: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(some + more))


_JOINS: dict[str, tuple[Any, Callable[[Any, Any], Any]]] = {
    "highest": (-_BEYOND, max),
    "lowest": (_BEYOND, min),
    "count": (0, operator.add),
    "matches": (0, max),
    "values": ((), _merged),
}


class Marker:
    """Makes and joins marks. "matches" is right only if equal dice are all marked at once."""

    def __init__(self, readings: Collection[Reading]) -> None:
        self.readings = tuple(reading for reading in readings if reading != TOTAL)
        self.none: Marks = tuple(_JOINS[reading.kind][0] for reading in self.readings)
        self._joins = [_JOINS[reading.kind][1] for reading in self.readings]

    def of(self, value: int, copies: int = 1) -> Marks:
        """The marks of so many dice of one value."""
        if not copies:
            return self.none
        return tuple(_mark(reading, value, copies) for reading in self.readings)

    def join(self, some: Marks, more: Marks) -> Marks:
        return tuple(map(operator.call, self._joins, some, more))

    def seen(self, marks: Marks, total: int) -> Seen:
        found = (0 if mark in (_BEYOND, -_BEYOND) else mark for mark in marks)
        return Seen([(TOTAL, total), *zip(self.readings, found, strict=True)])


def _mark(reading: Reading, value: int, copies: int) -> Any:
    if reading.kind in ("count", "matches"):
        return copies * reading.passes(value)
    return (value,) * copies if reading == VALUES else value
