"""The fold's properties, on evenings that three devices play at once with their own gaps."""

import json
import random
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from pyengine import InputError
from pyengine.features.scene.table import Table
from pyengine.scene import Scene, fold
from pyengine.scene.events import DATA
from tests.features.scene.kit import live, sheet, sync

SEEDS = range(6)
VIEWERS = ("gm", "sam", "screen")


@pytest.fixture(autouse=True)
def short_stretches(monkeypatch):
    monkeypatch.setattr(fold, "KEEP_EVERY", 7)


def intents(chance, device):
    state = device.scene.state

    def one(things):
        return chance.choice([*things] or [""])

    who, hidden = one(state.cast), chance.random() < 0.3
    thing = one([*state.cast, *state.conditions, *state.counters, *state.tasks])
    return chance.choice(
        [
            [{"do": "add", "text": "two rats, Fight 1", "hidden": hidden}],
            [{"do": "bring", "characters": [sheet("Pip", Fight=1)]}],
            [{"do": "duplicate", "who": who}],
            [{"do": "condition", "who": who, "text": "Wounded −1"}],
            [{"do": "counter", "who": one([who, ""]), "text": "Luck 1/2", "hidden": hidden}],
            [{"do": "count", "of": one(state.counters), "by": chance.choice((1, -1))}],
            [{"do": "task", "name": "Gate", "skill": "Fight", "hidden": hidden}],
            [{"do": "work", "of": one(state.tasks), "who": who}, {"do": "roll"}],
            [
                {"do": "pick", "who": who, "skill": "Fight"},
                {"do": "adjust", "secret": hidden},
                {"do": "roll"},
            ],
            [{"do": "begin", "kind": "everyone", "about": "Fight"}, {"do": "call"}],
            [{"do": "begin", "kind": "order", "about": "Fight"}, {"do": "roll"}],
            [{"do": "answer", "of": one(state.calls), "who": who}],
            [{"do": one(["reply", "finish"]), "of": one(state.begun), "secret": "s"}],
            [{"do": one(["remove", "show", "hide"]), "of": thing}],
            [{"do": one(["reveal", "undo"]), "of": one(state.feed)}],
            [{"do": one(["turns", "next", "next", "undo"])}],
            [{"do": "give", "who": who, "seat": one(["sam", "kit", ""])}],
            [{"do": "say", "text": "Hm", "secret": hidden}],
        ]
    )


@cache
def evening(seed):
    chance = random.Random(seed)
    with patch("os.urandom", chance.randbytes):
        return played(chance)


def played(chance):
    devices = live()
    for _ in range(260):
        device = chance.choice((devices[0], *devices))
        witness = "sam" if device is devices[0] else "gm"
        sealing = chance.choice((None, {"witness": witness, "salt": "x", "secret": "s"}))
        with suppress(InputError):
            for intent in intents(chance, device):
                device.act(intent, sealing)
        if chance.random() < 0.4:
            sync(*chance.sample(devices, 2))
    sync(*devices)
    return json.loads(json.dumps(devices[0].scene.events))


def whole(scene):
    """Dictionaries are equal in any order, where a feed is not."""
    return scene.state, list(scene.state.feed), list(scene.state.cast), scene.aside


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("viewer", VIEWERS)
def test_any_order_and_any_repeats_fold_to_the_same_scene(seed, viewer):
    chance, events = random.Random(seed), evening(seed)
    # Some never arrive, and some come in two versions.
    events = [event for event in events if chance.random() < 0.95]
    events += [event | {"clock": chance.randint(1, 99)} for event in chance.sample(events, 3)]
    mixed = events + chance.sample(events, 30)
    chance.shuffle(mixed)
    scene = Scene(viewer=viewer)
    while mixed:
        size = chance.choice((1, 1, 2, 9))
        scene.take(mixed[:size])
        del mixed[:size]
    assert len(scene.state.feed) > 5
    assert whole(scene) == whole(Scene(events, viewer))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_public_is_the_same_with_and_without_the_secrets(seed):
    gm, screen = (Scene(evening(seed), viewer).state for viewer in ("gm", "screen"))
    for shelf in ("cast", "conditions", "counters", "tasks"):
        seen = {id: thing for id, thing in getattr(gm, shelf).items() if id not in gm.hidden}
        assert seen == getattr(screen, shelf)
    assert {id: entry for id, entry in gm.feed.items() if not entry.secret} == screen.feed


@pytest.mark.parametrize("seed", SEEDS)
def test_damage_anywhere_in_an_event_never_stops_the_scene(seed):
    chance, events = random.Random(seed), json.loads(json.dumps(evening(seed)))
    for event in chance.sample(events[4:], 60):
        holder = event
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.9):
                break
            holder = holder[key]
        if isinstance(holder, dict) and chance.random() < 0.3:
            key = chance.choice(("on", "of", "task", "clock", "with", "past", "lock", "witness"))
        holder[key] = chance.choice(
            (None, -1, 2**60, 1.5, True, "", "gm", "#v1/deck", [], [[]], {})
        )
    for viewer in VIEWERS:
        view = Table(viewer, events).view(shown=500)
        assert view["aside"]
        assert view["feed"]
        json.dumps(view)


def test_a_newer_event_and_a_runaway_clock_are_set_aside():
    scene = Scene()
    first = scene.add("say", {"text": "One"})
    scene.take([first | {"id": "gm.a", "v": 2}, first | {"id": "gm.b", "clock": 2**52}])
    assert scene.add("say", {"text": "Two"})["clock"] == 2
    assert [line.text for line in scene.state.feed.values()] == ["One", "Two"]
    assert ["newer release" in each.reason for each in scene.aside] == [True, False]


def test_two_tabs_write_at_once():
    tabs = Scene(), Scene()
    events = [tab.add("say", {"text": "Hello"}) for tab in tabs]
    assert len(Scene(events).state.feed) == 2


def test_a_scene_saved_in_version_1_opens_whole():
    events = json.loads(Path(__file__).with_name("version-1.json").read_text(encoding="utf-8"))
    assert {event["kind"] for event in events} == set(DATA)
    view = Table("gm", events).view()
    assert (view["name"], view["round"], view["aside"]) == ("The vault", 1, [])
    cards = {card["name"]: card for card in view["cast"]}
    assert list(cards) == ["Mara", "Tobin", "Guard 1", "Guard 2", "Assassin"]
    assert (cards["Mara"]["player"], cards["Assassin"]["hidden"]) == ("Sam", True)
    assert [each["words"] for each in cards["Mara"]["conditions"]] == ["Wounded −1"]
    assert (view["tasks"][0]["progress"], view["counters"][0]["value"]) == (4, 1)
    assert [(entry["kind"], entry["undone"]) for entry in view["feed"]] == [
        ("line", True),
        ("roll", False),
        ("call", False),
        ("roll", False),
    ]
    assert view["feed"][1]["mark"]["proof"] == "witnessed"
    assert view["feed"][1]["rows"][0]["result"]["roll"]["dice"] == [2]
