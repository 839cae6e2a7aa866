"""Acts that set the stage: the cast, conditions, counters, tasks, turns and seats."""

import re
from collections import Counter as Tally
from collections.abc import Sequence
from typing import Any

from pyengine.errors import InputError
from pyengine.features.saves.sheets import (
    Sheet,
    game_for,
    games_with_sheets,
    name_key,
    rating_param,
)
from pyengine.features.scene import cast, typed
from pyengine.features.scene.acting import Act, in_parts
from pyengine.features.scene.results import work_on
from pyengine.links.game import game_of
from pyengine.links.params import read_number
from pyengine.links.playing import Form, Playing
from pyengine.links.result import Result
from pyengine.scene import State
from pyengine.scene.roles import holds
from pyengine.scene.things import (
    COLOURS,
    COUNT,
    NAME_LENGTH,
    SEGMENTS,
    Condition,
    Counter,
    Side,
    Skill,
    Task,
)
from pyengine.words import listed, quote

USUAL_SEGMENTS = 6


class SavedSheet(Sheet):
    id: str


def set_scene(
    act: Act,
    name: str | None = None,
    rules: dict[str, str] | None = None,
    bands: dict[str, list[int]] | None = None,
) -> None:
    old = act.state.setting
    if name is not None:
        name = typed.tidy("name", name, "Give the scene a name.", NAME_LENGTH)
    given = {"name": name, "rules": rules, "bands": bands}
    setting = {**old, **{key: value for key, value in given.items() if value is not None}}
    if setting != old:
        act.add("setting", setting)


def _colours(state: State, count: int) -> list[int]:
    """Those least in use."""
    used = Tally(each["colour"] for each in state.cast.values())
    colours = []
    for _ in range(count):
        colours.append(min(range(COLOURS.low, COLOURS.high + 1), key=used.__getitem__))
        used[colours[-1]] += 1
    return colours


def _names(state: State, *, with_hidden: bool) -> list[str]:
    """Someone in plain sight is not numbered past the hidden, which would give them away."""
    return [
        each["name"] for id, each in state.cast.items() if with_hidden or id not in state.hidden
    ]


def _put(act: Act, secret: bool, **things: Sequence[Any]) -> None:
    for shelf, listed_things in things.items():
        for part in in_parts(listed_things):
            act.add("put", {shelf: part}, secret=secret)


def bring(act: Act, characters: list[SavedSheet], side: Side = "party") -> None:
    """Add saved characters. One who is here already takes the saved sheet's skills."""
    state = act.state
    here = {
        each.get("saved"): each
        for each in state.cast.values()
        if holds(state, act.viewer, each["id"])
    }
    names, members = _names(state, with_hidden=False), []
    for sheet, colour in zip(characters, _colours(state, len(characters)), strict=True):
        game_for(sheet["game"], sheet.get("variant"))
        (name,) = typed.numbered(sheet["name"], 1, names)
        new = {"id": act.scene.new_id(), "name": name, "side": side, "colour": colour}
        old: Any = here.get(sheet["id"], new)
        names.append(old["name"])
        own = {
            key: value for key, value in sheet.items() if key in ("game", "variant", "attributes")
        }
        skills = [Skill(name=each["name"], rating=each["rating"]) for each in sheet["skills"]]
        members.append(
            {key: old[key] for key in new} | own | {"skills": skills, "saved": sheet["id"]}
        )
    for secret in (False, True):
        _put(act, secret, cast=[each for each in members if (each["id"] in state.hidden) == secret])


def _sheet(game: str, variant: dict[str, str] | None, skills: list[Skill]) -> dict[str, Any]:
    """Typed skills as a game takes them, its attributes apart."""
    found, rules = game_for(game, variant)
    attributes, rest = dict.fromkeys(rules.attributes, 0), []
    for skill in skills:
        name, rating = skill["name"], skill["rating"]
        if name_key(name) in attributes:
            attributes[name_key(name)] = rating_param(found).span.check("skills", rating, name)
        else:
            what = f"{name}, as a focus ability," if attributes else name
            rest.append(Skill(name=name, rating=rules.ratings.check("skills", rating, what)))
    sheet = {"game": game, "skills": rest, "variant": variant, "attributes": attributes}
    return {key: value for key, value in sheet.items() if value or key == "skills"}


def add(
    act: Act, text: str, side: Side = "opposition", game: str = "", hidden: bool = False
) -> None:
    """`game` is a game's name, or a character whose game it is. By default, the first one's."""
    state, group = act.state, typed.read_group(text)
    model = state.cast.get(game) if game else next(iter(state.cast.values()), None)
    if model:
        sheet = _sheet(model["game"], model.get("variant"), group.skills)
    else:
        sheet = _sheet(game or games_with_sheets()[0].name, None, group.skills)
    names = typed.numbered(group.name, group.size, _names(state, with_hidden=hidden))
    members = [
        {"id": act.scene.new_id(), "name": name, "side": side, "colour": colour, **sheet}
        for name, colour in zip(names, _colours(state, group.size), strict=True)
    ]
    _put(act, hidden, cast=members)


