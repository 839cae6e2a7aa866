"""Judging dice that lie on the table. A basic roll is a quantitative group of one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pyengine.dice import Dice, Throw, dice_from
from pyengine.errors import InputError
from pyengine.pool.rules import (
    ASIDE,
    SIX,
    Outcome,
    Penalty,
    Rulings,
    check_one_each,
    dice_in,
    dice_thrown,
    outcome_of,
)
from pyengine.words import counted

Aside = int | Sequence[int] | None
"""The sixes to set aside: the first so many, so many of each hand's, or None for the best."""


@dataclass(frozen=True)
class Hand:
    """One character's pool and the faces thrown for it."""

    pool: int
    faces: tuple[int, ...]

    @property
    def values(self) -> tuple[int, ...]:
        """What the dice count as. A pool of 0 or less has one: the lower die plus the pool."""
        return self.faces if self.pool > 0 else (min(self.faces) + self.pool,)

    @property
    def sixes(self) -> int:
        return self.values.count(SIX)


@dataclass(frozen=True)
class Terms:
    """What hands are judged against.

    `penalty` is what each fumble takes from the score: "degree", "one", or None for nothing.
    """

    rd: int
    cap: int
    rulings: Rulings
    penalty: Penalty | None = None

    def fumble_rd(self, aside: int) -> int:
        """The RD from which a fumble is measured."""
        return self.rd - aside if self.rulings.reduced else self.rd


@dataclass(frozen=True)
class Judgement:
    """What the dice came to with `aside` sixes set aside.

    `hits` counts the dice above the final RD, before the cap. `fumbles` has a degree for each hand,
    and `asides` says how many of the sixes each hand gave up. `seed` replays the roll, and is None
    for real dice.
    """

    hands: tuple[Hand, ...]
    terms: Terms
    aside: int
    hits: int
    fumbles: tuple[int, ...]
    score: int
    asides: tuple[int, ...] = field(default=(), repr=False)
    seed: str | None = field(default=None, repr=False, compare=False)

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(face for hand in self.hands for face in hand.faces)

    @property
    def final_rd(self) -> int:
        return self.terms.rd - self.aside

    @property
    def successes(self) -> int:
        return min(self.hits, self.terms.cap)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.score)


def count_sixes(hands: Sequence[Hand]) -> int:
    return sum(hand.sixes for hand in hands)


def first_sixes(hands: Sequence[Hand], count: int) -> tuple[int, ...]:
    """How many of the first `count` sixes each hand holds."""
    held: list[int] = []
    for hand in hands:
        held.append(min(hand.sixes, count - sum(held)))
    return tuple(held)


def roll_pools(pools: Sequence[int], terms: Terms, throw: Throw | None, aside: Aside) -> Judgement:
    """A whole roll, which must use all of `throw`."""
    dice = dice_from(throw)
    dice.expect(dice_in(pools))
    return throw_pools(pools, terms, dice, aside)


def throw_pools(pools: Sequence[int], terms: Terms, dice: Dice, aside: Aside = None) -> Judgement:
    """Throw the next of `dice` for each pool in turn, and judge them together."""
    hands = tuple(Hand(pool, dice.throw(dice_thrown(pool))) for pool in pools)
    return replace(judge(hands, terms, aside), seed=dice.seed)


def judge(hands: tuple[Hand, ...], terms: Terms, aside: Aside = None) -> Judgement:
    sixes = count_sixes(hands)
    if aside is None:
        choices = (
            _judge(hands, terms, spent) for spent in range(_worth_spending(hands, terms) + 1)
        )
        return min(choices, key=lambda choice: (-choice.score, sum(choice.fumbles), choice.aside))
    if not isinstance(aside, Sequence) or isinstance(aside, str):
        return _judge(hands, terms, _check_aside(aside, sixes, "The roll"))
    check_one_each("aside", aside, hands, "numbers of sixes set aside", "character")
    asides = tuple(
        _check_aside(spent, hand.sixes, f"Character {number}")
        for number, (spent, hand) in enumerate(zip(aside, hands, strict=True), 1)
    )
    return replace(_judge(hands, terms, sum(asides)), asides=asides)


def _worth_spending(hands: Sequence[Hand], terms: Terms) -> int:
    """Once every die is above the RD, another six set aside gains nothing."""
    lowest = min(min(hand.values) for hand in hands)
    return min(count_sixes(hands), max(0, terms.rd - lowest + 1))


def _check_aside(aside: int, sixes: int, holder: str) -> int:
    if ASIDE.check("aside", aside, "The number of sixes set aside") > sixes:
        message = f"{holder} has {counted(sixes, 'six', 'sixes')}, so {aside} cannot be set aside."
        raise InputError("aside", "range", message)
    return aside


def _judge(hands: tuple[Hand, ...], terms: Terms, aside: int) -> Judgement:
    rd = terms.rd - aside
    hits = sum(value > rd for hand in hands for value in hand.values)
    if rd < SIX:
        hits -= aside
    fumble_rd = terms.fumble_rd(aside)
    highest = (max(hand.values) for hand in hands)
    fumbles = tuple(0 if hits and die > rd else max(0, fumble_rd - die) for die in highest)
    score = min(hits, terms.cap)
    if terms.penalty == "degree":
        score -= sum(fumbles)
    elif terms.penalty == "one":
        score -= sum(map(bool, fumbles))
    elif not hits:
        score = -min(fumbles)
    return Judgement(hands, terms, aside, hits, fumbles, score, first_sixes(hands, aside))
