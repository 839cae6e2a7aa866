"""One act in the making: the events that it adds, each for the audience that may see it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict, TypeVar

from pyengine.errors import InputError
from pyengine.features.scene.drafts import Draft
from pyengine.scene import EVERYONE, GM, Event, Scene, State

EVENT_LENGTH = 17_000
"""How much JSON a relay will carry as one event. Any scene may go live, so all keep within it."""
_PACKED_LENGTH = 12_000

Item = TypeVar("Item")


class Sealing(TypedDict):
    """Who witnesses a roll. The roller's device can work out `secret` again from `salt`."""

    witness: str
    salt: str
    secret: str


@dataclass
class Act:
    """Its first event leads, and one Undo takes back the rest with it. So the public come first."""

    scene: Scene
    draft: Draft
    sealing: Sealing | None = None
    events: list[Event] = field(default_factory=list)
    leader: str | None = None

    @property
    def state(self) -> State:
        return self.scene.state

    @property
    def viewer(self) -> str:
        return self.scene.viewer

    def add(self, kind: str, data: Mapping[str, Any], *, secret: bool = False) -> Event:
        return self.tell(self.viewer if secret else EVERYONE, kind, data)

    def tell(self, audience: str, kind: str, data: Mapping[str, Any]) -> Event:
        leader = self.scene.find(self.leader or "")
        part_of = leader["id"] if leader and leader["to"] in (EVERYONE, audience) else None
        event = self.scene.add(kind, data, audience, part_of)
        self.events.append(event)
        if (
            len(json.dumps(event, ensure_ascii=False, separators=(",", ":")).encode())
            > EVENT_LENGTH
        ):
            message = f"That is too much for one act, which takes {EVENT_LENGTH // 1_000} kB."
            raise InputError("event", "too-long", message)
        self.leader = self.leader or event["id"]
        return event

    def thing(self, id: str) -> Any:
        found = self.state.thing(id)
        if found is None:
            raise InputError("of", "gone", "That has left the scene.")
        return found

    def only_gm(self) -> None:
        if self.viewer != GM:
            raise InputError("by", "role", "Only the GM can do that.")


def in_parts(items: Sequence[Item]) -> Iterator[list[Item]]:
    """Runs of items, each of which a relay will carry as one event."""
    part: list[Item] = []
    room = _PACKED_LENGTH
    for item in items:
        size = len(json.dumps(item))
        if part and size > room:
            yield part
            part, room = [], _PACKED_LENGTH
        part.append(item)
        room -= size
    if part:
        yield part
