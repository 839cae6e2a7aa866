"""A formula: dice and numbers, with arithmetic, brackets and tests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pyengine.dice import Throw, dice_from
from pyengine.distribution import Distribution
from pyengine.errors import InputError
from pyengine.free import tree
from pyengine.free.bounds import checked_bounds
from pyengine.free.counting import total_odds
from pyengine.free.parser import Doubt, Gap, Parser
from pyengine.free.source import Source
from pyengine.free.terms import DiceTerm, TermResult
from pyengine.free.weights import Effort
from pyengine.limits import check_text
from pyengine.words import listed, printable


class Parsed(NamedTuple):
    """`label` is what follows a #."""

    text: str
    root: tree.Part
    label: str
    doubts: tuple[Doubt, ...]


class Unjoined(InputError):
    """A space stands between two terms. `meanings` are the formulas that may have been meant."""

    meanings: Sequence[str] = ()


@dataclass(frozen=True)
class FormulaResult:
    """`dice` lists every face thrown, in order. `terms` has one entry for each group of dice.

    `working` has what each part of the formula came to. `seed` is None for real dice.
    """

    dice: tuple[int, ...]
    total: int
    terms: tuple[TermResult, ...]
    working: tree.Rolled | None = field(default=None, repr=False, compare=False)
    seed: str | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Formula:
    """A formula such as "4d6kh3 + 1". Outside labels, `text` is in lower case without spaces."""

    text: str
    parsed: Parsed = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        parsed = parse(check_text("formula", self.text))
        object.__setattr__(self, "parsed", parsed)
        object.__setattr__(self, "text", parsed.text)

    @property
    def dice_terms(self) -> tuple[DiceTerm, ...]:
        return tree.dice_terms(self.parsed.root)

    @property
    def terms(self) -> tuple[DiceTerm | int, ...]:
        """The dice and numbers that are simply added or taken away, outside any bracket."""
        return tuple(_added(self.parsed.root))

    @property
    def modifier(self) -> int:
        return sum(term for term in self.terms if isinstance(term, int))

    def roll(self, throw: Throw | None = None) -> FormulaResult:
        """Roll the terms from left to right, from a seed, real dice or else a fresh seed."""
        dice = dice_from(throw)
        rolled = tree.roll(self.parsed.root, dice)
        dice.finish()
        return FormulaResult(tuple(dice.thrown), rolled.total, rolled.terms, rolled, dice.seed)

    def odds(self) -> Distribution[int]:
        """The exact odds of each total, or an `InputError` with the code too-large."""
        return _odds(self.parsed.root)


@lru_cache(maxsize=8)
def _odds(root: tree.Part) -> Distribution[int]:
    return total_odds(root, Effort())


def _added(part: tree.Part) -> Iterator[DiceTerm | int]:
    if isinstance(part, tree.Constant):
        yield part.value
    elif isinstance(part, DiceTerm):
        yield part
    elif isinstance(part, tree.Operation) and part.symbol in "+-":
        yield from _added(part.left)
        if part.symbol == "+":
            yield from _added(part.right)


@lru_cache(maxsize=512)
def parse(typed: str, values: tuple[int, ...] | None = None, *, sure: bool = True) -> Parsed:
    """`values` fill each `${...}` of a game's formula. If they are only stand-ins, and not `sure`,
    just the notation is checked."""
    source = Source(typed, with_holes=values is not None)
    parser = Parser(source, values)
    try:
        root = parser.parse()
    except Gap as gap:
        raise _unjoined(source, gap, values) from None
    if sure:
        checked_bounds(root)
    return Parsed(parser.shown(), root, parser.label, tuple(parser.doubts))


def _unjoined(source: Source, gap: Gap, values: tuple[int, ...] | None) -> Unjoined:
    meanings = [text for joint in ("+", "*", "") if (text := _joined(source, joint, values))]
    why = "a space stands between two terms, with no sign to join them"
    refusal = source.refuse(gap.at, "format", why)
    offer = f" Did you mean {printable(listed(meanings, 'or'))}?" if meanings else ""
    if source.text[: gap.at].isdigit():
        offer += " To make one roll several times, use a batch."
    error = Unjoined(refusal.field, refusal.code, refusal.message + offer)
    error.meanings = meanings
    return error


def _joined(source: Source, joint: str, values: tuple[int, ...] | None) -> str | None:
    """The formula with `joint` for each space between terms, if it then reads."""
    while True:
        try:
            Parser(source, values).parse()
        except Gap as gap:
            place = source.place(gap.at)
            typed = source.typed[:place].rstrip() + joint + source.typed[place:]
            source = Source(typed, with_holes=values is not None)
        except InputError:
            return None
        else:
            return source.typed.strip()
