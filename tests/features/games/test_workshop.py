import pytest

from pyengine import InputError
from pyengine.features.games.controls import BLANK
from pyengine.features.games.requests import edit
from pyengine.features.games.workshop import draft, sweep
from pyengine.games import PRESETS, SetUp, preset, read_rules
from tests.games.files import HEIST

ART = preset("art").text


def change(text, kind, section="outcomes", position=0, **rest):
    return edit(text, [{"kind": kind, "section": section, "position": position, **rest}])


def odds(text, **inputs):
    return {
        name: str(each) for name, each in SetUp(read_rules(text), inputs).odds().chances().items()
    }


def test_a_control_changes_its_own_value_and_leaves_comments_and_layout():
    renamed = change(HEIST, "set", position=2, key="name", value='Close "call"')
    assert renamed == HEIST.replace('"Costly"', r'"Close \"call\""')
    assert change(HEIST, "edge", position=2, value=5) == HEIST.replace(">= 4", ">= 5")
    assert change(HEIST, "dice", "hands", key="sides", value=8) == HEIST.replace("2d6kl", "2d8kl")
    toned = change(HEIST, "set", position=1, key="tone", value="success")
    assert toned == HEIST.replace('== 6"\n\n# Most', '== 6"\ntone = "success"\n\n# Most')
    assert change(toned, "set", position=1, key="tone", value=None) == HEIST
    relabelled = change(HEIST, "label", "inputs", 1, key="Helped", value="With help")
    assert relabelled == HEIST.replace("Helped", '"With help"')


def test_a_partial_success_and_a_column_are_added_to_the_2d6_table():
    banded = change(ART, "band", position=2)
    assert banded.count('when = "score <= 8 + column"') == 1
    assert odds(banded) == {
        "Failure": "5/18",
        "New band": "4/9",
        "Success": "1/4",
        "Critical": "1/36",
    }
    assert change(banded, "remove", position=2) == ART
    wider = change(ART, "column")
    assert odds(wider, column="New column") == odds(ART, column="Very hard", against=2)


@pytest.mark.parametrize(
    "text", [BLANK, *(preset(name).text for name in PRESETS)], ids=["blank", *PRESETS]
)
def test_every_control_works_on_every_starting_point(text):
    form = draft(text, text, {})["form"]
    for position, outcome in enumerate(form["outcomes"]):
        assert (
            len(read_rules(change(text, "band", position=position)).outcomes)
            == len(form["outcomes"]) + 1
        )
        assert (
            len(read_rules(change(text, "remove", position=position)).outcomes)
            == len(form["outcomes"]) - 1
        )
        if edge := outcome["edge"]:
            assert edge["low"] <= edge["number"] <= edge["high"]
            moved = change(text, "edge", position=position, value=edge["number"] - 3)
            assert (
                draft(moved, text, {})["form"]["outcomes"][position]["edge"]["number"]
                == edge["number"] - 3
            )
            assert change(moved, "edge", position=position, value=edge["number"]) == text
    for kind in ("column", "bonus"):
        assert odds(change(text, kind)) == odds(text)


def test_a_first_column_and_a_bonus_move_the_bands():
    both = change(change(BLANK, "column"), "bonus")
    assert (
        odds(both, column="Hard") == odds(both, bonus=-1) == {"Failure": "7/12", "Success": "5/12"}
    )


def test_entries_written_inline_can_be_set_but_not_added_to():
    text = 'name = "A"\nhands = [{ name = "a", formula = "d6" }]\noutcomes = [{ name = "B" }]\n'
    assert change(text, "set", key="name", value="C") == text.replace("B", "C")
    with pytest.raises(InputError, match="in the file"):
        change(text, "band")


def test_a_mistake_is_placed_and_the_controls_can_mend_it():
    broken = change(HEIST, "set", "hands", key="formula", value="2d")
    view = draft(broken, HEIST, {})
    assert (view["link"], view["form"]["hands"][0]["formula"]) == (None, "2d")
    assert {"line": 17, "section": "hands", "position": 0, "key": "formula"}.items() <= view[
        "mistake"
    ].items()
    assert change(broken, "set", "hands", key="formula", value="2d6kl1") == HEIST
    assert draft(HEIST + "[", HEIST, {})["form"] is None


def test_odds_follow_an_input_beside_the_original():
    rows = sweep(change(HEIST, "edge", position=2, value=5), HEIST, {"help": "Helped"}, "rating")[
        "rows"
    ]
    assert [row["label"] for row in rows] == list("0123456")
    assert [[each["exact"] for each in rows[0][when]] for when in ("now", "before")] == [
        ["0", "1/6", "1/6", "2/3"],
        ["0", "1/6", "1/3", "1/2"],
    ]
    labels = [row["label"] for row in sweep(ART, ART, {}, "")["rows"]]
    assert (labels[0], labels[-1]) == ("−50 to −22", "9 to 50")
