"""Whatever the network does, every seat ends with the same scene."""

import random
from contextlib import suppress

import pytest

from pyengine import InputError
from pyengine.features.scene.table import Table
from tests.features.live.devices import Device, seated, sync

STEPS = 250


def play(device, chance):
    state = device.table.scene.state
    who = chance.choice([id for id in state.cast if device.name in ("gm", state.cast[id]["name"])])
    witness = "gm" if device.name != "gm" else next(iter(state.seats), None)
    salt = f"{chance.getrandbits(64):x}"
    sealing = witness and {"witness": witness, "salt": salt, "secret": device.key + salt}
    act = chance.choice(["roll", "roll", "secret", "say", "condition", "add", "undo", "next"])
    if act in ("roll", "secret"):
        device.act("begin", kind="skills")
        device.act("pick", who=who, skill="Fight")
        device.act("adjust", secret=act == "secret")
        device.act("roll", sealing)
    elif act == "say":
        device.act("say", text=salt)
    elif act == "condition":
        device.act("condition", who=who, text="Wounded -1")
    elif act == "add":
        device.act("add", text="guard, Fight 2", hidden=chance.random() < 0.5)
    elif act == "next":
        device.act("next" if state.turns else "turns")
    else:
        device.act("undo")


def witness_and_finish(device, is_impatient):
    view = device.table.view(0)
    for begun in view["to_witness"]:
        device.act("reply", of=begun["id"], secret=device.key + begun["id"])
    for begun in view["to_finish"]:
        if begun["replied"] or is_impatient:
            device.act("finish", of=begun["id"], secret=device.key + begun["salt"])


def public(device):
    return Table("screen", device.stored.values()).view(10_000)


@pytest.mark.parametrize("seed", range(8))
def test_loss_repeats_reordering_and_wrong_clocks_end_in_one_scene(seed):
    chance = random.Random(seed)
    devices = gm, ann, bob, cy = seated("Ann", "Bob", "Cy")
    skew = {device: chance.choice([0, -86_400, 3_600, 10**8]) for device in devices}
    # Each relay gives its packets by the time that their senders claimed.
    relays = [{}, {}]
    for now in range(STEPS):
        device, relay, luck = chance.choice(devices), chance.choice(relays), chance.random()
        if now == 200 and seed % 2:
            gm.remove(cy)
        if luck < 0.4:
            with suppress(InputError, IndexError):
                play(device, chance)
        elif luck < 0.65:
            sent = (each for each in device.held.values() if chance.random() < 0.7)
            relay |= {each["id"]: (now + skew[device], each) for each in sent}
        elif luck < 0.95:
            held = [each for _, each in sorted(relay.values(), key=lambda pair: -pair[0])]
            for each in held[:: chance.choice([1, 1, 2])] + held[:3]:
                device.hear(each)
            with suppress(InputError):
                witness_and_finish(device, chance.random() < 0.3)
        elif luck < 0.98:
            device.reload()
        else:
            relay.clear()
    sync(*devices)
    newcomer = Device("Dee")
    newcomer.hear(*chance.sample(list(gm.held.values()), len(gm.held)))
    assert len(public(gm)["feed"]) > 10
    for device in (ann, bob, cy, newcomer):
        assert public(device) == public(gm)
        assert device.standing["gaps"] == 0
        assert {event["to"] for event in device.stored.values()} <= {"all", device.seat.id}
    for device in devices:
        assert device.view["feed"] == Table(device.seat.id, gm.stored.values()).view(10_000)["feed"]
