import json

import pytest

from pyengine import resolve
from pyengine.rpc import answer

EMBER = "#v1/field?seed=ember"


def reply(action, **args):
    return json.loads(answer(f"field.{action}", json.dumps(args)))


def ask(action, **args):
    return reply(action, **args)["ok"]


def test_strokes_gather_then_clear_then_miss():
    link, gains = EMBER, []
    for _ in range(15):
        view = ask("stroke", link=link, index=0)
        link = view["link"]
        gains.append(view["gained"])
    assert gains == ["10"] * 8 + [None] * 4 + ["2.4", None, None]
    assert link == f"{EMBER}&mine=0x13"
    assert view["totals"] == {"gathered": "82.4", "energy": "13", "husks": 0, "drones": 0}
    assert view["summary"] == resolve(link)["summary"]


@pytest.mark.parametrize(
    ("before", "after"),
    [("&mine=3x2,0x2", "&mine=3x2,0x1"), ("&mine=0x1", ""), ("&mine=0x50", "&mine=0x12"), ("", "")],
)
def test_taking_back_a_stroke(before, after):
    assert ask("take_back", link=EMBER + before)["link"] == EMBER + after


def test_switching_rules_keeps_the_strokes():
    original = ask("show", link=f"{EMBER}&mine=0x10", changes={"rules": "original"})
    assert original["objects"][0]["state"] == "gone"
    back = ask("show", link=original["link"], changes={"rules": "proposal"})
    assert back["objects"][0]["condition"] == "a husk, 40% cleared"


def test_a_new_field_keeps_the_tuning_and_drops_the_strokes():
    values = ask("regrow", link=f"{EMBER}&thin=40&mine=0x10")["values"]
    assert (values["thin"], values["mine"]) == (40, None)
    assert values["seed"] != "ember"
    assert ask("regrow", link=f"{EMBER}&mine=0x1", seed="a b")["link"] == "#v1/field?seed=a%20b"


def test_a_bad_link_is_mended_with_what_can_be_read():
    assert ask("mend", link="#v1/field?thin=99&clear=2&mine=1x1")["link"] == (
        f"{EMBER}&clear=2&mine=1x1"
    )


@pytest.mark.parametrize(
    ("action", "args", "field"),
    [
        ("show", {"link": EMBER, "changes": {"thin": 76}}, "thin"),
        ("show", {"link": EMBER, "changes": {"seed": ""}}, "seed"),
        ("show", {"link": "#v1/pool?skill=3&rd=4"}, "mode"),
        ("regrow", {"link": EMBER, "seed": "x" * 201}, "seed"),
        ("stroke", {"link": EMBER, "index": 36}, "mine"),
        ("study", {"link": EMBER, "index": -1}, "index"),
    ],
)
def test_bad_requests_name_their_field(action, args, field):
    assert reply(action, **args)["error"]["field"] == field


def test_only_the_thinning_is_the_authors():
    authors = [dial for dial in ask("about")["dials"] if not dial["ours"]]
    assert [(dial["name"], dial["default"]) for dial in authors] == [("thin", 25)]


def test_the_strip_runs_from_whole_to_husk_or_to_nothing():
    study = ask("study", link=EMBER, index=0)
    proposal, original = study["strip"]["proposal"], study["strip"]["original"]
    assert [frame["width"] for frame in proposal] == [1, 0.9375, 0.875, 0.8125, 0.75]
    assert {frame["width"] for frame in original} == {1}
    assert (proposal[-1]["state"], original[-1]["state"]) == ("husk", "gone")
    assert study["verdict"] == (
        "Clearing its husk costs 5 energy and yields 2.4. "
        "Spent on living objects, that energy gathers 50."
    )


def test_the_exported_curves_are_frozen():
    curves = ask("curves", link=f"{EMBER}&rules=original&strokes=2&clear=1&mine=0x1")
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
