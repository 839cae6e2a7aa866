"""A formula: dice and numbers, added and taken away."""

from dataclasses import dataclass, field

from pyengine.dice import Throw, dice_from
from pyengine.distribution import Distribution
from pyengine.free.odds import total_odds
from pyengine.free.parser import Parser
from pyengine.free.terms import DiceTerm, TermResult


@dataclass(frozen=True)
class FormulaResult:
    """`dice` lists every face thrown, in order. `terms` has one entry for each group of dice."""

    dice: tuple[int, ...]
    total: int
    terms: tuple[TermResult, ...]


@dataclass(frozen=True)
class Formula:
    """A formula such as "4d6kh3 + 1". `text` is kept in lower case and without spaces."""

    text: str
    terms: tuple[DiceTerm | int, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        parser = Parser(self.text)
        object.__setattr__(self, "terms", parser.terms())
        object.__setattr__(self, "text", parser.text)

    @property
    def dice_terms(self) -> tuple[DiceTerm, ...]:
        return tuple(term for term in self.terms if isinstance(term, DiceTerm))

    @property
    def modifier(self) -> int:
        return sum(term for term in self.terms if isinstance(term, int))

    def roll(self, throw: Throw) -> FormulaResult:
        """Roll the terms from left to right, from a seed or real dice."""
        dice = dice_from(throw)
        explodes = any(term.explodes for term in self.dice_terms)
        dice.expect(sum(term.count for term in self.dice_terms), exactly=not explodes)
        terms = tuple(term.roll(dice) for term in self.dice_terms)
        dice.finish()
        total = self.modifier + sum(rolled.term.sign * rolled.value for rolled in terms)
        return FormulaResult(tuple(dice.thrown), total, terms)

    def odds(self) -> Distribution[int]:
        """The exact odds of each total.

        `InputError` has the code too-large if they would take too long, and missing-extra if
        Icepool is not installed.
        """
        return total_odds(self.dice_terms, self.modifier)
