from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import InputError
from pyengine.pool import Basic, Rulings
from tests import brute

RULINGS = [Rulings(*pair) for pair in product(("min1", "strict"), ("reduced", "unreduced"))]


@pytest.mark.parametrize(
    ("skill", "rd", "dice", "aside", "score", "outcome"),
    [
        (3, 3, [5, 4, 3], 0, 2, "success"),
        (3, 3, [3, 2, 1], 0, 0, "failure"),
        (3, 4, [2, 2, 1], 0, -2, "fumble"),
        (3, 5, [6, 5, 5], 1, 2, "success"),
        (3, 6, [6, 6, 1], 1, 1, "success"),
        (3, 7, [6, 2, 1], 1, 0, "failure"),
        (4, 1, [6, 1, 1, 1], 1, 3, "success"),
        (-1, 3, [6, 5], 0, 1, "success"),
        (-1, 6, [6, 6], 0, -1, "fumble"),
        (-5, 1, [1, 2], 0, -5, "fumble"),
    ],
)
def test_worked_examples(skill, rd, dice, aside, score, outcome):
    roll = Basic(skill, rd).roll(dice)
    assert (roll.dice, roll.aside, roll.score, roll.outcome) == (tuple(dice), aside, score, outcome)


def test_the_player_can_set_aside_another_number_of_sixes():
    roll = Basic(3, 5).roll
    assert [roll([6, 6, 5], aside).score for aside in (0, 1, 2)] == [2, 2, 1]
    with pytest.raises(InputError, match="has 2 sixes, so 3 cannot be set aside") as refusal:
        roll([6, 6, 5], 3)
    assert refusal.value.field == "aside"


def test_bonus_dice_change_the_pool_and_not_the_cap():
    roll = Basic(2, 3, bonus=2).roll([5, 5, 5, 5])
    assert (roll.hits, roll.successes, roll.score) == (4, 2, 2)


def test_a_strict_cap_turns_an_unskilled_success_into_a_failure():
    assert Basic(0, 3).roll([5, 5]).score == 1
    assert Basic(0, 3, rulings=Rulings(cap="strict")).roll([5, 5]).outcome == "failure"


@pytest.mark.parametrize("rulings", RULINGS, ids=str)
@pytest.mark.parametrize("pool", range(-2, 8))
def test_odds_match_brute_force(pool, rulings):
    for rd, skill in product(range(1, 9), {0, 2, pool}):
        cap = max(skill, rulings.cap == "min1")
        expected, _ = brute.odds([pool], rd, cap, rulings.fumble)
        assert Basic(skill, rd, pool - skill, rulings).odds().chances() == expected


@pytest.mark.parametrize("rulings", RULINGS, ids=str)
def test_every_throw_of_three_dice_is_judged_as_brute_force_does(rulings):
    for rd, dice in product(range(1, 9), product(range(1, 7), repeat=3)):
        roll = Basic(2, rd, 1, rulings).roll(dice)
        score, degrees, aside = brute.best([dice], rd, 2, rulings.fumble)
        assert (roll.score, list(roll.fumbles), roll.aside) == (score, degrees, aside)


@pytest.mark.parametrize(("skill", "rd"), [(10, 1), (10, 4), (11, 6), (12, 8)])
def test_odds_match_icepool(skill, rd):
    die = icepool.d6.pool(skill).expand().map(lambda d: brute.best([d], rd, skill)[0], star=False)
    expected = {score: Fraction(ways, die.denominator()) for score, ways in die.items()}
    assert Basic(skill, rd).odds().chances() == expected


@given(st.integers(-20, 99), st.integers(2, 8), st.sampled_from(RULINGS))
def test_more_skill_or_a_lower_rd_never_hurts(skill, rd, rulings):
    odds = Basic(skill, rd, rulings=rulings).odds()
    assert odds.total == 6 ** (skill if skill > 0 else 2)
    for better in Basic(skill + 1, rd, rulings=rulings), Basic(skill, rd - 1, rulings=rulings):
        improved = better.odds()
        for score in odds.weights:
            assert improved.chance_that(score.__le__) >= odds.chance_that(score.__le__)


def test_the_figures_that_the_rules_quote():
    def fumbles(fumble):
        return Basic(3, 7, rulings=Rulings(fumble=fumble)).odds().chance_that(lambda s: s < 0)

    assert (fumbles("reduced"), fumbles("unreduced")) == (Fraction(125, 216), Fraction(215, 216))


@pytest.mark.parametrize(
    ("make", "field"),
    [
        (lambda: Basic(101, 3), "skill"),
        (lambda: Basic(3.0, 3), "skill"),
        (lambda: Basic(10**5000, 3), "skill"),
        (lambda: Basic(3, 0), "rd"),
        (lambda: Basic(100, 3, 1), "bonus"),
        (lambda: Basic(100, 3, -21), "bonus"),
        (lambda: Rulings(cap="loose"), "cap"),
        (lambda: Rulings(fumble="never"), "fumble"),
        (lambda: Basic(3, 3).roll([1, 2]), "dice"),
        (lambda: Basic(3, 3).roll([1, 2, 3, 4]), "dice"),
        (lambda: Basic(3, 3).roll([1, 2, 7]), "dice"),
        (lambda: Basic(3, 3).roll([1, 2, 6], -1), "aside"),
        (lambda: Basic(3, 3).roll(""), "seed"),
    ],
)
def test_the_typed_api_names_a_bad_field(make, field):
    with pytest.raises(InputError) as refusal:
        make()
    assert refusal.value.field == field
    assert field in str(refusal.value).lower()
