"""One device's part in a live game: what it has to send, and how the game stands for it."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Literal, TypedDict

from pyengine.features.live.controls import MOST_SEATS
from pyengine.features.live.ledger import GM, Ledger
from pyengine.limits import check_text
from pyengine.links.params import Json
from pyengine.words import counted, listed

# Leaves room in a packet for JSON's escapes, twice over, and for encryption.
_EVENT_BYTES = 12_000
_MOST_ASKS = 2 * MOST_SEATS
_REFUSALS = {
    "taken": "Someone else has that character. Pick another.",
    "full": f"This game has its {MOST_SEATS} seats filled.",
    "invite": "That invite is out of date. Ask the GM for the new one.",
    "declined": "The GM has not given you a seat.",
}
_NOTES = {
    "forged": "Ignored {}, malformed or not signed by the seat named.",
    "oversized": "Ignored {}, too large to be part of a game.",
    "flood": "Held back {} from a device that sent far too much.",
    "locked": "Ignored {} that this game’s key does not open.",
    "damaged": "Set aside {}, damaged.",
    "role": "Set aside {} that the sender had no right to send.",
    "newer": "Set aside {} from a newer Sixfold. Update to read everything.",
}


class SavedSeat(TypedDict):
    """What a device keeps of a live game, under its scene's id. It is never in a backup.

    The GM's device gives seats by itself if it `welcomes`, and is witnessed by `witness`.
    """

    id: str
    secret: str
    gm: str
    keys: list[str]
    relays: list[str]
    paused: bool
    welcomes: bool
    witness: str


class Draft(TypedDict):
    """A packet to sign. `under` is an old key of the game that it must travel under."""

    body: Json
    to: str | None
    under: str | None


class Ask(TypedDict):
    id: str
    name: str
    character: str


class Standing(TypedDict):
    """`asks` are those that the GM has yet to answer, and `gaps` counts what has not come."""

    state: Literal["watching", "asked", "seated", "removed"]
    refusal: str
    asks: list[Ask]
    keys: list[str]
    gaps: int
    warnings: list[str]
    notes: list[str]


class Answer(TypedDict):
    """The scene's intent comes first, so that an answer cut short is simply given again."""

    intent: Json | None
    drafts: list[Draft]


def fresh_key() -> str:
    return os.urandom(32).hex()


def _proof(game_key: str, key: str) -> str:
    """Shows which invite the asker holds, so that one who was removed cannot come back by it."""
    return sha256(f"{game_key}:{key}".encode()).hexdigest()


def _draft(body: Json, to: str | None = None, under: str | None = None) -> Draft:
    return {"body": body, "to": to, "under": under}


