import subprocess
import sys
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import InputError, forecast, progress, resolve, rpc
from pyengine.free import EXPLOSION_DEPTH, Formula
from pyengine.links import grammar
from pyengine.links import replay as links
from pyengine.words import printable


def link(formula, extra=""):
    return f"#v1/free?formula={grammar.encode(formula)}{extra}"


def refusal(work):
    with pytest.raises(InputError) as caught:
        work()
    return caught.value


@pytest.mark.parametrize(
    ("formula", "sides", "total"),
    [
        ("2d6+1", [6, 6], lambda d: sum(d) + 1),
        ("d20-2", [20], lambda d: d[0] - 2),
        ("d%", [100], sum),
        ("1d8+2d4", [8, 4, 4], sum),
        ("4d6kh3", [6] * 4, lambda d: sum(d) - min(d)),
        ("2d20kl1", [20, 20], min),
        ("3d4kh1", [4] * 3, max),
        ("4d4kl2", [4] * 4, lambda d: sum(sorted(d)[:2])),
        ("5d6>4", [6] * 5, lambda d: sum(face > 4 for face in d)),
        ("4d4kl2>2", [4] * 4, lambda d: sum(face > 2 for face in sorted(d)[:2])),
        ("3d4kh1>9", [4] * 3, lambda d: 0),
        ("-d4+3-2d3kh1", [4, 3, 3], lambda d: 3 - d[0] - max(d[1:])),
        ("7", [], lambda d: 7),
    ],
)
def test_rolls_and_odds_equal_enumeration(formula, sides, total):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    parsed = Formula(formula)
    assert [parsed.roll(throw).total for throw in throws] == list(map(total, throws))
    counts = Counter(map(total, throws))
    expected = {str(number): str(Fraction(ways, len(throws))) for number, ways in counts.items()}
    assert forecast(link(formula)) == {"odds": expected}


def every_roll(formula, sides, faces=()):
    """Grow each throw until the roller takes it, as a player with real dice would."""
    try:
        yield formula.roll(faces).total, Fraction(1, sides ** len(faces))
    except InputError:
        for face in range(1, sides + 1):
            yield from every_roll(formula, sides, (*faces, face))


@pytest.mark.parametrize(
    ("formula", "sides"),
    [("d6!", 6), ("2d3!", 3), ("3d2!kh2", 2), ("2d3!kl1", 3), ("2d3!>4", 3), ("2d1!-d1", 1)],
)
def test_exploding_odds_equal_every_roll(formula, sides):
    chances = Counter()
    for total, chance in every_roll(Formula(formula), sides):
        chances[total] += chance
    assert Formula(formula).odds().chances() == chances


def test_a_die_explodes_nine_times_and_no_more():
    assert EXPLOSION_DEPTH == 9
    assert Formula("d6!").roll([6] * 10).total == 60
    assert refusal(lambda: Formula("d6!").roll([6] * 11)).code == "too-many"
    assert refusal(lambda: Formula("d6!").roll([6] * 9)).code == "too-few"


def test_explosions_follow_their_terms_first_throw_and_count_as_one_die():
    result = Formula("3d6!kh2+d4").roll([6, 5, 6, 6, 1, 2, 3])
    assert [(die.faces, die.kept) for die in result.terms[0].dice] == [
        ((6, 6, 1), True),
        ((5,), False),
        ((6, 2), True),
    ]
    assert result.total == 13 + 8 + 3


def test_a_seed_is_drawn_from_left_to_right():
    draws = [int(sha256(f"ember:{at}".encode()).hexdigest(), 16) for at in range(4)]
    faces = [draw % sides + 1 for draw, sides in zip(draws, (8, 4, 4, 100), strict=True)]
    roll = resolve(link("1d8+2d4-d%", "&seed=ember"))["roll"]
    assert roll == {"dice": faces, "total": sum(faces[:3]) - faces[3]}