def duplicate(act: Act, who: str) -> None:
    """The copy has the same skills and counters, and no conditions."""
    state, id = act.state, act.scene.new_id()
    model = cast.character(state, who)
    (name,), (colour,) = (
        typed.numbered(model["name"], 1, _names(state, with_hidden=who in state.hidden)),
        _colours(state, 1),
    )
    copy = {key: value for key, value in model.items() if key != "saved"}
    counters = [
        {**each, "id": act.scene.new_id(), "on": id, "value": each.get("most", each["value"])}
        for each in state.counters_on(who)
    ]
    copy |= {"id": id, "name": name, "colour": colour}
    _put(act, who in state.hidden, cast=[copy], counters=counters)


def edit(act: Act, who: str, name: str, text: str, side: Side, colour: int) -> None:
    old = cast.character(act.state, who)
    name = typed.tidy("name", name, "Give the character a name.", NAME_LENGTH)
    new: dict[str, Any] = {**old, "name": name, "side": side, "colour": colour}
    # A saved sheet may have skills that one line cannot spell, so untouched text is not read.
    if text != cast.skills_text(old):
        new |= _sheet(old["game"], old.get("variant"), typed.read_skills(text))
    if new != old:
        _put(act, who in act.state.hidden, cast=[new])


def remove(act: Act, of: str) -> None:
    if of in act.state.calls or act.thing(of):
        act.add("remove", {"of": of}, secret=of in act.state.hidden)


def _nameless(state: State, result: Result) -> str:
    """A roll's link, without its names unless everyone sees each of them. Names change no dice."""
    values = result["setup"]
    if set(values.get("names") or [values["who"]]) <= set(_names(state, with_hidden=False)):
        return result["link"]
    return game_of(result["mode"], values).write(values | {"who": "Someone", "names": None})


def _with_belongings(state: State, id: str) -> dict[str, Sequence[Any]]:
    """A thing whole, so that an event can carry it to those who have never seen it."""
    if id in state.cast:
        conditions, counters = state.conditions_on(id), state.counters_on(id)
        return {"cast": [state.cast[id]], "conditions": conditions, "counters": counters}
    if task := state.tasks.get(id):
        past = [_nameless(state, each) for each in work_on(state, task).history]
        return {"tasks": [{**task, "past": past}]}
    if id not in state.counters or "on" in state.counters[id]:
        raise InputError("of", "conflict", "That is hidden or shown with its character.")
    return {"counters": [state.counters[id]]}


def show(act: Act, of: str) -> None:
    act.thing(of)
    if of in act.state.hidden:
        turns, turn, round = act.state.turns, act.state.turn, act.state.round
        things = _with_belongings(act.state, of)
        if member := act.state.cast.get(of):
            (name,) = typed.numbered(member["name"], 1, _names(act.state, with_hidden=False))
            things["cast"] = [{**member, "name": name}]
        _put(act, False, **things)
        if of in turns:
            set_order(act, turns)
        if of == turn:
            act.add("turn", {"who": of, "round": round})


def hide(act: Act, of: str) -> None:
    act.only_gm()
    act.thing(of)
    if of in act.state.holders:
        raise InputError("of", "conflict", "A player holds that character, so it cannot be hidden.")
    if of not in act.state.hidden:
        things, turn, round = _with_belongings(act.state, of), act.state.turn, act.state.round
        act.add("remove", {"of": of})
        _put(act, True, **things)
        if of == turn:
            act.add("turn", {"who": of, "round": round}, secret=True)


def condition(act: Act, who: str, text: str) -> None:
    member = cast.character(act.state, who)
    name, modifier, only = typed.read_condition(text)
    new = Condition(id=act.scene.new_id(), on=who, name=name, modifier=modifier)
    if only:
        skill = cast.find_skill(act.state, member, only)
        if skill is None:
            known = listed([each["name"] for each in cast.skills_of(act.state, member)], "or")
            message = f"{member['name']} has no skill {quote(only)}."
            raise InputError("text", "unknown", f"{message} Try {known}." if known else message)
        new["skill"] = skill["name"]
    _put(act, who in act.state.hidden, conditions=[new])


