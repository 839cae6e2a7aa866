"""Judging dice that lie on the table. A basic roll is a quantitative group of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyengine.dice import Dice
from pyengine.errors import InputError
from pyengine.pool.rules import ASIDE, SIX, Rulings, dice_thrown, outcome_of
from pyengine.words import counted


@dataclass(frozen=True)
class Hand:
    """One character's pool and the faces thrown for it."""

    pool: int
    faces: tuple[int, ...]

    @property
    def values(self) -> tuple[int, ...]:
        """What the dice count as. A pool of 0 or less has one: the lower die plus the pool."""
        return self.faces if self.pool > 0 else (min(self.faces) + self.pool,)


def throw_hands(pools: Sequence[int], dice: Dice) -> tuple[Hand, ...]:
    return tuple(Hand(pool, dice.throw(dice_thrown(pool))) for pool in pools)


@dataclass(frozen=True)
class Terms:
    """What hands are judged against.

    `penalty` is what each fumble takes from the score: "degree", "one", or None for nothing.
    """

    rd: int
    cap: int
    rulings: Rulings
    penalty: str | None = None

    def fumble_rd(self, aside: int) -> int:
        """The RD from which a fumble is measured."""
        return self.rd - aside if self.rulings.reduced else self.rd


@dataclass(frozen=True)
class Judgement:
    """What the dice came to with `aside` sixes set aside.

    `hits` counts the dice above the final RD, before the cap. `fumbles` has a degree for each hand.
    """

    hands: tuple[Hand, ...]
    terms: Terms
    aside: int
    hits: int
    fumbles: tuple[int, ...]
    score: int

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
    def outcome(self) -> str:
        return outcome_of(self.score)


def count_sixes(hands: Sequence[Hand]) -> int:
    return sum(hand.values.count(SIX) for hand in hands)


def judge(hands: tuple[Hand, ...], terms: Terms, aside: int | None = None) -> Judgement:
    """Judge with `aside` sixes set aside, or with the best number if it is None."""
    sixes = count_sixes(hands)
    if aside is None:
        choices = (_judge(hands, terms, spent) for spent in range(sixes + 1))
        return min(choices, key=lambda choice: (-choice.score, sum(choice.fumbles), choice.aside))
    if ASIDE.check("aside", aside) > sixes:
        held = counted(sixes, "six", "sixes")
        raise InputError("aside", "range", f"aside takes 0 to {sixes} here: the roll has {held}.")
    return _judge(hands, terms, aside)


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
    return Judgement(hands, terms, aside, hits, fumbles, score)
