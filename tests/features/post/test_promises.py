"""What is released stays. A lock covers a game's canonical link, so that is frozen too."""

import json
from pathlib import Path

import pytest

from pyengine import resolve
from pyengine.cli import main
from tests.features.post.kit import SET_UPS, sealed

FROZEN = json.loads(Path(__file__).with_name("frozen.json").read_text(encoding="utf-8"))
SHARED = {"link", "mode", "summary", "steps", "roll", "setup", "source", "verdict", "tone"}
ASK = "#v1/ask?seed=ember&game=pool&skill=5&rd=4"


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda frozen: frozen["link"][:40])
def test_frozen_links(frozen):
    result = resolve(frozen["link"])
    dice = result["roll"] and " ".join(map(str, result["roll"]["dice"]))
    assert {key: result.get(key) for key in frozen} | {"dice": dice} == frozen


def test_json_keys():
    batch = resolve(SET_UPS[-1] + "&seed=a")
    assert batch.keys() >= SHARED | {"results"}
    assert batch["roll"].keys() >= {"dice", "rolls"}
    assert batch["results"][0].keys() >= SHARED | {"name"}
    assert resolve(ASK).keys() >= SHARED | {"game", "plain", "stage", "blank"}
    assert resolve(sealed()[2]).keys() >= SHARED | {"game", "plain", "stage", "codes", "seed"}


@pytest.mark.parametrize("link", [ASK, *sealed(), SET_UPS[-1] + "&seed=a"])
def test_the_command_reads_them(link, capsys):
    assert main(["roll", link]) == 0
    assert capsys.readouterr().out.startswith(resolve(link)["summary"])
    assert main(["odds", link]) == 0
    assert "Success" in capsys.readouterr().out


@pytest.mark.parametrize(
    "words", ["ask game=pool skill=3 rd=4", "batch rolls=pool?skill=2&rd=3,art?column=hard"]
)
def test_the_command_picks_a_seed_for_words(words, capsys):
    assert main(["roll", *words.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["roll"]["dice"]


def test_the_command_refuses_a_broken_seal(capsys):
    assert main(["roll", sealed()[2].replace("rd=4", "rd=5")]) == 2
    assert "seal is broken" in capsys.readouterr().err