@pytest.mark.parametrize(
    ("frozen", "dice", "total"),
    [
        ("#v1/free?seed=ember&formula=2d6%2B1", [1, 1], 3),
        ("#v1/free?seed=ember&formula=4d6kh3", [1, 1, 2, 6], 9),
        ("#v1/free?seed=ember&formula=4d6kl2", [1, 1, 2, 6], 2),
        ("#v1/free?seed=ember&formula=5d6%3E4", [1, 1, 2, 6, 5], 2),
        ("#v1/free?seed=ember&formula=4d6%21", [1, 1, 2, 6, 5], 15),
        ("#v1/free?formula=d%25-2&dice=100", [100], 98),
    ],
)
def test_frozen_links(frozen, dice, total):
    result = resolve(frozen)
    assert (result["link"], result["roll"]) == (frozen, {"dice": dice, "total": total})


def test_a_result_has_the_shape_of_every_dice_mode_and_explains_itself():
    result = resolve(link("4d6kh3-1", "&seed=ember"))
    assert result.keys() == resolve("#v1/pool?skill=3&rd=4&seed=ember").keys()
    assert result["summary"] == "Free dice, 4d6kh3−1, rolled 1 1 2 6: Total 8."
    assert [step["text"] for step in result["steps"]] == [
        "4d6kh3 throws 1 1 2 6.",
        "It keeps the highest 3: 1 2 6.",
        "They add up to 9.",
        "The total is 9 − 1 = 8.",
    ]
    marks = [die["mark"] for die in result["hands"][0]["dice"]]
    assert marks == ["plain", "discarded", "plain", "plain"]


@pytest.mark.parametrize(
    "written", ["4D6KH3%20+%20D%25%E2%88%922", "4d6kh3+d%-2", "4 d 6kh3+d%25-2"]
)
def test_case_spaces_and_a_bare_percent_sign_give_one_link(written):
    assert resolve(f"#v1/free?formula={written}")["link"] == "#v1/free?formula=4d6kh3%2Bd%25-2"


@pytest.mark.parametrize(
    ("formula", "code", "place"),
    [
        ("2d6 + x", "format", "character 7, “2d6 + ▸x”"),
        ("2d", "format", "character 3, “2d▸”"),
        ("2d6+", "format", "“2d6+▸”"),
        ("2d6++1", "format", "“2d6+▸+1”"),
        ("2d6*2", "format", "“2d6▸*2”"),
        ("4d6k3", "format", "“4d6k▸3”"),
        ("4d6kh3!", "format", "“4d6kh3▸!”"),
        ("4d6kh5", "range", "“4d6kh▸5”"),
        ("4d6kh0", "range", "“4d6kh▸0”"),
        ("d6>", "format", "“d6>▸”"),
        ("0d6", "range", "“▸0d6”"),
        ("d0", "range", "“d▸0”"),
        ("d٦", "format", "“d▸٦”"),
        (" ", "format", "character 2"),
        ("d6\x1b", "format", "“d6▸\\x1b”"),
        ("__import__('os')", "format", "character 1"),
    ],
)
def test_a_bad_formula_is_pointed_at(formula, code, place):
    error = refusal(lambda: resolve(link(formula)))
    assert (error.field, error.code) == ("formula", code)
    assert place in error.message


@pytest.mark.parametrize(
    ("inside", "outside", "says"),
    [
        ("100d6", "101d6", "100 dice"),
        ("60d6+40d4", "60d6+41d4", "100 dice"),
        ("d1000", "d1001", "1,000"),
        ("d6+1000000000", "d6+1000000001", "1,000,000,000"),
        ("d6" + "+1" * 99, "d6" + "+1" * 99 + "0", "200"),
    ],
)
def test_each_limit_just_inside_and_just_outside(inside, outside, says):
    assert resolve(link(inside, "&seed=a"))["roll"]
    assert says in refusal(lambda: resolve(link(outside, "&seed=a"))).message


@pytest.mark.parametrize("dice", ["4", "4,5,1", "5,4", "0,4"])
def test_real_dice_must_fit_the_formula(dice):
    assert refusal(lambda: resolve(link("d4+d8", f"&dice={dice}"))).field == "dice"


