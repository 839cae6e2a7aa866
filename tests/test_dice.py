import re
from collections import Counter
from hashlib import sha256
from math import log2

import pytest

from pyengine.art import Action, Minimalist
from pyengine.dice import SeededDice, fresh_seed
from pyengine.pool import Basic, Cooperative, Opposed, Task


def test_a_seed_gives_the_documented_dice():
    assert SeededDice("ember").throw(5) == (1, 1, 2, 6, 5)


@pytest.mark.parametrize("sides", [2, 6, 20, 1000])
def test_anyone_can_check_a_draw_with_sha256(sides):
    dice = SeededDice("Þórr 🎲")
    faces = dice.throw(2, sides) + dice.throw(3, sides)
    digests = [sha256(f"Þórr 🎲:{index}".encode()).hexdigest() for index in range(5)]
    assert list(faces) == dice.thrown == [int(digest, 16) % sides + 1 for digest in digests]


def test_a_seed_is_normalised_but_keeps_its_case():
    assert SeededDice("e\u0301").throw(20) == SeededDice("é").throw(20)
    assert SeededDice("Ember").throw(20) != SeededDice("ember").throw(20)


def test_pairs_of_dice_are_uniform():
    pairs = Counter(SeededDice(f"seed-{number}").throw(2) for number in range(36_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_squared < 66.6  # The 99.9th percentile, with 35 degrees of freedom.


def test_fresh_seeds_are_short_and_hold_at_least_50_bits():
    seeds = [fresh_seed() for _ in range(2_000)]
    assert len(set(seeds)) == len(seeds)
    assert all(re.fullmatch(r"\w{4}-\w{4}-\w{4}", seed) for seed in seeds)
    assert sum(log2(len(set(letters))) for letters in zip(*seeds, strict=True)) >= 50


@pytest.mark.parametrize(
    "set_up",
    [
        Basic(20, 4),
        Opposed([9, 9, 4], teams=[2, 1]),
        Cooperative([9, 9], 3, "qualitative"),
        Task(20, 3),
        Action("hard"),
        Minimalist(),
    ],
    ids=lambda set_up: type(set_up).__name__,
)
def test_a_roll_with_no_seed_records_the_fresh_one_that_replays_it(set_up):
    first, second = set_up.roll(), set_up.roll()
    assert first.seed != second.seed
    assert set_up.roll(first.seed) == first
    assert set_up.roll("ember").seed == "ember"


def test_real_dice_have_no_seed():
    assert Basic(2, 3).roll([1, 1]).seed is None
    assert Basic(2, 3).roll([1, 1]) == Basic(2, 3).roll("ember")
