"""Requests for live play. A game's `Seat` stays here between them, under its key."""

import re
from typing import TypedDict

from pyengine.errors import InputError
from pyengine.features.live import discord, invite
from pyengine.features.live.ledger import Change, Packet
from pyengine.features.live.seat import Answer, Draft, Seat, Standing, fresh_key
from pyengine.features.scene.requests import table_of
from pyengine.links.opening import Opened, opened
from pyengine.links.params import Json

_SEATS: dict[str, Seat] = {}


class Start(TypedDict):
    secret: str
    key: str
    relays: list[str]


class Step(TypedDict):
    change: Change
    drafts: list[Draft]
    standing: Standing


def _seat(key: str) -> Seat:
    if key not in _SEATS:
        raise InputError("game", "lost", "Sixfold has restarted its rules. Try that again.")
    return _SEATS[key]


def start(relays: str) -> Start:
    """Fresh keys for a game, and the relays as they were typed."""
    addresses = invite.check_relays(re.findall(r"[^\s,;]+", relays))
    return {"secret": fresh_key(), "key": fresh_key(), "relays": addresses}


def open_invite(link: str) -> Opened[invite.Invite]:
    return opened(link, lambda _, values: invite.invite_of(values))


def write_invite(name: str, gm: str, key: str, relays: list[str], seat: str | None = None) -> str:
    values = {"label": name or None, "gm": gm, "key": key, "relays": relays, "seat": seat}
    return invite.MODE.write(values)


def sit(gm: str, key: str, keys: list[str]) -> str:
    """Start from no packets, and give the seat's id."""
    _SEATS[key] = Seat(gm, key, keys)
    return _SEATS[key].id


def step(
    key: str,
    packets: list[Packet],
    events: list[Json],
    refused: dict[str, int],
    names: dict[str, str],
) -> Step:
    """Take in new packets, and the scene's own new events."""
    seat = _seat(key)
    change = seat.ledger.take(packets)
    events = [each for each in events if isinstance(each, dict) and isinstance(each.get("id"), str)]
    change["drop"] += seat.ledger.outlawed(events)
    return {
        "change": change,
        "drafts": seat.outbox(events),
        "standing": seat.standing(refused, names),
    }


def ask(key: str, name: str, character: str) -> Draft:
    return _seat(key).ask(name, character)


def answer(key: str, ask: str, holders: dict[str, str], seats: list[str], welcome: bool) -> Answer:
    return _seat(key).answer(ask, holders, seats, welcome)


def remove(key: str, seat: str, seats: list[str]) -> list[Draft]:
    return _seat(key).remove(seat, seats)


def webhook(key: str, address: str) -> discord.Webhook:
    """`key` names an open scene. The rolls so far are not posted."""
    rolls = discord.finished_rolls(table_of(key).scene.state)
    return {"address": discord.check_webhook(address), "posted": [roll.id for roll in rolls]}


def posting(key: str, posted: list[str], site: str) -> discord.Posting | None:
    return discord.posting(discord.unposted(table_of(key).scene.state, set(posted), site))


REQUESTS = {
    "start": start,
    "key": fresh_key,
    "open_invite": open_invite,
    "write_invite": write_invite,
    "sit": sit,
    "step": step,
    "ask": ask,
    "answer": answer,
    "remove": remove,
    "webhook": webhook,
    "posting": posting,
}
