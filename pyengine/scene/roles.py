"""Who may do what. The GM does everything but change a roll, and a seat plays its characters."""

from typing import Any

from pyengine.scene.events import EVERYONE, GM, Event, is_seat
from pyengine.scene.state import State
from pyengine.scene.things import SHELVES

_OF_A_SEAT = ("put", "remove", "count", "roll", "say")
_ALWAYS_PUBLIC = ("setting", "call", "seat", "unseat", "give")
_SUBJECTS = {"roll": "task", "remove": "of", "count": "of"}
_NOT_THEIRS = "A player rolls and changes only their own characters."
_GM_ALONE = "Only the GM can do that."
_OF_PLAY = ("setting", "put", "remove", "count", "order", "turn", "roll", "call", "say")


def holds(state: State, actor: str, character: object) -> bool:
    return actor == GM or (isinstance(character, str) and state.holders.get(character) == actor)


def may_undo(actor: str, event: Event) -> bool:
    """The GM undoes any act of play, and a player their own, but for a roll."""
    if event["kind"] not in _OF_PLAY:
        return False
    return actor == GM or (actor == event["by"] and event["kind"] != "roll")


def objection(state: State, event: Event) -> str | None:
    """Why an event is not its author's to make, as the scene stands."""
    by, to, kind, data = event["by"], event["to"], event["kind"], event["data"]
    if to != EVERYONE and kind in _ALWAYS_PUBLIC:
        return "That cannot be done in secret."
    if kind in ("reply", "finish"):
        return _to_step(state, event)
    if by == GM:
        return _to_audience(state, event)
    if by not in state.seats:
        return "Only someone with a seat can act."
    if kind not in _OF_A_SEAT or to not in (EVERYONE, by):
        return _GM_ALONE
    if to != EVERYONE and kind not in ("roll", "say"):
        return "Only the GM can hide things."
    if not _is_theirs(state, by, kind, data):
        return _NOT_THEIRS
    return _to_audience(state, event)


def _is_theirs(state: State, seat: str, kind: str, data: dict[str, Any]) -> bool:
    if kind == "put":
        return _may_put(state, seat, data)
    if kind in ("remove", "count"):
        thing = state.thing(data["of"])
        if thing is None or data["of"] in state.hidden:
            return data["of"] not in state.calls
        return holds(state, seat, thing.get("on", thing["id"]))
    if kind == "roll":
        rollers = (who for throw in data["throws"] for who in throw["who"])
        is_whole = "task" not in data or all(throw["who"] for throw in data["throws"])
        earlier = state.roll(data.get("follows", ""))
        return (
            is_whole
            and data.get("witness", GM) == GM
            and not data.keys() & {"order", "reveals"}
            and (earlier is None or earlier.by == seat)
            and all(holds(state, seat, who) for who in rollers)
        )
    return True


def _may_put(state: State, seat: str, data: dict[str, Any]) -> bool:
    """A seat's new things take ids that start with its own, so they can replace nobody else's."""

    def is_new(id: str) -> bool:
        return id.startswith(f"{seat}.") and id not in state.names and not state.thing(id)

    brought = set()
    for character in data.get("cast", ()):
        id, old = character["id"], state.cast.get(character["id"])
        if is_new(id) and character["side"] == "party":
            brought.add(id)
        elif not (old and holds(state, seat, id) and old["side"] == character["side"]):
            return False
    for thing in (*data.get("conditions", ()), *data.get("counters", ())):
        known = state.thing(thing["id"])
        if not (is_new(thing["id"]) or (known and holds(state, seat, known.get("on")))):
            return False
        if thing.get("on") not in brought and not holds(state, seat, thing.get("on")):
            return False
    return not data.get("tasks")


def _to_step(state: State, event: Event) -> str | None:
    """A reply is the named witness's to make, and an ending the roller's."""
    roll = state.roll(event["data"]["of"])
    if roll is None:
        return None
    maker = roll.rolled.get("witness") if event["kind"] == "reply" else roll.by
    if event["by"] != maker or event["to"] != roll.to or "witness" not in roll.rolled:
        return "Nobody can change another's roll."
    return None


def _to_audience(state: State, event: Event) -> str | None:
    """What is public changes only in public, so that everyone sees the same of it."""
    to, kind, data = event["to"], event["kind"], event["data"]
    if to == EVERYONE:
        return None
    if is_seat(to) and kind not in ("roll", "say"):
        return "That cannot be done for one player alone."
    if kind == "put":
        touched = [thing["id"] for shelf in SHELVES for thing in data.get(shelf, ())]
    else:
        touched = [data.get(_SUBJECTS[kind], "")] if kind in _SUBJECTS else []
    if any(id in state.calls or (state.thing(id) and id not in state.hidden) for id in touched):
        return "What everyone sees cannot be changed in secret."
    return None
