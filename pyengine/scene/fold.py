"""The fold: events in, in any order, and one state out.

Events are kept sorted, with a copy of the state before every few hundred. A new event at the end is
applied at once. One that lands earlier, or an Undo, replays from the last copy before it.
"""

import json
import os
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pyengine.errors import InputError
from pyengine.scene.effects import EFFECTS, TRACES
from pyengine.scene.events import EVERYONE, GM, VERSION, Event, checked, is_for, place
from pyengine.scene.roles import may_undo, objection
from pyengine.scene.state import State

KEEP_EVERY = 200
LONGEST_LEAP = 1_000_000
"""How far a seat's clock may run ahead of the last public one, so that nobody can use up the
numbers. The GM's may follow any number of such leaps, which others may never have seen."""
LONGEST_GM_LEAP = LONGEST_LEAP**2


class Aside(NamedTuple):
    """An event that was left out, with its author if that can be read."""

    by: str | None
    reason: str


def _text(raw: object) -> str:
    return json.dumps(raw, sort_keys=True, default=repr)


class Scene:
    """A scene as one viewer sees it: the GM, a seat, a watcher or the shared screen."""

    def __init__(self, events: Iterable[Any] = (), viewer: str = GM) -> None:
        self.viewer = viewer
        self.state = State()
        self.events: list[Event] = []
        self._by_id: dict[str, Event] = {}
        self._undos: dict[str, list[Event]] = {}
        self._damaged: dict[str, Aside] = {}
        self._seqs: dict[str, int] = {}
        self._kept: list[State] = []
        self.take(events)

    @property
    def aside(self) -> list[Aside]:
        """The events that are damaged, too new or out of role."""
        refused = (Aside(self._by_id[id]["by"], why) for id, why in self.state.refused.items())
        return [*(self._damaged[key] for key in sorted(self._damaged)), *refused]

    def take(self, events: Iterable[Any]) -> None:
        """Fold events in. Those that the viewer may not see are dropped unread."""
        last = place(self.events[-1]) if self.events else None
        changed = [event for raw in events for event in self._admit(raw)]
        if not changed:
            return
        earliest = min(map(place, changed))
        # Every new event is at or after the earliest, so what stands before that is still sorted.
        start = bisect_left(self.events, earliest, key=place)
        self.events[start:] = sorted(self.events[start:], key=place)
        if last and earliest <= last:
            start = min(start // KEEP_EVERY, len(self._kept) - 1) * KEEP_EVERY
            self.state = self._kept[start // KEEP_EVERY]
            del self._kept[start // KEEP_EVERY :]
        for at in range(start, len(self.events)):
            if at % KEEP_EVERY == 0:
                self._kept.append(self.state.copy())
            self._apply(self.events[at])

    def add(
        self, kind: str, data: Mapping[str, Any], to: str = EVERYONE, part_of: str | None = None
    ) -> Event:
        """Make the viewer's next event and fold it in, or raise `InputError` and change nothing."""
        event: Event = {
            "v": VERSION,
            "id": self.new_id(),
            "by": self.viewer,
            "seq": self._seqs.get(to, 0) + 1,
            "clock": self.state.clock + 1,
            "to": to,
            "kind": kind,
            "data": dict(data),
        }
        if part_of:
            event["with"] = part_of
        self._play(self.state.copy(), checked(event))
        self.take([event])
        return event

    def drop(self, ids: Iterable[str]) -> None:
        """Forget events, as if they had never come."""
        if gone := set(ids):
            rest = Scene((each for each in self.events if each["id"] not in gone), self.viewer)
            rest._damaged |= self._damaged
            vars(self).update(vars(rest))

    def new_id(self) -> str:
        """An id for an event or a thing, which no other tab or device will make."""
        return f"{self.viewer}.{os.urandom(6).hex()}"

    def find(self, id: str) -> Event | None:
        return self._by_id.get(id)

    def is_undone(self, event: Event) -> bool:
        """A part of an act is undone with the earlier event that leads it."""
        acts = [event]
        leader = self._by_id.get(event["with"]) if "with" in event else None
        if leader and place(leader) < place(event) and leader["to"] in (EVERYONE, event["to"]):
            acts += [leader] * (leader["by"] == event["by"])
        return any(
            self._undoes(undo, act) and may_undo(undo["by"], event)
            for act in acts
            for undo in self._undos.get(act["id"], ())
        )

    def last_act(self) -> Event | None:
        """The viewer's latest act that Undo can take back."""
        for event in self.events[::-1]:
            is_own = event["by"] == self.viewer and "with" not in event
            if (
                is_own
                and event["kind"] != "setting"
                and may_undo(self.viewer, event)
                and event["id"] not in self.state.refused
                and not self.is_undone(event)
            ):
                return event
        return None

    @staticmethod
    def _undoes(undo: Event, event: Event) -> bool:
        return undo["to"] == event["to"] and may_undo(undo["by"], event)

    def _admit(self, raw: Any) -> list[Event]:
        """File an event, and give the events from which on the state may differ."""
        if type(raw) is dict and not is_for(self.viewer, raw.get("to", EVERYONE)):
            return []
        try:
            event = checked(raw)
        except InputError as problem:
            by = raw.get("by") if type(raw) is dict else None
            reason = problem.message if problem.code == "newer" else f"It is damaged: {problem}"
            self._damaged[_text(raw)] = Aside(by if type(by) is str else None, reason)
            return []
        changed = [event, *self._undos.get(event["id"], ())]
        if twin := self._by_id.get(event["id"]):
            if twin == event:
                return []
            kept, other = sorted((twin, event), key=_text)
            self._damaged[_text(other)] = Aside(event["by"], "Another event has the same id.")
            if kept is twin:
                return []
            changed.append(min(self.events, key=place))
            self.events.remove(twin)
            if twin["kind"] == "undo":
                self._undos[twin["data"]["of"]].remove(twin)
        self._by_id[event["id"]] = event
        self.events.append(event)
        if event["by"] == self.viewer:
            self._seqs[event["to"]] = max(event["seq"], self._seqs.get(event["to"], 0))
        if event["kind"] == "undo":
            self._undos.setdefault(event["data"]["of"], []).append(event)
            changed += filter(None, [self.find(event["data"]["of"])])
        return changed

    def _apply(self, event: Event) -> None:
        state = self.state
        try:
            leap = LONGEST_GM_LEAP if event["by"] == GM else LONGEST_LEAP
            if event["clock"] > state.public_clock + leap:
                raise InputError("clock", "range", "It is damaged: its clock is far ahead.")
            state.clock = event["clock"]
            if event["to"] == EVERYONE:
                state.public_clock = state.clock
            self._play(state, event)
        except InputError as problem:
            state.refused[event["id"]] = problem.message

    def _play(self, state: State, event: Event) -> None:
        if event["kind"] == "undo":
            target = self.find(event["data"]["of"])
            if target and not self._undoes(event, target):
                raise InputError("of", "role", "That is not theirs to undo.")
            return
        reason = objection(state, event)
        if (event["id"] in self._undos or "with" in event) and self.is_undone(event):
            if not reason and (trace := TRACES.get(event["kind"])):
                trace(state, event, event["data"])
        elif reason:
            raise InputError("by", "role", reason)
        else:
            EFFECTS[event["kind"]](state, event, event["data"])
