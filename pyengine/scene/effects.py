"""What each kind of event does to the state.

An event about something that is not there does nothing: the thing may have gone at the same
moment, or the event that brings it may still be on its way.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from pyengine.errors import InputError
from pyengine.scene.events import EVERYONE, GM, MOST_SEATS, Event
from pyengine.scene.state import Call, Line, Roll, State, Tie
from pyengine.scene.things import COUNT, MOST_CHARACTERS, MOST_THINGS, SEAT_SHARE, SEGMENTS

_TIES = get_args(Tie)

Data = Any
"""An event's data, which has been checked against its kind's type."""


def _setting(state: State, event: Event, data: Data) -> None:
    state.setting = data


def _put(state: State, event: Event, data: Data) -> None:
    shelves: dict[str, dict[str, Any]] = {
        "cast": state.cast,
        "conditions": state.conditions,
        "counters": state.counters,
        "tasks": state.tasks,
    }
    secret = event["to"] != EVERYONE
    for name, shelf in shelves.items():
        if name in data:
            _check_room(state, event, name, shelf)
    for name, shelf in shelves.items():
        for thing in data.get(name, ()):
            id, owner = thing["id"], name in ("conditions", "counters") and thing.get("on")
            if owner and owner not in state.cast:
                continue
            if id in state.hidden and not secret:
                # It joins the end of the public list, as it does for those who never saw it.
                shelf.pop(id, None)
                state.hidden.remove(id)
                state.rolls_on.pop(("task", id), None)
            elif secret:
                state.hidden.add(id)
            shelf[id] = thing
    _name_cast(state, event)


def _check_room(state: State, event: Event, name: str, shelf: dict[str, Any]) -> None:
    """The GM's public things, the hidden ones and each seat's own have room of their own, so that
    none of them decides whether another fits."""

    def room_of(id: str, is_hidden: bool) -> tuple[str, bool]:
        maker = id.partition(".")[0]
        return maker if maker != id and maker in state.names else GM, is_hidden

    things, by = event["data"][name], event["by"]
    most, what = (MOST_CHARACTERS, "characters") if name == "cast" else (MOST_THINGS, name)
    most, who = (most, "A scene takes") if by == GM else (most // SEAT_SHARE, "A player brings")
    if len(shelf) + len(things) > most:
        room = by, event["to"] != EVERYONE
        there = {id for id in shelf if room_of(id, id in state.hidden) == room}
        there |= {each["id"] for each in things if room_of(each["id"], room[1]) == room}
        if len(there) > most:
            raise InputError(name, "count", f"{who} up to {most} {what}.")
    for thing in things:
        if thing.get("clock") and name == "counters":
            SEGMENTS.check("most", thing.get("most"), "A clock's size")


def _name_cast(state: State, event: Event) -> None:
    """This outlasts an Undo, so that the rolls which a character made stay in the feed."""
    for character in event["data"].get("cast", ()):
        if event["by"] != GM and character["id"] not in state.names:
            state.holders[character["id"]] = event["by"]
        state.names[character["id"]] = character["name"]
        state.sides[character["id"]] = character["side"]


def _remove(state: State, event: Event, data: Data) -> None:
    id = data["of"]
    if id in state.hidden and event["to"] == EVERYONE:
        return
    if id == state.turn:
        turns = state.turns
        later = turns[turns.index(id) + 1 :]
        state.turn = next(iter(later or turns[:-1]), None)
        state.round += not later
    if id in state.tasks:
        state.rolls_on.pop(("task", id), None)
    gone = [id]
    if id in state.cast:
        gone += [each["id"] for each in (*state.conditions_on(id), *state.counters_on(id))]
    for each in gone:
        for shelf in (state.cast, state.conditions, state.counters, state.tasks, state.calls):
            shelf.pop(each, None)
        state.hidden.discard(each)


def _count(state: State, event: Event, data: Data) -> None:
    counter = state.counters.get(data["of"])
    if not counter or (data["of"] in state.hidden and event["to"] == EVERYONE):
        return
    # Two people may take the last point at the same moment.
    low, high = (0, counter["most"]) if "most" in counter else (COUNT.low, COUNT.high)
    value = max(low, min(high, counter["value"] + data["by"]))
    state.counters[data["of"]] = {**counter, "value": value}


def _order(state: State, event: Event, data: Data) -> None:
    state.order = tuple(data["order"])
    if not state.order:
        state.turn, state.round = None, 0


def _turn(state: State, event: Event, data: Data) -> None:
    if data["who"] in state.turns:
        state.turn, state.round = data["who"], data["round"]


def _roll(state: State, event: Event, data: Data, undone: bool = False) -> None:
    id, is_begun = event["id"], "witness" in data
    if not data["throws"] or any(("lock" in throw) != is_begun for throw in data["throws"]):
        raise InputError("throws", "format", "Its rolls are incomplete.")
    if data.get("witness") == event["by"]:
        raise InputError("witness", "conflict", "Nobody can witness their own roll.")
    state.feed[id] = Roll(id, event["by"], event["to"], undone, data, event.get("with"))
    if is_begun:
        state.begun += (id,)
    for key in _TIES:
        if key in data and not undone:
            state.rolls_on[key, data[key]] = (*state.rolls_on.get((key, data[key]), ()), id)


def _reply(state: State, event: Event, data: Data) -> None:
    if (roll := state.roll(data["of"])) and data["replies"] not in roll.replies:
        _check_one_each(roll, data["replies"])
        state.feed[roll.id] = replace(roll, replies=(*roll.replies, data["replies"]))


def _finish(state: State, event: Event, data: Data) -> None:
    if (roll := state.roll(data["of"])) and data not in roll.endings:
        for name in ("seeds",) if "seeds" in data else ("replies", "secrets"):
            _check_one_each(roll, data.get(name, ()))
        state.feed[roll.id] = replace(roll, endings=(*roll.endings, data))
        state.begun = tuple(id for id in state.begun if id != roll.id)


def _check_one_each(roll: Roll, parts: list[str]) -> None:
    if len(parts) != len(roll.rolled["throws"]):
        raise InputError("data", "count", "It does not fit the roll that it belongs to.")


def _call(state: State, event: Event, data: Data, undone: bool = False) -> None:
    state.feed[event["id"]] = Call(event["id"], event["by"], event["to"], undone, data)
    if not undone:
        state.calls[event["id"]] = data


def _say(state: State, event: Event, data: Data, undone: bool = False) -> None:
    state.feed[event["id"]] = Line(event["id"], event["by"], event["to"], undone, data["text"])


def _seat(state: State, event: Event, data: Data) -> None:
    if data["seat"] not in state.seats and len(state.seats) >= MOST_SEATS:
        raise InputError("seat", "count", f"A scene has up to {MOST_SEATS} seats.")
    state.seats[data["seat"]] = state.names[data["seat"]] = data["name"]


def _unseat(state: State, event: Event, data: Data) -> None:
    state.seats.pop(data["seat"], None)
    state.holders = {who: seat for who, seat in state.holders.items() if seat != data["seat"]}


def _give(state: State, event: Event, data: Data) -> None:
    if "seat" in data:
        state.holders[data["who"]] = data["seat"]
    else:
        state.holders.pop(data["who"], None)


EFFECTS: dict[str, Callable[[State, Event, Data], None]] = {
    "setting": _setting,
    "put": _put,
    "remove": _remove,
    "count": _count,
    "order": _order,
    "turn": _turn,
    "roll": _roll,
    "reply": _reply,
    "finish": _finish,
    "call": _call,
    "say": _say,
    "seat": _seat,
    "unseat": _unseat,
    "give": _give,
}
"""An Undo works on the past, so the fold sees to that."""

TRACES: dict[str, Callable[[State, Event, Data], None]] = {
    "put": lambda state, event, _: _name_cast(state, event),
    "roll": partial(_roll, undone=True),
    "call": partial(_call, undone=True),
    "say": partial(_say, undone=True),
}
"""What is left of an event that has been undone."""
