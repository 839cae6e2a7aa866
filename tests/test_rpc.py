import json
import sys

import pytest
import segno

from pyengine import resolve, worker
from pyengine.rpc import answer

CROWD = "#v1/coop?skills=2,3,4,5,5&rd=4&kind=qualitative"


def ask(op, *extra, **args):
    return json.loads(answer(op, json.dumps(args), *extra))


def test_a_request_gets_its_result_or_its_error():
    link = "#v1/pool?seed=ember&skill=3&rd=4"
    assert ask("roll.resolve", link=link) == {"ok": resolve(link)}
    assert ask("roll.resolve", link=link + "0")["error"]["field"] == "rd"


def test_a_bad_link_keeps_what_can_be_kept_and_lists_every_problem():
    opened = ask("roll.open", link="#v1/pool?label=Climb&skill=5&rd=9&luck=2")["ok"]
    assert (opened["setup"]["label"], opened["setup"]["skill"]) == ("Climb", 5)
    assert [problem["field"] for problem in opened["problems"]] == ["rd", "luck"]
    assert opened["view"] is None
    assert opened["link"] == "#v1/pool?label=Climb&skill=5"


def test_long_work_gives_way_when_patience_runs_out():
    assert ask("roll.odds", 1e-9, link=CROWD) == {"slow": True}
    assert ask("roll.odds", link=CROWD)["ok"]["headline"]


def test_a_missing_extra_is_asked_for(monkeypatch):
    monkeypatch.setitem(sys.modules, "segno", None)
    reply = worker.answer("roll.qr", '{"text": "x"}', 0, print)
    assert json.loads(reply) == {"needs": "segno"}


@pytest.mark.parametrize("length", [30, 2_953])
def test_a_qr_code_holds_the_link(length):
    text = "https://example.org/#".ljust(length, "a")
    rows = ask("roll.qr", text=text)["ok"]["rows"]
    expected = segno.make_qr(text, error="L", mask=2).matrix
    assert [bytearray(map(int, row)) for row in rows] == list(expected)


def test_a_link_too_long_for_a_qr_code_is_refused():
    assert "holds 2,953" in ask("roll.qr", text="a" * 2_954)["error"]["message"]
