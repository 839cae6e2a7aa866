from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import InputError
from pyengine.pool import Opposed, Rulings
from tests import brute

SIDE = st.tuples(st.integers(-2, 3), st.integers(1, 8), st.integers(-1, 1))


def test_fumbles_count_as_negative():
    contest = Opposed([3, 2]).roll([5, 4, 1, 1, 1])
    assert (contest.scores, contest.winner, contest.margin) == ((2, -2), 0, 4)


def test_the_margin_is_over_the_runner_up_and_a_tie_for_the_top_is_a_stalemate():
    three = Opposed([1, 2, 3])
    assert three.roll([1, 4, 1, 5, 5, 5]).margin == 2
    assert three.roll([1, 4, 1, 5, 5, 5]).winner == 2
    tied = three.roll([1, 4, 4, 5, 5, 1])
    assert (tied.winner, tied.margin) == (None, 0)


@settings(max_examples=40)
@given(st.lists(SIDE, min_size=2, max_size=4), st.sampled_from(["reduced", "unreduced"]))
def test_odds_match_brute_force(sides, fumble):
    each = [brute.odds([s + b], rd, max(s, 0), fumble)[0].items() for s, rd, b in sides]
    wins, spread, leads = [0] * len(sides), Counter(), Counter()
    for throw in product(*each):
        scores, chance = [score for score, _ in throw], prod(chance for _, chance in throw)
        margin = max(scores) - sorted(scores)[-2]
        wins[scores.index(max(scores))] += chance * bool(margin)
        spread[margin] += chance
        leads[scores[0] - scores[1]] += chance
    odds = Opposed(*zip(*sides, strict=True), Rulings("strict", fumble)).odds()
    assert (list(odds.wins), odds.tie, odds.spread) == (wins, spread[0], spread)
    if len(sides) == 2:
        assert odds.leads == leads


def test_equal_skills_of_three_tie_as_often_as_the_rules_say():
    assert round(Opposed([3, 3]).odds().tie, 3) == Fraction(306, 1000)


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        (([3],), "skills"),
        (([1] * 21,), "skills"),
        (([100, 99, 0],), "skills"),
        (([3, 101],), "skills"),
        (([3, 3], [3]), "rds"),
        (([3, 3], [3, 9]), "rds"),
        (([3, 3], (), [1, 1, 1]), "bonuses"),
        (([3, 100], (), [0, 1]), "bonuses"),
    ],
)
def test_a_bad_set_up_names_its_field(arguments, field):
    with pytest.raises(InputError) as refusal:
        Opposed(*arguments)
    assert refusal.value.field == field
    assert field.removesuffix("es").removesuffix("s") in str(refusal.value).lower()


def test_bonus_dice_count_toward_the_limit_on_dice():
    with pytest.raises(InputError, match="200 dice in all, not 201"):
        Opposed([50, 50, 1], bonuses=[50, 50, 0])


@pytest.mark.parametrize("count", [4, 6])
def test_a_wrong_count_of_real_dice_is_an_error(count):
    with pytest.raises(InputError, match=f"takes 5 faces of real dice, not {count}"):
        Opposed([3, 0]).roll([1] * count)


def test_a_set_up_is_a_value_whatever_its_lists_were():
    assert {Opposed([3, 2])} == {Opposed((3, 2), [3, 3], [0, 0])}
