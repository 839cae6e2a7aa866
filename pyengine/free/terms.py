"""One group of like dice in a formula, such as 4d6kh3, and how it is rolled."""

from dataclasses import dataclass

from pyengine.dice import Dice

MOST_DICE = 100
MOST_SIDES = 1_000
EXPLOSION_DEPTH = 9
"""How many more throws one exploding die may get."""


@dataclass(frozen=True)
class Die:
    """One die. It has several faces if it exploded, and they count as one die."""

    faces: tuple[int, ...]
    kept: bool = True

    @property
    def value(self) -> int:
        return sum(self.faces)


@dataclass(frozen=True)
class DiceTerm:
    """`count` dice that may explode, of which `keep` are added up, or counted if `above` a number.

    `text` is the term as written, without its `sign` of 1 or -1.
    """

    text: str
    sign: int
    count: int
    sides: int
    explodes: bool
    keep: int
    lowest: bool
    above: int | None

    def roll(self, dice: Dice) -> "TermResult":
        """Throw every die once, then follow each explosion to its end in turn."""
        throws = [[face] for face in dice.throw(self.count, self.sides)]
        for faces in throws if self.explodes else ():
            while faces[-1] == self.sides and len(faces) <= EXPLOSION_DEPTH:
                faces += dice.throw(1, self.sides)
        ranked = sorted(range(self.count), key=lambda at: sum(throws[at]), reverse=not self.lowest)
        kept = set(ranked[: self.keep])
        return TermResult(
            self, tuple(Die(tuple(faces), at in kept) for at, faces in enumerate(throws))
        )

    def worth(self, value: int) -> int:
        """What a kept die of this value adds to the term."""
        return value if self.above is None else int(value > self.above)


@dataclass(frozen=True)
class TermResult:
    term: DiceTerm
    dice: tuple[Die, ...]

    @property
    def value(self) -> int:
        """What the dice come to, before the term's sign."""
        return sum(self.term.worth(die.value) for die in self.dice if die.kept)
