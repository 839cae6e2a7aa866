from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import InputError
from pyengine.field import Ledger, Look, Tuning, ledger, life, look, strike
from pyengine.field.tuning import SPANS

tunings = st.builds(Tuning, **{name: st.integers(s.low, s.high) for name, s in SPANS.items()})
kinds = st.sampled_from(["flora", "mineral"])
sizes = st.integers(70, 130)
rule_sets = st.sampled_from(["proposal", "original"])


def test_looks_worked_by_hand():
    assert look("flora", 1) == look("mineral", 1) == Look(1, 1, 0, 0)
    assert look("flora", 0.5) == Look(saturation=0.5, width=0.875, wilt=0.5, damage=0)
    assert look("flora", 0) == Look(saturation=0, width=0.75, wilt=1, damage=0)
    assert look("mineral", 0) == Look(saturation=0, width=1, wilt=0, damage=1)
    tuned = Tuning(thin=40, wilt=20, drain=80, crack=60, early=100)
    assert look("flora", 0.5, tuned) == Look(0.4, 0.7, 0.15, 0)
    assert look("mineral", 0.5, tuned) == Look(0.4, 1, 0, 0.45)
    assert look("mineral", 0.5, Tuning(early=-100)).damage == 0.25


def test_ledger_worked_by_hand():
    assert ledger() == (Ledger(10, 10, 100), Ledger(5, 5, 3))
    tuned = Tuning(strokes=5, harvest=7, energy=3, clear=2, scrap=10)
    assert ledger(tuned, 130) == (Ledger(7, 21, 49), Ledger(2, 6, Fraction(49, 10)))
    assert [ledger(size=size)[0].strokes for size in (1, 74, 75)] == [1, 7, 8]


@given(kinds, tunings, rule_sets, sizes)
def test_agrees_with_mining_one_stroke_at_a_time(kind, tuning, rules, size):
    left = whole = ledger(tuning, size)[0].strokes
    husk = tuning.clear if rules == "proposal" else 0
    gathered = energy = 0
    for strokes in range(whole + tuning.clear + 3):
        wear = strike(kind, strokes, tuning, rules, size)
        assert wear.state == ("alive" if left else "husk" if husk else "gone")
        assert (wear.remaining, wear.gathered, wear.energy) == (left / whole, gathered, energy)
        energy += tuning.energy if left or husk else 0
        if left:
            left -= 1
            gathered += tuning.harvest
        elif husk:
            husk -= 1
            gathered += 0 if husk else gathered * Fraction(tuning.scrap, 100)


@given(kinds, tunings, sizes)
def test_every_stroke_shows_and_nothing_recovers(kind, tuning, size):
    for before, after in pairwise(life(kind, tuning, size=size)):
        if before.state != "alive":
            assert after.look == before.look
            assert after.cleared > before.cleared
            continue
        plant = kind == "flora"
        assert after.remaining < before.remaining
        for change, turned_on in (
            (before.look.saturation - after.look.saturation, tuning.drain),
            (before.look.width - after.look.width, plant and tuning.thin),
            (after.look.wilt - before.look.wilt, plant and tuning.wilt),
            (after.look.damage - before.look.damage, not plant and tuning.crack),
        ):
            assert change > 0 if turned_on else change == 0


@given(kinds, st.floats(0, 1), tunings)
def test_a_look_stays_within_its_tuning(kind, remaining, tuning):
    seen = look(kind, remaining, tuning)
    assert (100 - tuning.thin) / 100 <= seen.width <= 1
    assert (100 - tuning.drain) / 100 <= seen.saturation <= 1
    assert 0 <= seen.damage <= tuning.crack / 100
    assert 0 <= seen.wilt <= tuning.wilt / 100


@given(kinds, tunings, sizes)
def test_under_the_original_rules_it_looks_whole_and_then_is_gone(kind, tuning, size):
    *living, last = life(kind, tuning, "original", size)
    assert {(wear.state, wear.look) for wear in living} == {("alive", Look())}
    assert (last.state, last.remaining, last.cleared) == ("gone", 0, 0)
    assert len(living) == ledger(tuning, size)[0].strokes


@given(kinds, tunings, rule_sets, sizes, st.integers(1, 1000))
def test_a_miss_changes_nothing(kind, tuning, rules, size, misses):
    last = life(kind, tuning, rules, size)[-1]
    assert strike(kind, last.hits + misses, tuning, rules, size) == last


def test_by_default_clearing_is_dear_and_yields_a_little():
    for size in range(70, 131):
        mining, clearing = ledger(size=size)
        assert mining.strokes + clearing.strokes <= 50
        assert clearing.strokes >= 2
        assert 0 < clearing.gathered <= mining.gathered / 20


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: look("fauna", 1), "kind"),
        (lambda: look("flora", 1.01), "remaining"),
        (lambda: look("flora", -0.01), "remaining"),
        (lambda: look("flora", float("nan")), "remaining"),
        (lambda: look("flora", "half"), "remaining"),
        (lambda: look("flora", True), "remaining"),
        (lambda: strike("flora", -1), "strokes"),
        (lambda: strike("flora", 1.5), "strokes"),
        (lambda: strike("flora", 100_001), "strokes"),
        (lambda: strike("flora", 1, size=1001), "size"),
        (lambda: strike("flora", 1, rules="mine"), "rules"),
        (lambda: strike("flora", 1, size=0), "size"),
        (lambda: Tuning(thin=0.25), "thin"),
        (lambda: Tuning(clear=0), "clear"),
    ],
)
def test_bad_input_names_its_field(call, field):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.field == field


def test_an_object_is_of_average_size_unless_told():
    slow = Tuning(strokes=40)
    assert ledger(Tuning(strokes=7), 107)[0].strokes == 7
    assert ledger(slow, 1000)[0].strokes == 400
    assert (strike("flora", 100_000, slow).hits, len(life("flora", slow))) == (45, 46)
    assert [strike("mineral", strokes).cleared for strokes in (10, 12, 15)] == [0, 0.4, 1]
