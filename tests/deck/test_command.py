import os
import subprocess
import sys

import pytest

from pyengine import resolve

BURN = "4 Shock\n3 Thoughtseize\n53 Mountain\n\n1 Thoughtseize\n"


def test_the_json_is_frozen(sixfold_deck):
    printed = sixfold_deck(BURN + "???", "--json", "--want", "Thoughtseize", "--seed", "ember")
    result = printed.json
    odds, hand = result.pop("odds"), result.pop("hand")
    cards = result.pop("cards")
    assert printed.status == 1
    assert result == {
        "summary": "1 card is over its limit, by 2 copies.",
        "verdict": "over",
        "title": None,
        "main": 60,
        "sideboard": 1,
        "limits": {"common": 4, "uncommon": 3, "rare": 2, "mythic": 1},
        "unread": [{"line": 6, "text": "???", "reason": "No card's name was found."}],
        "remarks": [],
        "rules": {
            "rarity": {"verdict": "over", "over": 1, "freed": 2},
            "four": {"verdict": "unknown", "over": 0, "freed": 0},
            "singleton": {"verdict": "over", "over": 2, "freed": 6},
        },
        "trimmed": {"freed": 2, "main": 59, "sideboard": 0},
        "distinct": {"before": 3, "after": 3, "refilled": [4, 5]},
    }
    assert cards[0] == {
        "name": "Thoughtseize",
        "copies": 4,
        "rarity": "rare",
        "limit": 2,
        "over": True,
        "verdict": "over",
        "excess": 2,
        "source": "scryfall",
        "exemption": None,
    }
    assert (cards[2]["limit"], cards[2]["exemption"]) == (None, "any")
    assert odds.pop("turns")[0] == {
        "turn": 1,
        "seen": 7,
        "before": "5397/17110",
        "after": "196/885",
    }
    assert odds == {
        "want": [{"name": "Thoughtseize", "copies": 1}],
        "need": "all",
        "start": "play",
        "library": 60,
    }
    assert (len(hand), set(hand[0])) == (7, {"name", "cut"})


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ([], 1),
        (["--offline"], 1),
        (["--rule", "four", "--offline"], 0),
        (["--rule", "singleton"], 1),
        (["--limits", "4,4,4,0"], 0),
        (["--limits", "99,4,3,0"], 1),
        (["--league", "https://example.org/#v1/deck?limits=4,4,4,0&printing=listed"], 0),
    ],
)
def test_the_exit_status_follows_the_verdict(sixfold_deck, flags, status):
    assert sixfold_deck(BURN, *flags).status == status


def test_a_file_and_a_rarity_table(sixfold_deck, tmp_path):
    (tmp_path / "deck.txt").write_text(BURN, encoding="utf-16")
    (tmp_path / "table.csv").write_text("name,rarity\nthoughtseize,common\n")
    printed = sixfold_deck("", "--rarities", tmp_path / "table.csv", file=tmp_path / "deck.txt")
    assert printed.status == 0
    assert "4 Thoughtseize (common, your table): limit 4" in printed.out
    assert "4 Shock (common, lowest on Scryfall): limit 4" in printed.out


def test_for_people(sixfold_deck):
    flags = "--want", "2 shock", "--want", "Thoughtseize", "--need", "any", "--start", "draw"
    lines = sixfold_deck(BURN, *flags, "--seed", "ember").out.splitlines()
    assert lines[0] == "Over the limit. 1 card is over its limit, by 2 copies."
    assert lines[5] == "  4 Thoughtseize (rare, lowest on Scryfall): limit 2, so 2 too many"
    assert "By rarity: 1 over | Four each: within | Singleton: 2 over" in lines
    assert "Trimming frees 2 slots: 1 in the main deck and 1 in the sideboard." in lines
    assert "The chance of holding 2 copies of Shock or Thoughtseize, on the draw:" in lines
    assert lines[-1].startswith("Sample hand: ")


def test_deck_size_is_only_a_remark(sixfold_deck):
    printed = sixfold_deck("1 Shock\n\n16 Island", "--json")
    assert (printed.status, len(printed.json["remarks"])) == (0, 2)


def test_trim_prints_only_the_list(sixfold_deck):
    printed = sixfold_deck(BURN, "--trim", "mtgo")
    assert printed.out == "4 Shock\n2 Thoughtseize\n53 Mountain\n"
    assert "frees 2 slots" in printed.err


def test_the_link_carries_the_looked_up_rarities(sixfold_deck):
    roll = resolve(sixfold_deck(BURN, "--link").out)["roll"]
    assert [card["rarity"] for card in roll["cards"]] == ["rare", "common", None]


def test_a_list_cannot_drive_the_terminal(sixfold_deck):
    printed = sixfold_deck("NAME:\x1b[2J\u202e\n1 Opt\n4 \x1b]0;title\x07", "--offline")
    assert "\\x1b]0;title" in printed.out
    assert printed.out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("text", "flags", "file", "cause"),
    [
        ("", [], "-", "No deck was found"),
        ("", [], "no-such-file.txt", "cannot be read"),
        ("", [], ".", "cannot be read"),
        ("", [], "https://example.org/decks/1", "export the list"),
        pytest.param("x" * 5_000_001, [], "-", "5 MB", id="too large"),
        (BURN, ["--limits", "4,3,2"], "-", "four numbers"),
        (BURN, ["--limits", "4,3,2,100"], "-", "0 to 99"),
        (BURN, ["--league", "#v1/deck?rule=five"], "-", "rule takes"),
        (BURN, ["--rarities", "-"], "-", "not both"),
        (BURN, ["--want", "Opt"], "-", "has no “Opt”"),
        (BURN, ["--want", "10 Shock"], "-", "1 to 9"),
        (BURN, ["--seed", ""], "-", "seed is empty"),
    ],
)
def test_bad_input_exits_2_with_its_cause(sixfold_deck, text, flags, file, cause):
    printed = sixfold_deck(text, "--offline", *flags, file=file)
    assert (printed.status, printed.out) == (2, "")
    assert cause in printed.err


def test_the_exit_status_is_the_verdict_even_if_nobody_reads_the_output(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "pyengine", "deck", "-", "--offline"],
        input=b"5 Opt",
        stdout=writer,
        stderr=subprocess.PIPE,
        env=os.environ | {"SIXFOLD_CACHE": str(tmp_path)},
        check=False,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
