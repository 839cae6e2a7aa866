from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import InputError, resolve
from pyengine.pool import Basic, Cooperative, Rulings
from pyengine.pool.group_odds import check_countable
from tests import brute

STYLES = [("quantitative", "degree"), ("qualitative", "degree"), ("qualitative", "one")]
FUMBLES = ["reduced", "unreduced"]


def groups(most, highest):
    member = st.tuples(st.integers(-2, highest), st.integers(-1, 1))
    return st.builds(
        lambda members, rd, style, cap, fumble: Cooperative(
            [skill for skill, _ in members],
            rd,
            style[0],
            [bonus for _, bonus in members],
            style[1],
            Rulings(cap, fumble),
        ),
        st.lists(member, min_size=2, max_size=most),
        st.integers(1, 8),
        st.sampled_from(STYLES),
        st.sampled_from(["min1", "strict"]),
        st.sampled_from(FUMBLES),
    )


def slow_terms(group):
    """The pools, and the rest of what brute force needs, worked out afresh from the set-up."""
    qualitative = group.kind == "qualitative"
    pools = [s + b - qualitative for s, b in zip(group.skills, group.bonuses, strict=True)]
    cap = sum(max(skill, group.rulings.cap == "min1") for skill in group.skills)
    return pools, (group.rd, cap, group.rulings.fumble, group.penalty if qualitative else None)


def assert_odds_match(group):
    pools, terms = slow_terms(group)
    odds = group.odds()
    assert (odds.scores.chances(), odds.fumbles) == brute.odds(pools, *terms)


@pytest.mark.parametrize(("style", "fumble"), list(product(STYLES, FUMBLES)), ids=str)
@pytest.mark.parametrize("pools", [(1, 3), (2, 2), (1, 1, 1), (2, 0, -1)], ids=str)
def test_odds_match_brute_force_at_every_rd(pools, style, fumble):
    skills = [pool + (style[0] == "qualitative") for pool in pools]
    for rd in range(1, 9):
        assert_odds_match(Cooperative(skills, rd, style[0], (), style[1], Rulings(fumble=fumble)))


@settings(max_examples=60)
@given(groups(3, 2).filter(lambda group: sum(max(pool, 1) for pool in group.pools) <= 5))
def test_odds_match_brute_force_with_bonuses_and_caps(group):
    assert_odds_match(group)


@given(groups(5, 5), st.integers(0, 10**6))
def test_a_roll_is_judged_as_brute_force_does(group, seed):
    roll = group.roll(str(seed))
    pools, terms = slow_terms(group)
    hands = [
        hand.faces if pool > 0 else (min(hand.faces) + pool,)
        for hand, pool in zip(roll.hands, pools, strict=True)
    ]
    assert (roll.score, list(roll.fumbles), roll.aside) == brute.best(hands, *terms)


def test_a_helper_can_fumble_while_the_group_succeeds():
    roll = Cooperative([3, 1], 3, "quantitative").roll([5, 4, 2, 1])
    assert (roll.score, roll.fumbles) == (2, (0, 2))


def test_the_player_can_keep_a_six_that_would_be_set_aside():
    group = Cooperative([1, 2], 5, "quantitative")
    assert [group.roll([6, 5, 5], aside).score for aside in (None, 0)] == [2, 1]


def success_chance(group, members):
    skills, bonuses = ([row[m] for m in members] for row in (group.skills, group.bonuses))
    if len(members) == 1:
        scores = Basic(skills[0], group.rd, bonuses[0], group.rulings).odds()
    else:
        team = Cooperative(skills, group.rd, group.kind, bonuses, group.penalty, group.rulings)
        scores = team.odds().scores
    return scores.chance_that(lambda score: score > 0)


@settings(max_examples=60)
@given(groups(4, 4))
def test_no_team_beats_the_best_team(group):
    everyone = range(len(group.skills))
    teams = [team for size in everyone for team in combinations(everyone, size + 1)]
    best = group.best_team()
    assert best.chance == success_chance(group, best.members)
    assert (best.chance, len(best.members)) == max(
        (success_chance(group, t), len(t)) for t in teams
    )


def test_help_can_hurt():
    group = Cooperative([1, 4], 3, "qualitative")
    assert round(success_chance(group, (0, 1)), 3) == Fraction(621, 1000)
    assert (group.best_team().members, group.best_team().chance) == ((1,), Fraction(15, 16))


def test_odds_reach_eight_members_of_mixed_skill():
    odds = Cooperative([1, 2, 3, 3, 4, 4, 5, 5], 4, "quantitative").odds()
    assert odds.scores.total == 6**27
    assert odds.scores.chance_that(lambda score: score <= 0) == Fraction(4, 6) ** 27
    assert list(odds.fumbles) == sorted(odds.fumbles, reverse=True)