@pytest.mark.parametrize("formula", ["100d1000", "100d1000!kh1", "50d100kh25", "3d1000"])
def test_huge_odds_are_refused_before_any_work_and_the_roll_still_works(formula):
    with progress.watching(lambda share: pytest.fail("it began to count")):
        assert refusal(lambda: forecast(link(formula))).code == "too-large"
    assert resolve(link(formula, "&seed=a"))["roll"]["total"] > 0


@pytest.mark.parametrize("formula", ["100d20", "20d100", "2d1000", "40d20kl30"])
def test_long_odds_are_taken_on_and_can_be_stopped_midway(formula):
    def stop(share):
        if share > 0.01:
            raise TimeoutError

    with progress.watching(stop), pytest.raises(TimeoutError):
        forecast(link(formula))


@pytest.mark.parametrize(
    ("shape", "largest"),
    [
        *[("{}d100", 22), ("100d{}", 22), ("d1000+d1000+d{}", 722)],
        *[("{}d6!", 38), ("2d{}!", 157), ("{}d1000!>500", 66), ("100d{}!>5", 100)],
        *[("100d{}!kh1", 56), ("3d{}kh2", 742), ("10d{}kh5", 260), ("50d20kh{}", 32)],
    ],
)
def test_how_far_the_odds_of_each_shape_reach(shape, largest):
    def stop(share):
        raise TimeoutError

    with progress.watching(stop):
        with pytest.raises(TimeoutError):
            Formula(shape.format(largest)).odds()
        assert refusal(Formula(shape.format(largest + 1)).odds).code == "too-large"


def test_progress_rises_through_most_of_the_way():
    shares = []
    with progress.watching(shares.append):
        Formula("31d19").odds()
    assert shares == sorted(shares)
    assert shares[0] == 0
    assert 0.9 < shares[-1] < 1


def test_without_icepool_the_command_rolls_and_says_how_to_get_odds():
    def sixfold(*words):
        command = [sys.executable, "-S", "-m", "pyengine", *words, "free", "formula=2d6"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert "Total" in sixfold("roll").stdout
    odds = sixfold("odds")
    assert odds.returncode == 2
    assert 'pip install "sixfold[free]"' in odds.stderr


def test_without_icepool_the_pages_worker_is_told_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "icepool", None)
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert rpc.answer("roll.forecast", '{"link": "v1/free?formula=d77"}') == '{"needs":"icepool"}'


@pytest.mark.parametrize("formula", ["2d6", "d%", "30d6", "3d6!", "d4-d100", "5", "d30"])
def test_a_pictures_bars_are_few_and_hold_every_total(formula):
    odds_view, odds = links.odds_view(link(formula)), Formula(formula).odds()
    bars, tops = odds_view["charts"][0]["bars"], odds_view["extra"]["tops"]
    assert len(bars) <= 24
    so_far = 0
    for bar, top in zip(bars, tops, strict=True):
        so_far += Fraction(bar["exact"])
        assert so_far == odds.chance_that(lambda total, top=top: total <= top)
    assert so_far == 1


PIECES = st.sampled_from([*"01236d%!>+- Dk−", "kh", "kl", "d6", "2d4", "3d3", "1000", "9" * 30])


@given(st.text(max_size=30) | st.lists(PIECES, max_size=8).map("".join))
def test_any_text_gives_a_roll_or_an_input_error(text):
    try:
        result = resolve(link(text, "&seed=a"))
    except InputError as error:
        assert error.field == "formula"
        assert printable(error.message) == error.message
    else:
        assert resolve(result["link"]) == result


TERMS = st.builds(
    "{}{}d{}{}{}{}".format,
    st.sampled_from("+-"),
    st.integers(2, 3),
    st.integers(1, 4),
    st.sampled_from(["", "!"]),
    st.sampled_from(["", "kh1", "kl1", "kh2", "kl2"]),
    st.sampled_from(["", ">0", ">2", ">50"]),
)


@given(st.lists(TERMS, min_size=1, max_size=2).map("".join), st.integers(0, 99))
def test_any_rolled_total_is_one_that_the_odds_allow(text, seed):
    formula = Formula(text)
    assert formula.odds().chance(formula.roll(str(seed)).total) > 0
