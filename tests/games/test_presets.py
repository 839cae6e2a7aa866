from fractions import Fraction
from itertools import product

import pytest

from pyengine import forecast, resolve
from pyengine.games import PRESETS, SetUp, preset
from pyengine.games.review import remarks


def odds(name, **inputs):
    return SetUp(preset(name), inputs).odds().chances()


def at_least(name, score, **inputs):
    return SetUp(preset(name), inputs).scores().chance_that(lambda each: each >= score)


def test_each_published_check():
    assert list(map(str, odds("pbta", stat=2).values())) == ["1/6", "5/12", "5/12"]
    assert list(map(str, odds("blades", rating=2).values())) == ["1/36", "5/18", "4/9", "1/4"]
    assert odds("fate", skill=3, difficulty=3)["Tie"] == Fraction(19, 81)
    assert round(at_least("year-zero", 1, pool=3), 3) == Fraction("0.421")
    assert round(at_least("year-zero", 1, pool=3, push="Yes"), 3) == Fraction("0.623")
    assert odds("ironsworn", stat=5)["Strong hit"] == Fraction("0.56")
    assert at_least("savage", 4, trait=8) == Fraction("0.8125")
    assert at_least("storyteller", 2, pool=2) == Fraction("0.132")
    assert odds("d20", edge="Advantage", target=11)["Success"] == Fraction("0.75")


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_credited_unofficial_and_has_no_dead_outcome(name):
    assert preset(name).credit.startswith("Unofficial. After ")
    assert resolve(f"#v1/game?preset={name}")["title"].endswith("(unofficial)")
    assert remarks(preset(name)) == []


@pytest.mark.parametrize("column", ["standard", "hard", "very-hard"])
def test_the_preset_art_is_the_mode_art(column):
    throws = [f"dice={a},{b}" for a, b in product(range(1, 7), repeat=2)][:-1]
    throws += ["dice=6,6,1,1", "dice=6,6,6,6", *(f"seed={seed}" for seed in range(5))]
    for modifiers in (
        "rating=-14",
        "against=3",
        "bonus=0",
        "rating=3&against=1&bonus=2",
        "rating=50",
    ):
        mode, game = (
            f"#v1/{start}column={column}&{modifiers}" for start in ("art?", "game?preset=art&")
        )
        chances = {name.lower(): chance for name, chance in forecast(game)["odds"].items()}
        assert chances == forecast(mode)["odds"]
        for throw in throws:
            roll = resolve(f"{game}&{throw}")["roll"]
            same = {
                "dice": roll["dice"],
                "total": roll["score"],
                "outcome": roll["outcome"].lower(),
            }
            assert same == resolve(f"{mode}&{throw}")["roll"]
