"""The 2D6 Expanded Action Result Table: add a modifier to 2D6 and read the column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pyengine.dice import Throw, dice_from
from pyengine.distribution import Distribution
from pyengine.errors import InputError
from pyengine.limits import Span, check_choice

RATING = Span(-50, 50)
OUTCOMES = ("mishap", "failure", "success", "critical")
COLUMNS = {"standard": (2, 5, 11), "hard": (4, 7, 13), "very-hard": (6, 9, 15)}
"""The tops of Mishap, Failure and Success in each column."""
ONES = ("failure", "table")
SIXES = ("once", "chain")
DOUBLE_ONES, DOUBLE_SIXES = (1, 1), (6, 6)

_PAIR_WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
_PAIRS = 36


@dataclass(frozen=True)
class ActionResult:
    """`total` is the dice plus the modifier, even when double 1s overrule it."""

    dice: tuple[int, ...]
    total: int
    outcome: str


@dataclass(frozen=True)
class TotalOdds:
    """The chance of one total, or with `or_more` of every total from there up."""

    total: int
    outcome: str
    chance: Fraction
    or_more: bool = False


@dataclass(frozen=True)
class Action:
    """The set-up of a roll on the table. `bands` replaces the column's own tops."""

    column: str
    rating: int = 0
    against: int = 0
    bonus: int = 0
    ones: str = "failure"
    sixes: str = "once"
    bands: Sequence[int] = ()

    def __post_init__(self) -> None:
        check_choice("column", self.column, tuple(COLUMNS))
        RATING.check("rating", self.rating)
        RATING.check("against", self.against)
        RATING.check("bonus", self.bonus)
        check_choice("ones", self.ones, ONES)
        check_choice("sixes", self.sixes, SIXES)
        object.__setattr__(self, "bands", check_bands(self.bands or COLUMNS[self.column]))

    @property
    def table(self) -> "Table":
        modifier = self.rating - self.against + self.bonus
        return Table(modifier, tuple(self.bands), self.ones, self.sixes)

    def roll(self, throw: Throw) -> ActionResult:
        return self.table.roll(throw)

    def odds(self) -> Distribution[str]:
        return self.table.odds()


def check_bands(bands: Sequence[int]) -> tuple[int, ...]:
    tops = tuple(RATING.check("bands", top, "each of bands") for top in bands)
    takes = "bands takes the tops of Mishap, Failure and Success"
    if len(tops) != len(OUTCOMES) - 1:
        raise InputError("bands", "count", f"{takes}: 3 numbers, not {len(tops)}.")
    if not tops[0] < tops[1] < tops[2]:
        raise InputError("bands", "order", f"{takes}, each higher than the one before.")
    return tops


@dataclass(frozen=True)
class Table:
    """One column with the modifier worked out: all that both 2D6 games need to judge dice."""

    modifier: int
    bands: tuple[int, ...]
    ones: str
    sixes: str

    def read(self, total: int) -> str:
        return OUTCOMES[sum(total > top for top in self.bands)]

    def _outcome(self, dice_total: int) -> str:
        outcome = self.read(dice_total + self.modifier)
        if dice_total == sum(DOUBLE_ONES) and (self.ones == "failure" or outcome != "mishap"):
            return "failure"
        return outcome

    def roll(self, throw: Throw) -> ActionResult:
        dice = dice_from(throw)
        again = dice.throw(2) == DOUBLE_SIXES
        while again:
            again = dice.throw(2) == DOUBLE_SIXES and self.sixes == "chain"
        dice.finish()
        thrown = sum(dice.thrown)
        return ActionResult(tuple(dice.thrown), thrown + self.modifier, self._outcome(thrown))

    def totals(self) -> Iterator[TotalOdds]:
        """Every total, lowest first. An endless chain is cut where all the rest are Critical."""
        sixes = sum(DOUBLE_SIXES)
        carried, throws = 0, 1
        while True:
            last = throws == 2 and self.sixes == "once"
            for pair, ways in _PAIR_WAYS.items():
                if pair < sixes or last:
                    thrown, chance = carried + pair, Fraction(ways, _PAIRS**throws)
                    yield TotalOdds(thrown + self.modifier, self._outcome(thrown), chance)
            if last:
                return
            carried += sixes
            lowest = carried + sum(DOUBLE_ONES) + self.modifier
            if throws > 1 and lowest > self.bands[-1]:
                yield TotalOdds(lowest, "critical", Fraction(1, _PAIRS**throws), or_more=True)
                return
            throws += 1

    def odds(self) -> Distribution[str]:
        totals = list(self.totals())
        scale = totals[-1].chance.denominator
        weights = dict.fromkeys(OUTCOMES, 0)
        for row in totals:
            weights[row.outcome] += int(row.chance * scale)
        return Distribution(weights)
