import json

import pytest

from pyengine import resolve
from pyengine.features.field.controls import controls
from pyengine.rpc import answer

EMBER = "#v1/field?seed=ember"


def reply(action, **args):
    return json.loads(answer(f"field.{action}", json.dumps(args)))


def ask(action, **args):
    return reply(action, **args)["ok"]


def test_strokes_gather_then_clear_then_miss():
    link, gains = EMBER, []
    for _ in range(15):
        view = ask("stroke", link=link, index=0)["view"]
        link = view["link"]
        gains.append(view["gained"])
    assert gains == ["10"] * 8 + [""] * 4 + ["2.4", "", ""]
    assert link == f"{EMBER}&mine=0x13"
    assert view["counters"] == {"Gathered": "82.4", "Energy": "13", "Husks": "0", "Drones": "0"}
    assert view["summary"] == resolve(link)["summary"]


@pytest.mark.parametrize(
    ("before", "after"),
    [("&mine=3x2,0x2", "&mine=3x2,0x1"), ("&mine=0x1", ""), ("&mine=0x50", "&mine=0x12"), ("", "")],
)
def test_taking_back_a_stroke(before, after):
    assert ask("take_back", link=EMBER + before)["link"] == EMBER + after


def test_the_same_strokes_under_both_rules():
    original, proposal = (
        ask("open", link=f"{EMBER}&rules={rules}&mine=0x10")["view"]["objects"][0]
        for rules in ("original", "proposal")
    )
    assert (original["state"], proposal["condition"]) == ("gone", "a husk, 40% cleared")


def test_a_new_field_keeps_the_tuning_and_drops_the_strokes():
    values = ask("regrow", link=f"{EMBER}&thin=40&mine=0x10")["setup"]
    assert (values["thin"], values["mine"]) == (40, None)
    assert values["seed"] != "ember"
    assert ask("regrow", link=f"{EMBER}&mine=0x1", seed="a b")["link"] == "#v1/field?seed=a%20b"


def test_a_bad_link_keeps_what_can_be_read():
    opened = ask("open", link=f"{EMBER}&thin=99&clear=2&mine=1x1")
    assert (opened["link"], opened["view"]) == (f"{EMBER}&clear=2&mine=1x1", None)
    assert opened["problems"][0]["plain"].startswith("“Plants thin by” takes")


@pytest.mark.parametrize(
    ("action", "args", "field"),
    [
        ("regrow", {"link": EMBER, "seed": "x" * 201}, "seed"),
        ("stroke", {"link": EMBER, "index": 36}, "mine"),
        ("study", {"link": EMBER, "index": -1}, "index"),
    ],
)
def test_bad_requests_name_their_field(action, args, field):
    assert reply(action, **args)["error"]["field"] == field


def test_only_the_thinning_is_the_authors():
    dials = [dial for group in controls()["dials"] for dial in group["dials"]]
    assert [(dial["name"], dial["default"]) for dial in dials if not dial["ours"]] == [("thin", 25)]


def test_the_strip_runs_from_whole_to_husk_or_to_nothing():
    study = ask("study", link=EMBER, index=0)
    original, proposal = (row["frames"] for row in study["strip"])
    assert [frame["width"] for frame in proposal] == [1, 0.9375, 0.875, 0.8125, 0.75]
    assert {frame["width"] for frame in original} == {1}
    assert (proposal[-1]["state"], original[-1]["state"]) == ("husk", "gone")
    assert study["figures"][-1] == ["8", "0%", "0%", "75%", "100%"]
    assert study["verdict"] == (
        "Clearing its husk costs 5 energy and yields 2.4. "
        "Spent on living objects, that energy gathers 50."
    )


def test_the_exported_curves_are_frozen():
    curves = json.loads(ask("curves", link=f"{EMBER}&rules=original&strokes=2&clear=1&mine=0x1"))
    assert (curves["format"], curves["version"]) == ("sixfold-field-curves", 1)
    assert curves["link"] == f"{EMBER}&strokes=2&clear=1"
    assert (curves["tuning"]["thin"], curves["tuning"]["strokes"]) == (25, 2)
    assert curves["mining"] == {"strokes": 2, "energy": 2, "gathered": 20}
    assert curves["clearing"] == {"strokes": 1, "energy": 1, "gathered": 0.6}
    assert [row["state"] for row in curves["mineral"]] == ["alive", "alive", "husk", "gone"]
    assert curves["flora"][1] == {
        **{"state": "alive", "remaining": 0.5, "saturation": 0.5, "width": 0.875, "wilt": 0.5},
        **{"damage": 0, "cleared": 0, "hits": 1, "gathered": 10, "energy": 1},
    }
