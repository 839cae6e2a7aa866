"""Which packets of a live game count, and the scene's events in them.

The page has checked who signed each packet. All else is judged here, from the set of packets alone,
so that every device ends with the same events whatever order they came in. A packet's body is:

| `kind`    | From     | Says                                                             |
|-----------|----------|------------------------------------------------------------------|
| `events`  | a seat   | some events of the scene, all for one audience                   |
| `ask`     | anyone   | that `name` would like a seat, and perhaps a `character`         |
| `answer`  | the GM   | that `key` has a seat or, with a `refusal`, has not              |
| `remove`  | the GM   | that nothing of `key` counts after its packets `last`            |
| `keys`    | the GM   | the game's keys, the newest last                                 |
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, TypedDict

from pyengine.features.live.controls import VERSION
from pyengine.links.params import Json

GM = "gm"
_SEAT_DIGITS = 16
_EVENT_ID = re.compile(r"(\w+)\.\w{1,40}", re.ASCII)
_FIELDS: dict[str, dict[str, type]] = {
    "events": {"events": list},
    "ask": {"name": str, "character": str, "proof": str},
    "answer": {"ask": str, "key": str, "refusal": str},
    "remove": {"key": str, "last": list},
    "keys": {"keys": list},
}
_GM_ONLY = ("answer", "remove", "keys")


class Packet(TypedDict):
    """`key` signed it, and `after` names that key's packets before it. With `to`, only those two
    can read its body, and the others have None."""

    id: str
    v: object
    key: str
    after: list[str]
    to: str | None
    body: object


class Change(TypedDict):
    """What the scene must forget, and then take in."""

    drop: list[str]
    events: list[Json]


class Ledger:
    def __init__(self, gm: str) -> None:
        self.gm = gm
        self.packets: dict[str, Packet] = {}
        self.asks: dict[str, Packet] = {}
        self.answers: dict[str, str] = {}
        """The refusal of each ask that is answered, or "" for a seat."""
        self.seated = {gm}
        self.removed: dict[str, list[str]] = {}
        self.keys: list[str] = []
        self.events: dict[str, Json] = {}
        self.lacking: set[str] = set()
        """Packets that others name, and that have not come."""
        self.rewriters: set[str] = set()
        self._faults: dict[str, str] = {}
        self._by_key: defaultdict[str, list[Packet]] = defaultdict(list)
        self._versions: defaultdict[str, dict[str, Json]] = defaultdict(dict)

    def seat_of(self, key: str) -> str:
        return GM if key == self.gm else key[:_SEAT_DIGITS]

    @property
    def faults(self) -> Counter[str]:
        """How many packets are set aside for each reason."""
        return Counter(self._faults.values())

    def heads(self, key: str) -> list[str]:
        """That key's packets which none of its others names."""
        named = {earlier for packet in self._by_key[key] for earlier in packet["after"]}
        return sorted({packet["id"] for packet in self._by_key[key]} - named)

    def outlawed(self, events: Iterable[Json]) -> list[str]:
        """Those of a stored scene's events that a removed seat made too late."""
        seats = {self.seat_of(key) for key in self.removed}
        return [e["id"] for e in events if e.get("by") in seats and e["id"] not in self.events]

    def take(self, packets: Iterable[Packet]) -> Change:
        fresh = list({p["id"]: p for p in packets if p["id"] not in self.packets}.values())
        roster = self._roster
        for packet in fresh:
            self.packets[packet["id"]] = packet
            self._by_key[packet["key"]].append(packet)
            self._note(packet)
        if roster != self._roster or any(packet["key"] in self.removed for packet in fresh):
            return self._judge_all()
        self.lacking -= {packet["id"] for packet in fresh}
        return self._settle({id_ for packet in fresh for id_ in self._count(packet)})

    @property
    def _roster(self) -> object:
        return len(self.seated), {key: len(last) for key, last in self.removed.items()}

    def _note(self, packet: Packet) -> None:
        """Take in what a packet says of seats and keys."""
        body: Any = packet["body"]
        if fault := self._fault_of(packet):
            self._faults[packet["id"]] = fault
        elif body is None:
            return
        elif body["kind"] == "ask":
            self.asks[packet["id"]] = packet
        elif body["kind"] == "answer":
            # A seat outweighs a refusal, should two of the GM's devices answer.
            known = self.answers.get(body["ask"], body["refusal"])
            self.answers[body["ask"]] = min(known, body["refusal"])
            self.seated |= set() if body["refusal"] else {body["key"]}
        elif body["kind"] == "remove":
            self.removed.setdefault(body["key"], []).extend(body["last"])
        elif body["kind"] == "keys":
            self.keys = max(self.keys, body["keys"], key=lambda keys: (len(keys), keys))

    def _fault_of(self, packet: Packet) -> str | None:
        body: Any = packet["body"]
        if packet["v"] != VERSION:
            return "newer" if isinstance(packet["v"], int) and packet["v"] > VERSION else "damaged"
        if body is None and packet["to"]:
            return None
        if not isinstance(body, dict) or not isinstance(body.get("kind"), str):
            return "damaged"
        if body["kind"] not in _FIELDS:
            return "newer"
        if not all(
            isinstance(body.get(name), kind) for name, kind in _FIELDS[body["kind"]].items()
        ):
            return "damaged"
        if body["kind"] in _GM_ONLY and packet["key"] != self.gm:
            return "role"
        if body["kind"] != "events":
            return None
        if not all(isinstance(e, dict) and isinstance(e.get("id"), str) for e in body["events"]):
            return "damaged"
        return None if all(self._may_send(packet, event) for event in body["events"]) else "role"

    def _may_send(self, packet: Packet, event: Json) -> bool:
        """An event is its signer's own, and reaches exactly those whom it says it is for."""
        seat, named = self.seat_of(packet["key"]), _EVENT_ID.fullmatch(event["id"])
        if not (named and named[1] == seat == event.get("by")):
            return False
        if event.get("to") == "all":
            return packet["to"] is None
        return packet["to"] is not None and self.gm in (packet["key"], packet["to"])

    def _judge_all(self) -> Change:
        before = self.events
        self.events, self.lacking, self.rewriters = {}, set(), set()
        self._versions.clear()
        ids = {id_ for key in self.seated for p in self._counted(key) for id_ in self._count(p)}
        self._settle(ids)
        self.lacking |= {id_ for last in self.removed.values() for id_ in last} - set(self.packets)
        return _difference(before, self.events)

    def _counted(self, key: str) -> list[Packet]:
        """All of a seat's packets or, once it is removed, those that lead to the last accepted."""
        if key not in self.removed:
            return self._by_key[key]
        found: dict[str, Packet] = {}
        to_visit = list(self.removed[key])
        while to_visit:
            packet = self.packets.get(to_visit.pop())
            if packet and packet["key"] == key and packet["id"] not in found:
                found[packet["id"]] = packet
                to_visit += packet["after"]
        return list(found.values())

    def _count(self, packet: Packet) -> list[str]:
        """Note the events in a packet, and give their ids."""
        body: Any = packet["body"]
        if packet["key"] not in self.seated:
            return []
        self.lacking.update(id_ for id_ in packet["after"] if id_ not in self.packets)
        if packet["id"] in self._faults or body is None or body["kind"] != "events":
            return []
        for event in body["events"]:
            self._versions[event["id"]][packet["id"]] = event
        return [event["id"] for event in body["events"]]

    def _settle(self, ids: set[str]) -> Change:
        """Where one event has several versions, each stands under a new id. So none is hidden, and
        none can take over what was said of another, such as a witness's reply."""
        before: dict[str, Json] = {}
        after: dict[str, Json] = {}
        for id_ in sorted(ids):
            named = {f"{id_}~{packet[:8]}": event for packet, event in self._versions[id_].items()}
            before |= {name: self.events.pop(name) for name in (id_, *named) if name in self.events}
            distinct = {json.dumps(named[name], sort_keys=True): name for name in sorted(named)}
            if len(distinct) == 1:
                after[id_] = next(iter(named.values()))
            else:
                after |= {name: named[name] | {"id": name} for name in distinct.values()}
                self.rewriters.add(id_.partition(".")[0])
        self.events |= after
        return _difference(before, after)


def _difference(before: dict[str, Json], after: dict[str, Json]) -> Change:
    return {
        "drop": [id_ for id_, event in before.items() if after.get(id_) != event],
        "events": [event for id_, event in after.items() if before.get(id_) != event],
    }
