"""Devices at a live game, doing in Python what the page does, with no network or encryption."""

import json
from hashlib import sha256

from pyengine.features.live.controls import VERSION
from pyengine.features.live.seat import Seat
from pyengine.features.scene.table import Table

GM_KEY, GAME_KEY = "0" * 64, "f" * 64


def key_of(name):
    return GM_KEY if name == "gm" else sha256(name.encode()).hexdigest()


def packet(key, body, after=(), to=None, v=VERSION):
    header = {"v": v, "key": key, "after": list(after), "to": to, "body": body}
    text = json.dumps(header)
    return {"id": sha256(text.encode()).hexdigest(), **json.loads(text)}


class Device:
    def __init__(self, name, keys=(GAME_KEY,)):
        self.name, self.key = name, key_of(name)
        self.held, self.stored, self.keys = {}, {}, list(keys)
        self.reload()

    def reload(self):
        """Start again from what is stored."""
        self.seat = Seat(GM_KEY, self.key, self.keys)
        self.table = Table(self.seat.id, self.stored.values())
        self._step(list(self.held.values()), list(self.stored.values()))

    def hear(self, *packets):
        self.held |= {each["id"]: each for each in packets}
        self._step(packets, [])

    def _step(self, packets, events):
        readable = [
            each
            if each["to"] is None or self.key in (each["key"], each["to"])
            else each | {"body": None}
            for each in packets
        ]
        change = self.seat.ledger.take(readable)
        dropped = change["drop"] + self.seat.ledger.outlawed(events)
        self.table.scene.drop(dropped)
        self.table.take(change["events"])
        self.stored = {id: event for id, event in self.stored.items() if id not in dropped}
        self.stored |= {event["id"]: event for event in change["events"]}
        self.keys = self.seat.keys
        self.write(*self.seat.outbox(events))

    def write(self, *drafts):
        for draft in drafts:
            self.hear(
                packet(self.key, draft["body"], self.seat.ledger.heads(self.key), draft["to"])
            )

    def act(self, do, sealing=None, **intent):
        events = self.table.act({"do": do, **intent}, sealing)
        self.stored |= {event["id"]: event for event in events}
        self._step([], events)
        return events

    @property
    def standing(self):
        return self.seat.standing({}, {each["id"]: each["name"] for each in self.view["seats"]})

    @property
    def view(self):
        return self.table.view(10_000)

    @property
    def seats(self):
        return list(self.table.scene.state.seats)

    def member(self, name):
        return next(id for id, each in self.table.scene.state.cast.items() if each["name"] == name)

    def answer_asks(self, welcome=True):
        for ask in self.seat.standing({}, {})["asks"]:
            state = self.table.scene.state
            holders = {id: state.holders.get(id, "") for id in state.cast if id not in state.hidden}
            answer = self.seat.answer(ask["id"], holders, self.seats, welcome)
            if answer["intent"]:
                self.act(**answer["intent"])
            self.write(*answer["drafts"])

    def remove(self, other):
        self.write(*self.seat.remove(other.seat.id, self.seats))
        self.act("unseat", seat=other.seat.id)


def sync(*devices):
    everything = {id: each for device in devices for id, each in device.held.items()}
    for device in devices:
        device.hear(*everything.values())


def seated(*names):
    """A GM, and a player for each name who holds the character of that name."""
    gm, players = Device("gm"), [Device(name) for name in names]
    for player in players:
        gm.act("add", text=f"{player.name}, Fight 3, Climb 2", side="party")
        player.write(player.seat.ask(player.name, gm.member(player.name)))
    sync(gm, *players)
    gm.answer_asks()
    sync(gm, *players)
    return gm, *players
