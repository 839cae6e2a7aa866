from fractions import Fraction

from pyengine.distribution import Distribution, tally


def test_chances_and_mean_worked_by_hand():
    odds = tally([(3, 1), (-2, 2), (3, 4), (7, 0)])
    assert list(odds.chances().items()) == [(-2, Fraction(2, 7)), (3, Fraction(5, 7))]
    assert (odds.chance(3), odds.chance(7)) == (Fraction(5, 7), 0)
    assert odds.chance_that(lambda result: result < 0) == Fraction(2, 7)
    assert odds.mean() == Fraction(11, 7)


def test_odds_are_equal_when_their_chances_are():
    odds = Distribution({0: 1, 1: 2})
    assert odds == Distribution({0: 3, 1: 6})
    assert odds != Distribution({0: 2, 1: 1})
    assert odds != odds.chances()
