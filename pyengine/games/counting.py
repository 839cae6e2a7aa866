"""A game's exact odds, counted hand by hand.

What is left to work out stands for all the throws that lead to it, and of each hand only the
readings that it still mentions are counted. No throw is ever listed.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import gcd, lcm, log10
from typing import NamedTuple

from pyengine.free.counting import joint_odds
from pyengine.free.readings import Reading, Seen
from pyengine.free.tree import Part
from pyengine.free.weights import Effort, Weights, check_size
from pyengine.games.expressions import (
    NOT_THROWN,
    READINGS,
    Expression,
    Known,
    Node,
    fold,
    nodes,
    reading_of,
    value_of,
)
from pyengine.games.rules import Hand

_WORK_OF_A_NODE = 3


class _Rest(NamedTuple):
    """What is left: the plan of each hand to come, the number sought, and the dice so far."""

    plans: tuple[Expression, ...]
    sought: Expression
    thrown: int


def count(
    hands: Sequence[Hand], start: int, sought: Expression, known: Known, thrown: int, effort: Effort
) -> Weights:
    """The ways to each value of `sought`, lowest first, once the hands from `start` are thrown."""
    unthrown = {hand.name: NOT_THROWN for hand in hands}
    plans = (0 if hand.name in known else fold(hand.plan, known) for hand in hands[start:])
    rests = {_Rest(tuple(plans), fold(sought, known), thrown): 1}
    for hand in hands[start:]:
        branches = [
            (ways, _throw(hand, rest, unthrown, effort, len(rests) - at))
            for at, (rest, ways) in enumerate(rests.items())
        ]
        rests = _gathered(branches)
    found: Weights = defaultdict(int)
    for rest, ways in rests.items():
        found[value_of(rest.sought, unthrown)] += ways
    check_size(len(found), log10(sum(found.values())))
    return dict(sorted(found.items()))


def _gathered(branches: list[tuple[int, dict[_Rest, int]]]) -> dict[_Rest, int]:
    """Branches throw different dice, so bring their weights over one denominator."""
    scale = lcm(*(sum(onward.values()) for _, onward in branches))
    check_size(0, log10(scale))
    rests: dict[_Rest, int] = defaultdict(int)
    for ways, onward in branches:
        share = ways * scale // sum(onward.values())
        for rest, times in onward.items():
            rests[rest] += share * times
    common = gcd(*rests.values())
    return {rest: ways // common for rest, ways in rests.items()}


def _throw(
    hand: Hand, rest: _Rest, unthrown: Known, effort: Effort, alike: int
) -> dict[_Rest, int]:
    """What is left after one hand. `alike` says how many such steps are still to take."""
    plan, *later = rest.plans
    throw = hand.to_throw(plan, unthrown, rest.thrown)
    if throw is None:
        return {_Rest(tuple(later), rest.sought, rest.thrown): 1}
    later = [0 if isinstance(each, Node) and each.about == hand.name else each for each in later]
    left = list(nodes(rest.sought, *later))
    read = {reading_of(node) for node in left if node.op in READINGS and node.about == hand.name}
    joint, work = _joint(throw[0].root, tuple(sorted(read)), effort.most)
    effort.spend(_WORK_OF_A_NODE * (len(left) + 5) * len(joint), (alike + 3) // 4)
    effort.spend_once((throw[0].root, *sorted(read)), work)
    onward: dict[_Rest, int] = defaultdict(int)
    thrown = throw[1] if any(later) else 0
    for seen, ways in joint:
        known = {hand.name: seen}
        plans = tuple([fold(each, known) for each in later])
        # A hand that can no longer be thrown reads 0 from here on.
        to_come = {each.about for each in plans if isinstance(each, Node)}
        known = {name: NOT_THROWN for name in unthrown if name not in to_come} | known
        onward[_Rest(plans, fold(rest.sought, known), thrown)] += ways
    return onward


@lru_cache(maxsize=32)
def _joint(
    root: Part, readings: tuple[Reading, ...], most: int
) -> tuple[list[tuple[Seen, int]], int]:
    """With the work that it took, so that what is refused never depends on what is cached."""
    effort = Effort(most)
    return joint_odds(root, readings, effort) if readings else [(NOT_THROWN, 1)], effort.spent
