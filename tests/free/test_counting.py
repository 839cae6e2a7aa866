from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings

from pyengine import forecast
from pyengine.free import Formula
from pyengine.free.bounds import checked_bounds
from pyengine.links.grammar import encode
from tests.free.throws import FORMULAS, chances, every_roll


@settings(max_examples=150)
@given(FORMULAS)
def test_odds_equal_enumeration_and_lie_within_their_bounds(text):
    formula = Formula(text)
    expected = chances(every_roll(formula.roll), lambda result: result.total)
    assert formula.odds().chances() == expected
    low, high = checked_bounds(formula.parsed.root)
    assert low <= min(expected) <= max(expected) <= high


@pytest.mark.parametrize(
    ("formula", "at_least", "chance"),
    [
        ("2d10xcs>7", 2, Fraction(132, 1000)),
        ("{1d8!,1d6!}kh1", 4, Fraction(8125, 10000)),
        ("3d10>=6f1", 1, Fraction(74, 100)),
    ],
)
def test_published_chances(formula, at_least, chance):
    odds = forecast(f"#v1/free?formula={encode(formula)}")["odds"]
    assert sum(Fraction(odds[total]) for total in odds if int(total) >= at_least) == chance


def test_four_fate_dice_tie_19_times_in_81():
    assert forecast("#v1/free?formula=4dF")["odds"]["0"] == "19/81"


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("17d13", lambda: 17 @ icepool.d(13)),
        ("1d7+12d2", lambda: icepool.d(7) + 12 @ icepool.d(2)),
        ("9d30-5d40", lambda: 9 @ icepool.d(30) - 5 @ icepool.d(40)),
        ("7d6!", lambda: 7 @ icepool.d6.explode(depth=9)),
        ("5d6x>=5", lambda: 5 @ icepool.d6.explode([5, 6], depth=9)),
        ("12d10kh5", lambda: icepool.d10.highest(12, 5)),
        ("9d8kh7dh2", lambda: icepool.d8.pool(9)[2:7].sum()),
        ("4d6r<3kl3", lambda: icepool.d6.reroll([1, 2], depth="inf").lowest(4, 3)),
    ],
)
def test_large_odds_equal_icepools(formula, die):
    expected = die()
    assert Formula(formula).odds().chances() == {
        total: expected.probability(total) for total in expected if expected[total]
    }
