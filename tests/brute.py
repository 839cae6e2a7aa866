"""The pool rules again, slowly and literally, with no code from the engine."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod


def throws(pool):
    """Each set of values that a pool can show, with its chance."""
    if pool <= 0:
        kept = Counter(min(pair) + pool for pair in product(range(1, 7), repeat=2))
        return [((value,), Fraction(ways, 36)) for value, ways in kept.items()]
    return [
        (faces, Fraction(factorial(pool), prod(map(factorial, Counter(faces).values())) * 6**pool))
        for faces in combinations_with_replacement(range(1, 7), pool)
    ]


def judged(hands, rd, cap, fumble, penalty, aside):
    dice = sorted(value for hand in hands for value in hand)
    successes = len([value for value in dice[: len(dice) - aside] if value > rd - aside])
    measured_from = rd - aside if fumble == "reduced" else rd
    degrees = []
    for hand in hands:
        safe = max(hand) >= measured_from or (successes and max(hand) > rd - aside)
        degrees.append(0 if safe else measured_from - max(hand))
    if penalty:
        cost = sum(degrees) if penalty == "degree" else len([d for d in degrees if d])
        return min(successes, cap) - cost, degrees
    return (min(successes, cap) if successes else min(0, dice[-1] - measured_from)), degrees


def best(hands, rd, cap, fumble="reduced", penalty=None):
    """(score, degrees, aside) with the best number of sixes set aside."""
    sixes = sum(hand.count(6) for hand in hands)
    choices = [(*judged(hands, rd, cap, fumble, penalty, a), a) for a in range(sixes + 1)]
    return max(choices, key=lambda choice: (choice[0], -sum(choice[1]), -choice[2]))


def odds(pools, rd, cap, fumble="reduced", penalty=None):
    """The chance of each score, and of each member's fumble."""
    scores, fumbles = Counter(), [Fraction(0)] * len(pools)
    for throw in product(*map(throws, pools)):
        chance = prod(chance for _, chance in throw)
        score, degrees, _ = best([hand for hand, _ in throw], rd, cap, fumble, penalty)
        scores[score] += chance
        fumbles = [
            old + chance * bool(degree) for old, degree in zip(fumbles, degrees, strict=True)
        ]
    return dict(scores), tuple(fumbles)
