import shutil
import subprocess
from fractions import Fraction
from itertools import accumulate
from math import comb

import pytest

from pyengine.dice import SeededDice
from pyengine.features.post.fairness import chance_of_as_uneven, report, usual_counts, worked_seed
from pyengine.features.post.requests import REQUESTS
from tests.features.post.kit import refusal


@pytest.mark.parametrize(("spread", "chance"), [(4.351, 0.5), (11.070, 0.05), (20.515, 0.001)])
def test_the_chance_agrees_with_printed_chi_squared_tables(spread, chance):
    off = (spread * 100 / 2) ** 0.5
    counts = [100 + off, 100 - off, 100, 100, 100, 100]
    assert chance_of_as_uneven(counts) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize("dice", [0, 1, 2, 7, 30, 100, 600, 2_000])
def test_the_usual_counts_agree_with_exact_counting(dice):
    ways = [comb(dice, count) * 5 ** (dice - count) for count in range(dice + 1)]

    def edge(row):
        return sum(Fraction(tail, 6**dice) <= Fraction(1, 40) for tail in accumulate(row))

    assert usual_counts(dice) == (edge(ways), dice - edge(ways[::-1]))


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([], "Too early to tell"),
        ([6] * 29, "Too early to tell"),
        ([6] * 30, "Very uneven"),
        ([1, 2, 3, 4, 5, 6] * 5, "They look fair"),
        ([1, 2, 3, 4, 5, 6] * 10 + [6] * 15, "Uneven, as luck can be"),
    ],
)
def test_verdicts(faces, verdict):
    found = report(faces)
    assert (found["verdict"], found["counts"][5]) == (verdict, faces.count(6))


def test_fair_dice_are_called_uneven_about_one_time_in_twenty():
    verdicts = [report(SeededDice(f"s{n}").throw(60))["verdict"] for n in range(1_000)]
    assert 930 <= verdicts.count("They look fair") <= 970


def test_a_trial_can_be_replayed():
    found = REQUESTS["trial"]()
    assert found == report(SeededDice(found["seed"]).throw(600)) | {"seed": found["seed"]}


def test_bad_input():
    assert refusal(report, [7]) == ("faces", "range")
    assert refusal(worked_seed, "") == ("seed", "empty")
    assert [row["face"] for row in worked_seed("ember")] == [1, 1, 2]


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="needs sha256sum")
@pytest.mark.parametrize("seed", ["ember", "-n", "it's 100% $(echo x) \\n", "dé\n龍"])
def test_the_commands_print_what_the_page_says(seed):
    row = worked_seed(seed)[1]
    script = f"{row['command']}; {row['remainder']}"
    printed = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == [row["digest"], "-", str(row["face"])]
