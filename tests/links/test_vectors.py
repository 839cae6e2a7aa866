"""Links with their right answers from a brute-force reference. They are frozen for ever."""

import json
from pathlib import Path

import pytest

from pyengine import forecast, resolve

ROWS = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("row", ROWS, ids=[row["link"] for row in ROWS])
def test_a_frozen_link_keeps_its_dice_result_and_odds(row):
    result = resolve(row["link"])
    assert {key: result["roll"][key] for key in row["roll"]} == row["roll"]
    assert resolve(result["link"])["roll"] == result["roll"]
    odds = forecast(row["link"])
    assert {key: odds[key] for key in row.get("forecast", {})} == row.get("forecast", {})
