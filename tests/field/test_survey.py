from hashlib import sha256
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyengine.field
from pyengine import InputError
from pyengine.field import Deposit, Drone, Tuning, grow, mine
from pyengine.field.growth import DEPTH, SPECIES, WIDTH

seeds = st.text(min_size=1, max_size=12)
strokes = st.dictionaries(st.integers(0, 35), st.integers(0, 20))


def test_the_public_names_are_frozen():
    assert set(pyengine.field.__all__) >= {
        *("Deposit", "Drone", "Field", "Ledger", "Look", "Survey", "Tuning", "Wear"),
        *("grow", "ledger", "life", "look", "mine", "strike"),
    }


def test_the_first_object_follows_from_the_seeds_draws():
    n = [int(sha256(f"ember:{index}".encode()).hexdigest(), 16) for index in range(7)]
    field = grow("ember")
    assert field.terrain == n[0] % 2**32
    assert field.deposits[0] == Deposit(
        species=list(SPECIES)[n[1] % 7],
        kind="flora",
        size=70 + n[3] % 61,
        x=118 + n[4] % 25,
        y=40 * (1 + n[2] % 2) + n[5] % 21,
        shape=n[6] % 2**32,
    )
    assert field.deposits[0] == Deposit("coral", "flora", 77, 133, 95, 2356541513)


@given(seeds)
def test_every_field_has_every_species_spread_out(seed):
    deposits = grow(seed).deposits
    assert len(deposits) == 36
    assert {deposit.species for deposit in deposits} == set(SPECIES)
    assert all(0 < each.x < WIDTH and 0 <= each.y <= DEPTH for each in deposits)
    assert all(b.x - a.x >= 56 and abs(b.y - a.y) >= 20 for a, b in pairwise(deposits))


def test_a_seed_is_exact_text_in_nfc():
    assert grow("e\u0301") == grow("\u00e9") != grow("\u00c9")


@given(seeds, strokes, st.integers(1, 6))
def test_totals_add_up_and_each_husk_has_one_drone(seed, given_strokes, watch):
    survey = mine(seed, given_strokes, Tuning(watch=watch))
    assert survey.gathered == sum(wear.gathered for wear in survey.objects)
    assert survey.energy == sum(wear.hits for wear in survey.objects)
    assert all(wear.hits <= given_strokes.get(at, 0) for at, wear in enumerate(survey.objects))
    husks = [at for at, wear in enumerate(survey.objects) if wear.state == "husk"]
    assert [at for drone in survey.drones for at in drone.husks] == husks
    for drone in survey.drones:
        watched = [survey.field.deposits[at] for at in drone.husks]
        assert len(watched) <= watch
        assert watched[0].x <= drone.x <= watched[-1].x


def test_drones_gather_over_husks_and_leave_when_they_are_cleared():
    husks = {0: 8, 1: 9, 2: 9, 6: 9}
    assert mine("ember", husks).drones == (
        Drone(171, 57, (0, 1)),
        Drone(302, 81, (2,)),
        Drone(607, 0, (6,)),
    )
    cleared = mine("ember", dict.fromkeys(husks, 50))
    assert cleared.drones == ()
    assert cleared.energy == mine("ember", husks).energy + 4 * 5
    assert mine("ember", husks, rules="original").drones == ()


@pytest.mark.parametrize("bad", [{36: 1}, {-1: 1}, {0: -1}, {"0": 1}, {0: True}, {0: 100_001}])
def test_bad_strokes_are_refused(bad):
    with pytest.raises(InputError) as caught:
        mine("ember", bad)
    assert caught.value.field == "mine"
