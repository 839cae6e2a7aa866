"""Where faces come from: a seed's draws, or real dice entered by hand."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from hashlib import sha256

from pyengine.errors import InputError
from pyengine.limits import Span, check_text
from pyengine.words import counted

# No vowels, so a seed spells no word, and no two letters that look or sound alike.
SEED_LETTERS = "23456789fhjkmqrswxyz"
_SEED_GROUPS, _SEED_GROUP = 3, 4


def draw(seed: str, index: int) -> int:
    """Draw number `index` of a seed: the SHA-256 of "seed:index" as a big-endian integer."""
    return int.from_bytes(sha256(f"{seed}:{index}".encode()).digest(), "big")


def fresh_seed() -> str:
    """A new seed such as "k7xq-2mfr-9whj", holding 51 bits from the system's secure source."""
    entropy = int.from_bytes(os.urandom(32), "big")
    letters = ""
    for _ in range(_SEED_GROUPS * _SEED_GROUP):
        entropy, place = divmod(entropy, len(SEED_LETTERS))
        letters += SEED_LETTERS[place]
    return "-".join(letters[at : at + _SEED_GROUP] for at in range(0, len(letters), _SEED_GROUP))


class Dice(ABC):
    """A supply of faces for one roll. `thrown` lists those used so far, in order."""

    seed: str | None = None

    def __init__(self) -> None:
        self.thrown: list[int] = []

    @abstractmethod
    def _face(self, index: int, sides: int) -> int: ...

    def throw(self, count: int, sides: int = 6) -> tuple[int, ...]:
        first = len(self.thrown)
        self.expect(first + count, exactly=False)
        faces = tuple(self._face(index, sides) for index in range(first, first + count))
        self.thrown += faces
        return faces

    def expect(self, count: int, *, exactly: bool = True) -> None:  # noqa: B027
        """Refuse a supply that cannot give `count` dice in all. A seed always can."""

    def finish(self) -> None:
        """Refuse dice that are left over."""
        self.expect(len(self.thrown))


class SeededDice(Dice):
    """The dice of a seed: the same for ever, on every device."""

    seed: str

    def __init__(self, seed: str) -> None:
        super().__init__()
        self.seed = check_text("seed", seed)

    def _face(self, index: int, sides: int) -> int:
        return draw(self.seed, index) % sides + 1


class RealDice(Dice):
    """Faces that somebody threw at a table."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.faces = tuple(faces)

    def _face(self, index: int, sides: int) -> int:
        return Span(1, sides).check("dice", self.faces[index], "Each of the dice")

    def expect(self, count: int, *, exactly: bool = True) -> None:
        given = len(self.faces)
        if given < count or (exactly and given > count):
            needs = ("" if exactly else "at least ") + counted(count, "face")
            code = "too-few" if given < count else "too-many"
            raise InputError("dice", code, f"This roll takes {needs} of real dice, not {given}.")


Throw = str | Iterable[int]
"""What a roll is made from: a seed, or the faces of real dice."""


def dice_from(throw: Throw | None) -> Dice:
    """The dice of a seed, real dice, or for None the dice of a fresh seed."""
    if throw is None:
        return SeededDice(fresh_seed())
    return SeededDice(throw) if isinstance(throw, str) else RealDice(throw)