def counter(act: Act, text: str, who: str = "", clock: bool = False, hidden: bool = False) -> None:
    """A clock starts empty, so its one number is its size. A counter's is its value."""
    name, value, most = typed.read_counter(text)
    if clock and most is None:
        value, most = 0, USUAL_SEGMENTS if value is None else value
    new = Counter(id=act.scene.new_id(), name=name, value=value or 0)
    if most is not None:
        new["most"] = SEGMENTS.check("text", most, "A clock’s size") if clock else most
    if clock:
        new["clock"] = True
    if who:
        new["on"], hidden = cast.character(act.state, who)["id"], who in act.state.hidden
    _put(act, hidden, counters=[new])


def count(act: Act, of: str, by: int = 0, text: str | None = None) -> None:
    """By a step, or by an amount that was typed."""
    found = act.thing(of)
    by = (
        by
        if text is None
        else read_number("text", re.sub(r"(?<=[-+−]) ", "", text), COUNT, "The change")
    )
    if "most" not in found or 0 <= found["value"] + by <= found["most"]:
        act.add("count", {"of": of, "by": by}, secret=of in act.state.hidden)
    elif text is not None:
        raise InputError("by", "range", f"{found['name']} runs from 0 to {found['most']}.")


def task_rules(state: State) -> Playing:
    return next(
        rules for game in games_with_sheets() if (rules := cast.playing(state, game)).has_tasks
    )


def task(
    act: Act,
    name: str,
    skill: str = "",
    terms: dict[str, str] | None = None,
    side: Side = "party",
    hidden: bool = False,
) -> None:
    name = typed.tidy("name", name, "Give the task a name.", NAME_LENGTH)
    skill = typed.tidy("skill", skill, "Say which skill the task takes.", NAME_LENGTH)
    game, values = task_rules(act.state).new_task(Form(terms or {}))
    link = game.write(values)
    _put(
        act,
        hidden,
        tasks=[Task(id=act.scene.new_id(), name=name, side=side, skill=skill, link=link)],
    )


def set_order(act: Act, order: Sequence[str]) -> None:
    """Everyone learns the order of those that they can see."""
    seen = [id for id in order if id not in act.state.hidden]
    act.add("order", {"order": seen})
    if len(seen) < len(order):
        act.add("order", {"order": list(order)}, secret=True)


def start_turns(act: Act, order: Sequence[str] | None = None) -> None:
    """By default, the party and then the opposition."""
    by_side = sorted(act.state.cast.values(), key=lambda each: each["side"] != "party")
    order = order or [each["id"] for each in by_side]
    if not order:
        raise InputError("order", "empty", "Add someone to the scene first.")
    if act.state.order:
        act.add("order", {"order": []})
    set_order(act, order)
    _turn_to(act, order[0], 1)


def end_turns(act: Act) -> None:
    act.add("order", {"order": []})


def move(act: Act, who: str, by: int) -> None:
    order = act.state.turns
    if who in order and 0 <= (to := order.index(who) + by) < len(order):
        order.remove(who)
        set_order(act, [*order[:to], who, *order[to:]])


def _turn_to(act: Act, who: str, round: int) -> None:
    act.add("turn", {"who": who, "round": round}, secret=who in act.state.hidden)


def next_turn(act: Act, who: str = "") -> None:
    """Or straight to someone's turn, in the same round."""
    state, order = act.state, act.state.turns
    if not order:
        raise InputError("order", "empty", "There is no turn order yet.")
    if who:
        return _turn_to(act, cast.character(state, who)["id"], state.round or 1)
    laps, at = divmod(order.index(state.turn) + 1 if state.turn in order else 0, len(order))
    return _turn_to(act, order[at], (state.round or 1) + laps)


def example(act: Act) -> None:
    """A small heist, to try things on."""
    game = task_rules(act.state).game.name
    add(act, "Mara, Fight 3, Notice 2, Locks 4", "party", game)
    add(act, "Tobin, Fight 4, Notice 1, Sneak 2", "party", game)
    add(act, "three guards, Fight 2, Notice 1", "opposition", game)
    task(act, "Open the vault", "Locks")
    counter(act, "Alarm 4", clock=True)


def seat(act: Act, seat: str, name: str, who: str = "") -> None:
    act.add(
        "seat",
        {"seat": seat, "name": typed.tidy("name", name, "A seat needs a name.", NAME_LENGTH)},
    )
    if who:
        give(act, who, seat)


def unseat(act: Act, seat: str) -> None:
    act.add("unseat", {"seat": seat})


def give(act: Act, who: str, seat: str = "") -> None:
    member = cast.character(act.state, who)
    if who in act.state.hidden:
        raise InputError("who", "conflict", f"Reveal {member['name']} before a player takes them.")
    if seat and seat not in act.state.seats:
        raise InputError("seat", "gone", "Nobody has that seat.")
    act.add("give", {"who": who} | ({"seat": seat} if seat else {}))
