import pytest

from pyengine.features.live.controls import MOST_SEATS
from tests.features.live.devices import GAME_KEY, GM_KEY, Device, packet, seated, sync


def lines(device):
    return [entry["heading"] for entry in device.view["feed"]]


def said(device, words, **changes):
    event = {"v": 1, "id": f"{device.seat.id}.1", "by": device.seat.id, "seq": 1, "clock": 99}
    event |= {"to": "all", "kind": "say", "data": {"text": words}} | changes
    return {"kind": "events", "events": [event]}


def ask(gm, device, character=""):
    device.write(device.seat.ask(device.name, character))
    assert device.standing["state"] == "asked"
    sync(gm, device)
    gm.answer_asks()
    sync(gm, device)
    return device.standing


def test_a_seat_is_provisional_until_confirmed_and_a_character_goes_to_one_player():
    gm, ann = seated("Ann")
    assert ann.standing["state"] == "seated"
    assert gm.table.scene.state.holders == {gm.member("Ann"): ann.seat.id}
    late = ask(gm, Device("Bob"), gm.member("Ann"))
    assert (late["state"], late["refusal"]) == (
        "watching",
        "Someone else has that character. Pick another.",
    )


def test_the_seats_have_a_limit():
    (gm,) = seated()
    states = [ask(gm, Device(f"P{number}"))["state"] for number in range(MOST_SEATS + 1)]
    assert states == ["seated"] * MOST_SEATS + ["watching"]


def test_a_watcher_adds_nothing():
    gm, _ = seated("Ann")
    watcher = Device("Eve")
    gm.hear(packet(watcher.key, said(watcher, "boo")))
    assert not any(event["by"] == watcher.seat.id for event in gm.stored.values())


@pytest.mark.parametrize(
    ("forge", "note"),
    [
        (lambda ann: packet(ann.key, said(ann, "x", by="gm", id="gm.1")), "no right"),
        (lambda ann: packet(ann.key, said(ann, "x", id="gm.1")), "no right"),
        (lambda ann: packet(ann.key, said(ann, "x"), to=GM_KEY), "no right"),
        (lambda ann: packet(ann.key, {"kind": "remove", "key": GM_KEY, "last": []}), "no right"),
        (lambda ann: packet(ann.key, {"kind": "keys", "keys": ["1", "2"]}), "no right"),
        (lambda ann: packet(ann.key, said(ann, "x"), v=2), "newer"),
        (lambda ann: packet(ann.key, {"kind": "dance"}), "newer"),
        (lambda ann: packet(ann.key, {"kind": "events", "events": [3]}), "damaged"),
        (lambda ann: packet(ann.key, {"kind": "ask", "name": None}), "damaged"),
        (lambda ann: packet(ann.key, ["events"], v="1"), "damaged"),
    ],
)
def test_a_bad_packet_is_set_aside_with_a_note_and_the_game_goes_on(forge, note):
    gm, ann = seated("Ann")
    gm.hear(forge(ann))
    ann.act("say", text="still here")
    sync(ann, gm)
    (shown,) = gm.standing["notes"]
    assert note in shown
    assert lines(gm) == ["still here"]
    assert gm.standing["keys"] == [GAME_KEY]


def test_a_gap_shows_until_it_is_filled():
    gm, ann = seated("Ann")
    ann.act("say", text="one")
    ann.act("say", text="two")
    first, second = list(ann.held.values())[-2:]
    gm.hear(second, second)
    assert (gm.standing["gaps"], lines(gm)) == (1, ["two"])
    gm.hear(first)
    assert (gm.standing["gaps"], lines(gm)) == (0, ["two", "one"])


def test_a_rewrite_shows_and_hides_neither_version():
    gm, ann, bob = seated("Ann", "Bob")
    versions = [packet(ann.key, said(ann, words)) for words in ("I fail", "I win")]
    for device, order in ((gm, versions), (bob, versions[::-1])):
        for each in order:
            device.hear(each)
        assert device.standing["warnings"] == [
            "One act came in two versions from Ann. Both are kept."
        ]
    assert lines(gm) == lines(bob)
    assert sorted(lines(gm)) == ["I fail", "I win"]


def test_a_rewritten_beginning_cannot_take_over_the_witnesss_reply():
    gm, ann = seated("Ann")
    ann.act("pick", who=ann.member("Ann"), skill="Fight")
    (begun,) = ann.act("roll", {"witness": "gm", "salt": "a", "secret": "first"})
    sync(gm, ann)
    gm.act("reply", of=begun["id"])
    sync(gm, ann)
    ann.act("finish", of=begun["id"], secret="first")
    sync(gm, ann)
    assert gm.view["feed"][0]["mark"]["label"] == "Witnessed"
    gm.hear(packet(ann.key, {"kind": "events", "events": [begun | {"seq": 9}]}))
    assert [entry["mark"]["label"] for entry in gm.view["feed"]] == ["Open", "Open"]
    assert "from Ann" in gm.standing["warnings"][0]


def test_a_key_from_an_invite_is_not_written_under_until_the_gm_names_it():
    gm, ann = seated("Ann")
    ann.keys = ["e" * 64, *ann.keys]
    ann.reload()
    assert ann.keys[-1] == GAME_KEY
    gm.write(*gm.seat.remove("", gm.seats))
    sync(gm, ann)
    assert ann.keys == gm.keys


def test_a_removal_cuts_a_seat_off_and_changes_the_key_for_the_rest():
    gm, ann, bob = seated("Ann", "Bob")
    bob.act("say", text="in time")
    sync(gm, bob)
    bob.act("say", text="too late")
    sync(ann, bob)
    drafts = gm.seat.remove(bob.seat.id, gm.seats)
    gm.write(*drafts)
    new = gm.keys[-1]
    for draft in drafts:
        is_open_to_bob = draft["under"] == GAME_KEY and draft["to"] in (None, bob.key)
        assert not (is_open_to_bob and new in str(draft["body"]))
    ann.hear(*(each for each in gm.held.values() if each["to"] or each["body"]["kind"] != "keys"))
    assert ann.keys == [GAME_KEY, new]
    sync(gm, ann, bob)
    assert lines(gm) == lines(ann) == ["in time"]
    assert bob.standing["state"] == "removed"
    assert "out of date" in ask(gm, Device("Bob again"))["refusal"]
    newcomer = Device("Cy", [new])
    assert ask(gm, newcomer)["state"] == "seated"
    assert newcomer.keys == [GAME_KEY, new]


def test_what_is_secret_is_addressed_only_to_those_who_may_read_it():
    gm, ann, bob = seated("Ann", "Bob")
    gm.act("add", text="Assassin, Fight 5", hidden=True)
    ann.act("say", text="I pocket it", secret=True)
    sync(gm, ann, bob)
    for words, readers in (("Assassin", {GM_KEY}), ("pocket", {GM_KEY, ann.key})):
        (holding,) = (each for each in gm.held.values() if words in str(each["body"]))
        assert {holding["key"], holding["to"]} == readers
    assert (lines(gm), lines(bob)) == (["I pocket it"], [])