class Seat:
    def __init__(self, gm: str, key: str, keys: Sequence[str]) -> None:
        self.ledger = Ledger(gm)
        self.key = key
        self.id = self.ledger.seat_of(key)
        self._given = list(keys)
        self._drafted: set[str] = set()

    @property
    def keys(self) -> list[str]:
        """The newest last. An invite may hold a key that no packet has brought yet."""
        told = self.ledger.keys
        return told if self._given[-1] in told else [*dict.fromkeys([*told, *self._given])]

    def outbox(self, events: Iterable[Json]) -> list[Draft]:
        """Packets for those of the scene's events that are this seat's and are in none yet."""
        drafts: list[Draft] = []
        if self.key in self.ledger.removed:
            return drafts
        filling: dict[str | None, tuple[Draft, int]] = {}
        for event in events:
            if event.get("by") != self.id or event["id"] in self._drafted:
                continue
            self._drafted.add(event["id"])
            if event["id"] in self.ledger.events:
                continue
            to, size = self._reader_of(event), len(json.dumps(event))
            draft, used = filling.get(to, (None, 0))
            if draft is None or used + size > _EVENT_BYTES:
                draft, used = _draft({"kind": "events", "events": []}, to), 0
                drafts.append(draft)
            draft["body"]["events"].append(event)
            filling[to] = draft, used + size
        return drafts

    def _reader_of(self, event: Json) -> str | None:
        if event.get("to") == "all":
            return None
        seats = {self.ledger.seat_of(key): key for key in self.ledger.seated}
        return seats.get(str(event.get("to")), self.key) if self.id == GM else self.ledger.gm

    def ask(self, name: str, character: str) -> Draft:
        name, proof = check_text("name", name.strip()), _proof(self.keys[-1], self.key)
        return _draft({"kind": "ask", "name": name, "character": character, "proof": proof})

    def answer(
        self, ask: str, holders: Mapping[str, str], seats: Sequence[str], welcome: bool
    ) -> Answer:
        """`holders` has the seat, or "", of each character that a player may take."""
        packet = self.ledger.asks[ask]
        key, body = packet["key"], _body(packet["body"])
        seat, character = self.ledger.seat_of(key), body["character"]
        is_known = seat in seats or body["proof"] == _proof(self.keys[-1], key)
        refused = {
            "declined": not welcome or key in self.ledger.removed,
            "invite": not is_known,
            "full": seat not in seats and len(seats) >= MOST_SEATS,
            "taken": bool(character) and holders.get(character) not in ("", seat),
        }
        refusal = next((why for why, holds in refused.items() if holds), "")
        seating = {"do": "seat", "seat": seat, "name": body["name"]}
        seating |= {"who": character} if character else {}
        old = (each for each in self.keys[:-1] if body["proof"] == _proof(each, key))
        answer = {"kind": "answer", "ask": ask, "key": key, "refusal": refusal}
        return {
            "intent": None if refusal else seating,
            "drafts": [_draft(answer, under=next(old, None))],
        }

    def remove(self, seat: str, seats: Sequence[str]) -> list[Draft]:
        """Cut a seat off, if one is named, and change the key for the `seats` that remain."""
        old, keys = self.keys[-1], {"kind": "keys", "keys": [*self.keys, fresh_key()]}
        drafts = []
        for key in sorted(self.ledger.seated - set(self.ledger.removed)):
            if self.ledger.seat_of(key) == seat:
                cut = {"kind": "remove", "key": key, "last": self.ledger.heads(key)}
                drafts.append(_draft(cut, under=old))
            elif self.ledger.seat_of(key) in (GM, *seats):
                drafts.append(_draft(keys, key, old))
        # Whoever comes with the new invite needs the old keys to read the game so far.
        return [*drafts, _draft(keys, under=keys["keys"][-1])]

    def standing(self, refused: Mapping[str, int], names: Mapping[str, str]) -> Standing:
        ledger = self.ledger
        own = [ask for ask, packet in ledger.asks.items() if packet["key"] == self.key]
        waiting = [ask for ask in ledger.asks if ask not in ledger.answers]
        state: Literal["watching", "asked", "seated", "removed"] = "watching"
        if self.key in ledger.removed:
            state = "removed"
        elif set(own) & set(waiting):
            state = "asked"
        elif self.key in ledger.seated:
            state = "seated"
        counts = {**refused, **ledger.faults}
        notes = [
            words.format(counted(counts[why], "message"))
            for why, words in _NOTES.items()
            if counts.get(why) and state != "removed"
        ]
        warnings = []
        if refused.get("unsendable"):
            warnings.append("Something done here is too large to send, so only this device has it.")
        if ledger.rewriters:
            who = sorted(
                names.get(seat, "the GM" if seat == GM else "a seat") for seat in ledger.rewriters
            )
            warnings.append(f"One act came in two versions from {listed(who)}. Both are kept.")
        return {
            "state": state,
            "refusal": _REFUSALS.get(ledger.answers.get(own[-1], ""), "") if own else "",
            "asks": [self._ask_view(ask) for ask in waiting[:_MOST_ASKS] if self.id == GM],
            "keys": self.keys,
            "gaps": len(ledger.lacking),
            "warnings": warnings,
            "notes": notes,
        }

    def _ask_view(self, ask: str) -> Ask:
        body = _body(self.ledger.asks[ask]["body"])
        return {"id": ask, "name": body["name"], "character": body["character"]}


def _body(body: object) -> Json:
    assert isinstance(body, dict)
    return body
