"""One group of like dice in a formula, such as 4d6kh3, and how it is rolled."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyengine.dice import Dice
from pyengine.errors import InputError

MOST_DICE = 100
MOST_SIDES = 1_000
EXPLOSION_DEPTH = 9
"""How many more throws one exploding die may get."""
FATE_SIDES, FATE_SHIFT = 3, -2

COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Comparison(NamedTuple):
    """A test of a die or a total, such as >=5."""

    symbol: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARE[self.symbol](value, self.number)


class Selection(NamedTuple):
    """Keep some of the highest or lowest (None keeps all), then drop some of those."""

    keep: int | None = None
    lowest: bool = False
    drop: int = 0
    drop_highest: bool = False

    def kept(self, values: Sequence[int]) -> list[int]:
        """The places of the values that stay. Among equals, the earlier stays."""
        value_at = values.__getitem__
        kept = sorted(range(len(values)), key=value_at, reverse=not self.lowest)[: self.keep]
        if self.drop:
            kept = sorted(kept, key=value_at, reverse=not self.drop_highest)[: -self.drop]
        return kept

    def ranks(self, count: int) -> range:
        """The ranks that stay among `count` values, where 0 is the highest."""
        ranks = range(count)
        if self.keep is not None:
            ranks = ranks[max(count - self.keep, 0) :] if self.lowest else ranks[: self.keep]
        return ranks[self.drop :] if self.drop_highest else ranks[: max(len(ranks) - self.drop, 0)]


KEEP_ALL = Selection()


@dataclass(frozen=True)
class Die:
    """One die. It has several faces if it exploded into itself, and they count as one die.

    `rerolled` are the faces that it showed before, and `added` marks a die that another's
    explosion brought in. `shift` is what being a Fate die, a floor or a ceiling adds to its faces.
    """

    faces: tuple[int, ...]
    kept: bool = True
    rerolled: tuple[int, ...] = ()
    added: bool = False
    shift: int = 0

    @property
    def value(self) -> int:
        return sum(self.faces) + self.shift


@dataclass(frozen=True)
class DiceTerm:
    """`count` dice and what is done to them, in the order of the fields from `reroll` on.

    `text` is the term as written, without its label or its `sign` of 1 or -1. With `explodes` a
    top face adds to the same die, while a face that passes `adds` brings in a new one. `keep` and
    `lowest` are short for a `selection`, and `above` for a `success` test.
    """

    text: str
    sign: int
    count: int
    sides: int
    explodes: bool
    keep: int
    lowest: bool
    above: int | None
    fate: bool = False
    label: str = ""
    reroll: Comparison | None = None
    reroll_once: bool = False
    adds: Comparison | None = None
    floor: int | None = None
    ceiling: int | None = None
    selection: Selection = KEEP_ALL
    success: Comparison | None = None
    failure: Comparison | None = None

    def __post_init__(self) -> None:
        if self.keep < self.count and self.selection == KEEP_ALL:
            object.__setattr__(self, "selection", Selection(self.keep, self.lowest))
        if self.above is not None:
            object.__setattr__(self, "success", Comparison(">", self.above))

    def roll(self, dice: Dice) -> "TermResult":
        """Throw every die once, then finish each in turn: its rerolls, then its explosions."""
        first = [self._throw(dice) for _ in range(self.count)]
        thrown = [die for face in first for die in self._finish(face, dice)]
        kept = set(self.selection.kept([die.value for die in thrown]))
        return TermResult(
            self,
            tuple(
                Die(die.faces, at in kept, die.rerolled, die.added, die.shift)
                for at, die in enumerate(thrown)
            ),
        )

    def _throw(self, dice: Dice) -> int:
        try:
            return dice.throw(1, self.sides)[0]
        except InputError as problem:
            if problem.code != "too-few":
                raise
            raise FaceLacking(self, len(dice.thrown)) from None

    def _finish(self, face: int, dice: Dice) -> list[Die]:
        rerolled: list[int] = []
        while self._rerolls(face) and not (self.reroll_once and rerolled):
            rerolled.append(face)
            face = self._throw(dice)
        chain = [face]
        while self._goes_on(chain[-1]) and len(chain) <= EXPLOSION_DEPTH:
            chain.append(self._throw(dice))
        each = [(face,) for face in chain] if self.adds else [tuple(chain)]
        return [
            Die(faces, True, () if at else tuple(rerolled), at > 0, self._value(faces) - sum(faces))
            for at, faces in enumerate(each)
        ]

    def _reads(self, face: int) -> int:
        return face + FATE_SHIFT * self.fate

    def _rerolls(self, face: int) -> bool:
        return bool(self.reroll and self.reroll.holds(self._reads(face)))

    def _goes_on(self, face: int) -> bool:
        if self.adds:
            return self.adds.holds(self._reads(face))
        return self.explodes and face == self.sides

    def _value(self, faces: Sequence[int]) -> int:
        return self.limited(sum(map(self._reads, faces)))

    @property
    def faces(self) -> range:
        """What one throw can read."""
        return range(self._reads(1), self._reads(self.sides) + 1)

    def limited(self, value: int) -> int:
        """A die's sum, held between the floor and the ceiling."""
        if self.floor is not None:
            value = max(value, self.floor)
        return value if self.ceiling is None else min(value, self.ceiling)

    def worth(self, value: int) -> int:
        """What a kept die of this value adds to the term."""
        if not self.success:
            return value
        return self.success.holds(value) - bool(self.failure and self.failure.holds(value))


class FaceLacking(InputError):
    """Real dice ran out while `term` still had a die to throw."""

    def __init__(self, term: DiceTerm, given: int) -> None:
        message = f"dice takes more faces than {given} for this roll: {term.text} needs another."
        super().__init__("dice", "too-few", message)
        self.term = term


@dataclass(frozen=True)
class TermResult:
    """`kept` is False when a group such as {d8,d6}kh1 left the whole term out."""

    term: DiceTerm
    dice: tuple[Die, ...]
    kept: bool = True

    @property
    def value(self) -> int:
        """What the dice come to, before the term's sign."""
        return sum(self.term.worth(die.value) for die in self.dice if die.kept)