def test_a_group_too_large_to_count_still_rolls():
    group = Cooperative(range(1, 20), 4, "qualitative")
    for count in (group.odds, group.best_team):
        with pytest.raises(InputError) as refusal:
            count()
        assert (refusal.value.field, refusal.value.code) == ("skills", "too-large")
    assert len(group.roll("ember").fumbles) == 19


def test_the_limit_on_dice_counts_those_really_thrown():
    assert len(Cooperative([100, 100, 3], 3, "qualitative").roll("ember").dice) == 200
    with pytest.raises(InputError, match="200 dice in all, not 201"):
        Cooperative([100, 100, 1], 3, "quantitative")


@pytest.mark.parametrize(
    ("change", "field"),
    [({"rd": 9}, "rd"), ({"kind": "both"}, "kind"), ({"penalty": "two"}, "penalty")],
)
def test_a_bad_set_up_names_its_field(change, field):
    with pytest.raises(InputError) as refusal:
        Cooperative(**{"skills": [2, 2], "rd": 3, "kind": "qualitative"} | change)
    assert refusal.value.field == field


@pytest.mark.parametrize("count", [3, 5])
def test_a_wrong_count_of_real_dice_is_an_error(count):
    with pytest.raises(InputError, match=f"takes 4 faces of real dice, not {count}"):
        Cooperative([3, 1], 3, "qualitative").roll([1] * count)


def test_a_set_up_is_a_value_whatever_its_lists_were():
    assert {Cooperative([3, 2], 3, "qualitative")} == {
        Cooperative((3, 2), 3, "qualitative", [0, 0])
    }


@pytest.mark.parametrize("fumble", FUMBLES)
def test_odds_reach_scores_far_below_zero(fumble):
    assert_odds_match(
        Cooperative([-20, -20, -19], 8, "qualitative", rulings=Rulings(fumble=fumble))
    )


@pytest.mark.parametrize("fumble", FUMBLES)
def test_among_equal_scores_the_odds_count_the_choice_with_fewer_fumbles(fumble):
    assert_odds_match(
        Cooperative([1, 1], 4, "quantitative", [2, 1], rulings=Rulings(fumble=fumble))
    )


@pytest.mark.parametrize(
    ("inside", "outside"),
    [
        (range(1, 9), range(1, 10)),
        (range(-9, 1), range(-10, 1)),
        ([60, 60, 60], [59, 60, 61, 20]),
    ],
)
def test_the_size_of_group_that_is_counted(inside, outside):
    check_countable(inside, sum(inside))
    with pytest.raises(InputError, match="too large for exact odds"):
        check_countable(outside, sum(outside))


def test_odds_reach_eight_members_whatever_their_bonus_dice():
    group = Cooperative([5] * 8, 2, "qualitative", range(3, 11))
    odds = group.odds()
    assert odds.scores.total == 6 ** sum(group.pools)
    assert max(odds.scores.weights) == 40
    # Only with no six at all does the RD stay at 2, which a hand of nothing but 1s falls short of.
    assert odds.fumbles[0] == Fraction(5 ** (sum(group.pools) - 7), odds.scores.total)


@pytest.mark.parametrize(("style", "fumble"), list(product(STYLES, FUMBLES)), ids=str)
@pytest.mark.parametrize("rd", [3, 4, 5])
def test_odds_match_brute_force_where_the_cap_decides_how_many_sixes_to_spend(style, fumble, rd):
    lost = int(style[0] == "qualitative")
    bonuses = [3 + lost, lost]
    assert_odds_match(Cooperative([1, 1], rd, style[0], bonuses, style[1], Rulings(fumble=fumble)))


def test_a_penalty_is_called_a_house_rule_only_where_it_applies():
    link = "#v1/coop?skills=3,2&rd=5&penalty=one&seed=a&kind="
    assert "each fumble costs 1" in resolve(link + "qualitative")["summary"]
    assert "house rule" not in resolve(link + "quantitative")["summary"].lower()


@pytest.mark.parametrize(("style", "fumble"), list(product(STYLES, FUMBLES)), ids=str)
@pytest.mark.parametrize("skill", [1, 5])
def test_odds_match_brute_force_where_sixes_can_sink_the_rd_below_zero(style, fumble, skill):
    lost = int(style[0] == "qualitative")
    bonuses = [5 - skill + lost, lost]
    assert_odds_match(
        Cooperative([skill, -5], 1, style[0], bonuses, style[1], Rulings(fumble=fumble))
    )
