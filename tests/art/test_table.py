from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import InputError
from pyengine.art import Action, Minimalist

PAIRS = list(product(range(1, 7), repeat=2))
BANDS = st.sets(st.integers(-50, 50), min_size=3, max_size=3).map(sorted)


@pytest.mark.parametrize(
    ("column", "tops"), [("standard", (2, 5, 11)), ("hard", (4, 7, 13)), ("very-hard", (6, 9, 15))]
)
def test_each_edge_of_each_column(column, tops):
    edges = [total for top in tops for total in (top, top + 1)]
    read = [Action(column, rating=total - 7).roll([3, 4]).outcome for total in edges]
    assert read == ["mishap", "failure", "failure", "success", "success", "critical"]


def test_the_modifier_is_rating_minus_against_plus_bonus():
    assert Action("hard", rating=5, against=3, bonus=-4).roll([3, 4]).total == 5


@pytest.mark.parametrize(
    ("ones", "rating", "outcome"),
    [
        ("failure", 0, "failure"),
        ("failure", 20, "failure"),
        ("table", 0, "mishap"),
        ("table", 20, "failure"),
    ],
)
def test_double_ones_fail(ones, rating, outcome):
    result = Action("standard", rating, ones=ones).roll([1, 1])
    assert (result.total, result.outcome) == (2 + rating, outcome)


def test_double_sixes_roll_again_once_or_in_a_chain():
    assert Action("hard").roll([6, 6, 6, 6]).total == 24
    assert Action("hard").roll([6, 6, 1, 1]).outcome == "critical"
    assert Action("hard", sixes="chain").roll([6, 6, 6, 6, 2, 1]).total == 27


@pytest.mark.parametrize(
    ("sixes", "dice"),
    [
        ("once", [3]),
        ("once", [6, 6]),
        ("once", [3, 4, 5]),
        ("chain", [6, 6, 6, 6]),
        ("once", [6] * 6),
    ],
)
def test_a_wrong_count_of_dice_is_an_error(sixes, dice):
    with pytest.raises(InputError) as refusal:
        Action("hard", sixes=sixes).roll(dice)
    assert refusal.value.field == "dice"


@settings(max_examples=60)
@given(
    st.integers(-50, 50),
    st.integers(-50, 50),
    st.sampled_from(["failure", "table"]),
    st.sampled_from(["once", "chain"]),
    BANDS,
)
def test_odds_match_judging_every_throw(rating, against, ones, sixes, bands):
    action = Action("hard", rating, against, 0, ones, sixes, bands)
    outcomes, totals = Counter(), Counter()
    # Fourteen double 6s carry any set-up past its top band.
    for doubles, pair in product(range(2 if sixes == "once" else 14), PAIRS):
        if pair != (6, 6) or (sixes == "once" and doubles):
            result = action.roll([6, 6] * doubles + list(pair))
            outcomes[result.outcome] += Fraction(1, 36 ** (doubles + 1))
            totals[result.total] += Fraction(1, 36 ** (doubles + 1))
    outcomes["critical"] += 1 - outcomes.total()
    assert action.odds().chances() == +outcomes
    rows = list(action.table.totals())
    assert sum(row.chance for row in rows) == 1
    assert [row.or_more for row in rows] == [False] * (len(rows) - 1) + [sixes == "chain"]
    assert all(row.chance == totals[row.total] for row in rows if not row.or_more)
    assert sixes == "once" or rows[-1].total == min(t for t in totals if t > rows[-2].total)


def test_odds_match_icepool():
    total = (2 @ icepool.d6).explode(depth=1)
    for column, lowest, percent in [("standard", 6, 722), ("hard", 8, 417), ("very-hard", 10, 167)]:
        chance = Action(column).odds().chance_that(lambda o: o in ("success", "critical"))
        assert chance == total.probability(">=", lowest)
        assert round(chance * 1000) == percent


@pytest.mark.parametrize(
    ("mini", "modifier"),
    [
        (Minimalist(), 0),
        (Minimalist(against=2), -2),
        (Minimalist(rating=3, difficulty=-2), -2),
        (Minimalist(rating=3, difficulty=-2, ratings="always"), 1),
        (Minimalist(rating=3, against=0), 3),
        (Minimalist(rating=3, against=5, difficulty=1, focus=2), 1),
    ],
)
def test_minimalist_ratings_count_in_contests_and_use_the_standard_column(mini, modifier):
    assert mini.roll([3, 4]).total == 7 + modifier
    assert mini.odds() == Action("standard", modifier).odds()


def test_minimalist_rolls_take_the_same_doubles():
    assert Minimalist(ones="table").roll([1, 1]).outcome == "mishap"
    assert Minimalist(sixes="chain").roll([6, 6, 6, 6, 1, 2]).total == 27


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("column", "easy"), ("rating", 51), ("against", -51), ("bonus", 51)],
        *[("ones", "x"), ("sixes", "x"), ("bands", (1, 2)), ("bands", (1, 2, 51))],
        *[("bands", (1, 1, 2)), ("bands", (1, 2, 2)), ("bands", (1, 2, 3, 4))],
    ],
)
def test_a_bad_action_names_its_field(field, value):
    with pytest.raises(InputError, match=field) as refusal:
        Action(**{"column": "hard", field: value})
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("rating", 51), ("against", 51), ("difficulty", -51), ("focus", 3), ("focus", -1)],
        *[("ratings", "x"), ("ones", "x"), ("sixes", "x")],
    ],
)
def test_a_bad_minimalist_roll_names_its_field(field, value):
    with pytest.raises(InputError, match=field) as refusal:
        Minimalist(**{field: value})
    assert refusal.value.field == field


def test_weights_count_the_throws():
    assert Action("standard").odds().weights == {"failure": 360, "success": 900, "critical": 36}


def test_an_endless_chain_lists_its_first_extra_roll_even_when_all_are_critical():
    *listed, rest = Action("standard", sixes="chain").table.totals()
    assert [row.total for row in listed] == [*range(2, 12), *range(14, 24)]
    assert (rest.total, rest.chance, rest.or_more) == (26, Fraction(1, 1296), True)
