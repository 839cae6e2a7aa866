from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import InputError, progress
from pyengine.games import Mistake, SetUp, read_rules
from pyengine.games.review import remarks
from tests.free.throws import FORMULAS, chances, every_roll
from tests.games.files import HEIST, game

READINGS = [
    *["{}", "highest({})", "lowest({})", "matches({})", "count({})", "count({} >= 2)"],
    *["count(1 < {} <= 3)", "count({} != 2)", "count({} >= highest(a))", "count({} < b)"],
]
NUMBERS = st.builds(str.format, st.sampled_from(READINGS), st.sampled_from("ab"))
SUMS = NUMBERS | st.builds(
    str.format,
    st.sampled_from(["{} + {}", "{} - 2 * {}", "min({}, {}, 3)", "{} // (1 + max({}, 0))"]),
    NUMBERS,
    NUMBERS,
)
WHENS = st.builds(
    str.format,
    st.sampled_from(["{} >= 3 and {} != 1", "{} < 2 or not {}", "0 < {} <= {}", "{} == {}"]),
    SUMS,
    SUMS,
)
LATER_HANDS = st.sampled_from(
    [
        [("b", "d3")],
        [("b", "2d2", "matches(a) >= 2")],
        [("b", "${min(count(a >= 2), 2)}d2")],
        [("b", "d2", "a > 3"), ("b", "d3+${lowest(a)}", "b == 0")],
    ]
)


@settings(max_examples=60)
@given(FORMULAS, LATER_HANDS, SUMS, st.lists(WHENS, max_size=3))
def test_odds_equal_enumeration(formula, later, score, whens):
    setup = SetUp(read_rules(game(("a", formula), *later, score=score, whens=whens)))
    rolls = list(every_roll(setup.roll))
    assert setup.odds().chances() == chances(rolls, lambda result: result.outcome)
    assert setup.scores().chances() == chances(rolls, lambda result: result.score)


@pytest.mark.parametrize(
    ("score", "value"),
    [
        ("a", 15),
        ("highest(a)", 9),
        ("lowest(a)", 3),
        ("count(a)", 4),
        ("count(a >= 4)", 2),
        ("count(4 > a)", 2),
        ("matches(a)", 2),
        ("b + highest(b) + lowest(b) + count(b) + matches(b) + count(b < 9)", 0),
        ("c + highest(c) + lowest(c) + count(c) + matches(c)", 0),
        ("-7 // 2", -4),
        ("(2 and 3) + (0 or 5) + (not 7) + (1 < 2 < 3) + (3 > 2 > 2)", 3),
        ("max(a, 20) - min(a, 20, 4) * 2", 12),
        ("0 and 1 // 0", 0),
    ],
)
def test_what_an_expression_reads(score, value):
    hands = ("a", "3d6!kh2+{d4,d4}kl1-d6+4"), ("b", "d6", "a < 0"), ("c", "0d6")
    result = SetUp(read_rules(game(*hands, score=score))).roll([6, 1, 3, 3, 3, 4, 4])
    assert (result.hands[0].values, result.score) == ((9, 3, 3, 4), value)


@pytest.mark.parametrize(
    ("formula", "total"),
    [("d6+${n}", 2), ("d6-${n}", 6), ("d6*${n + 5}", 12), ("d${-n * 3}kh${n + 4}", 4)],
)
def test_a_hole_is_a_value_and_never_text(formula, total):
    inputs = '[[inputs]]\nname = "n"\nlow = -2\nhigh = -2'
    assert SetUp(read_rules(game(("a", formula), inputs=inputs))).roll([4]).score == total


@pytest.mark.parametrize(
    ("hands", "score", "says"),
    [
        ([("a", "d2"), ("b", "${a - 2}d6")], "a", "“formula” of hand 2: .* negative"),
        ([("a", "d2")], "6 // (a - 1)", "Line 2, “score”: it divides by 0"),
        ([("a", "d2")], "(3 - a) * 1000000000", "more than a billion"),
        ([("a", "d2"), ("b", "${101 - a}d2")], "a", "100 dice .* makes 101"),
    ],
)
def test_a_fault_that_only_some_dice_meet(hands, score, says):
    setup = SetUp(read_rules(game(*hands, score=score)))
    for work in (lambda: setup.roll([1]), setup.scores):
        with pytest.raises(Mistake, match=says):
            work()
    assert setup.roll([2] + [1] * 99 * ("101" in says)).score


def test_twelve_hands_and_large_pools_are_counted_without_listing_throws():
    hands = [(f"h{at}", "d20") for at in range(12)]
    summed = SetUp(read_rules(game(*hands, score=" + ".join(name for name, _ in hands))))
    assert summed.scores().chance(12) == Fraction(1, 20**12)
    pool = SetUp(read_rules(game(("a", "100d10"), score="count(a >= 8)", whens=["lowest(a) > 1"])))
    assert pool.odds().chance("O0") == Fraction(9, 10) ** 100
    assert pool.scores().mean() == 30


def test_odds_too_large_are_refused_early_and_the_roll_works():
    setup = SetUp(read_rules(game(("a", "50d20+50d12"), whens=["matches(a) > a // 99"])))
    shares = [0]
    with progress.watching(shares.append), pytest.raises(InputError) as caught:
        setup.odds()
    assert (caught.value.code, max(shares) < 0.25) == ("too-large", True)
    assert len(setup.roll("ember").dice) == 100


def test_the_typed_api():
    setup = SetUp(read_rules(HEIST), {"rating": 1, "help": "helped"})
    assert setup.odds().chance("Critical") == Fraction(1, 36)
    result = setup.roll()
    assert setup.roll(result.seed) == result
    for inputs, says in (({"ratng": 1}, "Did you mean rating"), ({"rating": 7}, "0 to 6")):
        with pytest.raises(InputError, match=says):
            SetUp(setup.rules, inputs)


def test_an_outcome_that_can_never_happen_gets_a_remark():
    assert remarks(read_rules(HEIST)) == []
    shadowed = HEIST.replace("highest(pool) == 6", "highest(pool) >= 4")
    assert remarks(read_rules(shadowed)) == ["“Costly” can never happen."]
    (broken,) = remarks(read_rules(HEIST.replace("${rating + help}", "${rating - 2}")))
    assert broken.startswith("With rating 0, help Helped, it breaks. Line 21")
