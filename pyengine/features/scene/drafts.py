"""The roll that is being put together, tap by tap, and the set-ups that it comes to."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypedDict

from pyengine.errors import InputError
from pyengine.features.saves.sheets import name_key
from pyengine.features.scene import cast
from pyengine.features.scene.results import outcomes, work_on
from pyengine.links.game import Game, game_of
from pyengine.links.mode import Values
from pyengine.links.playing import Form, Hand, Playing, SetUp, shortened
from pyengine.links.replay import read_game
from pyengine.links.result import Slot
from pyengine.scene import GM, State
from pyengine.scene.events import LINE_LENGTH
from pyengine.scene.roles import holds
from pyengine.scene.things import Character
from pyengine.words import listed

Kind = Literal["none", "skills", "task", "everyone", "order", "other", "follow"]
Adding = Literal["", "with", "against"]


class Pick(TypedDict):
    who: str
    skill: str


class Draft(TypedDict):
    """`about` is the task's id, the skill that all roll, the other game's link, or the id of the
    roll to follow up. `adding` says where the next tap goes. Once `rolled`, a draft stays, to be
    rolled again, until a tap starts another."""

    kind: Kind
    about: str
    ours: list[Pick]
    theirs: list[Pick]
    terms: dict[str, str]
    adding: Adding
    secret: bool
    rolled: bool


def fresh(old: Draft | None = None, kind: Kind = "none", about: str = "") -> Draft:
    terms = old["terms"] if old else {}
    return Draft(
        kind=kind,
        about=about,
        ours=[],
        theirs=[],
        terms={name: value for name, value in terms.items() if name.startswith("difficulty")},
        adding="",
        secret=False,
        rolled=False,
    )


def in_step(state: State, viewer: str, draft: Draft) -> Draft:
    """A draft is put away once someone or something in it has left the scene."""
    is_whole = all(pick["who"] in state.cast for pick in (*draft["ours"], *draft["theirs"]))
    is_own = all(holds(state, viewer, pick["who"]) for pick in draft["ours"])
    has_task = draft["kind"] != "task" or draft["about"] in state.tasks
    return draft if is_whole and is_own and has_task else fresh(draft)


def picked(state: State, viewer: str, draft: Draft, pick: Pick) -> Draft:
    """A tap on a skill. One of the other side is a rival, and one of the same side takes over."""
    member = cast.character(state, pick["who"])
    pick = Pick(who=pick["who"], skill=cast.hand_of(state, pick["who"], pick["skill"])[0].skill)
    if draft["kind"] not in ("skills", "task") or (draft["rolled"] and not draft["adding"]):
        draft = fresh(draft, "skills")
    ours, theirs, adding = draft["ours"], draft["theirs"], draft["adding"]
    in_ours, in_theirs = (
        any(each["who"] == pick["who"] for each in side) for side in (ours, theirs)
    )
    if in_ours or in_theirs:
        ours, theirs = _repicked(ours, pick), _repicked(theirs, pick)
        if not ours and draft["kind"] == "skills":
            return fresh(draft)
    elif ours and draft["kind"] == "skills" and _is_rival(state, viewer, draft, member):
        has_team = adding == "with" and cast.playing_for(state, member).has_teams
        theirs = [*theirs, pick] if has_team else [pick]
    elif not holds(state, viewer, pick["who"]):
        raise InputError("who", "role", "Tap one of your own character’s skills first.")
    else:
        ours = [*ours, pick] if adding == "with" else [pick]
    adding = "" if adding == "against" else adding
    return {**draft, "ours": ours, "theirs": theirs, "adding": adding, "rolled": False}


def _repicked(side: list[Pick], pick: Pick) -> list[Pick]:
    """A second tap on a skill lets go of it, and a tap on another of theirs swaps to that."""
    return [pick if each["who"] == pick["who"] else each for each in side if each != pick]


def _is_rival(state: State, viewer: str, draft: Draft, member: Character) -> bool:
    if draft["adding"] == "against" or not holds(state, viewer, member["id"]):
        return True
    return member["side"] != state.cast[draft["ours"][0]["who"]]["side"]


class Planned(NamedTuple):
    """One set-up of an act. It is `hidden` if anyone or anything in it is."""

    game: Game
    values: Values
    who: list[str]
    whom: list[str]
    notes: list[str]
    hidden: bool

    @property
    def link(self) -> str:
        return self.game.write(self.values)


@dataclass
class Plan:
    """With no `throws`, a `hint` says what is still to be tapped. `ties` go into the event."""

    title: str
    throws: list[Planned] = field(default_factory=list)
    hint: str = ""
    ties: Values = field(default_factory=dict)
    has_teams: bool = False
    slots: list[list[Slot]] = field(default_factory=list)


def plan(state: State, viewer: str, draft: Draft, form: Form) -> Plan:
    """What a draft would roll as the scene stands. It may raise `InputError`."""
    found = _PLANNERS[draft["kind"]](state, viewer, draft, form)
    found.title = shortened(found.title, LINE_LENGTH)
    found.slots = [throw.game.preview(throw.values)["slots"] for throw in found.throws]
    return found


def _hands(state: State, picks: list[Pick], named: bool) -> tuple[list[Hand], list[str]]:
    parts = [cast.hand_of(state, pick["who"], pick["skill"]) for pick in picks]
    notes = [f"{hand.name}: {note}" if named else note for hand, said in parts for note in said]
    return [hand for hand, _ in parts], notes


def _planned(
    state: State,
    rules: Playing,
    setup: SetUp,
    ours: list[Hand],
    theirs: list[Hand],
    notes: list[str],
) -> Planned:
    who, whom = ([hand.character["id"] for hand in side] for side in (ours, theirs))
    hidden = not state.hidden.isdisjoint((*who, *whom))
    return Planned(*setup, who, whom, [*notes, *rules.notes], hidden)


def _names(hands: list[Hand]) -> str:
    return listed([hand.name for hand in hands])


def _skills(hands: list[Hand]) -> str:
    return listed(list({name_key(hand.skill): hand.skill for hand in hands}.values()))


def _check_alike(hands: list[Hand]) -> None:
    for hand in hands[1:]:
        if not cast.plays_alike(hands[0].character, hand.character):
            message = f"{hands[0].name} and {hand.name} are characters of different games."
            raise InputError("who", "conflict", message)


def _nothing(state: State, viewer: str, draft: Draft, form: Form) -> Plan:
    return Plan("", hint="Tap a skill to roll it.")


def _by_skills(state: State, viewer: str, draft: Draft, form: Form) -> Plan:
    if not draft["ours"]:
        return _nothing(state, viewer, draft, form)
    named = len(draft["ours"]) + len(draft["theirs"]) > 1
    ours, notes = _hands(state, draft["ours"], named)
    theirs, their_notes = _hands(state, draft["theirs"], named)
    _check_alike([*ours, *theirs])
    rules = cast.playing_for(state, ours[0].character)
    title = f"{_names(ours)}: {_skills(ours)}"
    if theirs:
        setup = rules.against(ours, theirs, form)
        title += f" against {_names(theirs)}"
        if rules.has_contests:
            notes += their_notes
            title += f"’s {_skills(theirs)}" * (
                name_key(_skills(theirs)) != name_key(_skills(ours))
            )
    else:
        setup = rules.together(ours, form) if ours[1:] else rules.alone(ours[0], form)
    throw = _planned(state, rules, setup, ours, theirs, notes)
    return Plan(title, [throw], has_teams=rules.has_teams)


def _on_task(state: State, viewer: str, draft: Draft, form: Form) -> Plan:
    task = state.tasks[draft["about"]]
    rules, standing, _ = work_on(state, task)
    if not standing.is_open:
        return Plan(task["name"], hint=f"{standing.verdict}.")
    if not draft["ours"]:
        return Plan(
            task["name"], hint="Tap a skill of whoever takes the next roll.", has_teams=True
        )
    hands, notes = _hands(state, draft["ours"], len(draft["ours"]) > 1)
    is_hidden = task["id"] in state.hidden
    for hand in hands:
        if not can_work(state, hand.character, rules):
            message = f"{hand.name}’s game has no rule for a task."
            raise InputError("who", "conflict", message)
        if hand.character["id"] in state.hidden and not is_hidden:
            message = f"Everyone sees this task, so reveal {hand.name} first, or hide the task."
            raise InputError("who", "conflict", message)
    game, values = rules.work(standing, hands, form)
    throw = _planned(state, rules, (game, values | {"label": task["name"]}), hands, [], notes)
    title = f"{_names(hands)}: {task['name']} ({_skills(hands)})"
    return Plan(
        title, [throw._replace(hidden=is_hidden)], ties={"task": task["id"]}, has_teams=True
    )


def can_work(state: State, member: Character, rules: Playing) -> bool:
    return type(cast.playing_for(state, member)) is type(rules)


def rollers(state: State, kind: Kind) -> list[Character]:
    """The opposition stays out of a party roll, and rolls for its place in the order."""
    return [each for each in state.cast.values() if kind == "order" or each["side"] == "party"]


def alone(state: State, who: str, skill: str, form: Form) -> Planned:
    hands, notes = _hands(state, [Pick(who=who, skill=skill)], named=False)
    rules = cast.playing_for(state, hands[0].character)
    return _planned(state, rules, rules.alone(hands[0], form), hands, [], notes)


def _by_all(state: State, viewer: str, draft: Draft, form: Form) -> Plan:
    skill, is_order = draft["about"], draft["kind"] == "order"
    title = "Turn order" if is_order else "Everyone"
    if viewer != GM:
        raise InputError("who", "role", "Only the GM can roll for everyone.")
    if not skill:
        return Plan(title, hint="Which skill?")
    able = [each for each in rollers(state, draft["kind"]) if cast.can_roll(state, each, skill)]
    throws = [alone(state, each["id"], skill, form) for each in able]
    hint = "" if throws else f"Nobody here can roll {skill}."
    return Plan(f"{title}: {skill}", throws, hint, {"order": True} if is_order else {})


def _other_dice(state: State, viewer: str, draft: Draft, form: Form) -> Plan:
    game, values = read_game(draft["about"])
    if game.plan:
        raise InputError("about", "conflict", "That is a task: put it in the scene with Add.")
    rules = cast.playing(state, game, game.without_dice(values))
    game, values = rules.without_anyone(form)
    own = {id: each["name"] for id, each in state.cast.items() if holds(state, viewer, id)}
    usual = "" if viewer == GM else next(iter(own), "")
    who = form.choice("who", "Who rolls", {"": "No character"} | own, usual, minor=True)
    label = shortened(form.text("label", "What for", values["label"] or "", minor=True))
    values |= {"who": own.get(who), "label": label or None}
    title = ": ".join(filter(None, (own.get(who), label or game.title)))
    return Plan(title, [Planned(game, values, [who] if who else [], [], [], who in state.hidden)])


def follow_ups(state: State, viewer: str, id: str) -> dict[str, tuple[str, Planned]]:
    """What can still be made of a roll, such as a push: a label and a set-up, by key."""
    roll = state.roll(id)
    if not roll or roll.undone or viewer not in (GM, roll.by):
        return {}
    followed = [
        throw["who"] for each in state.rolls_for("follows", id) for throw in each.rolled["throws"]
    ]
    found = {}
    for at, (throw, result, *_) in enumerate(outcomes(roll)):
        if result and throw["who"] not in followed:
            game = game_of(result["mode"], result["setup"])
            for label, values in game.follow_ups(result):
                parts = throw["who"], throw.get("whom", []), throw.get("notes", []), roll.secret
                found[f"{id} {at} {label}"] = label, Planned(game, values, *parts)
    return found


def _following(state: State, viewer: str, draft: Draft, form: Form) -> Plan:
    id = draft["about"].partition(" ")[0]
    offered = follow_ups(state, viewer, id).get(draft["about"])
    if offered is None:
        return _nothing(state, viewer, draft, form)
    label, throw = offered
    names = listed([state.names.get(who, "") for who in throw.who])
    return Plan(f"{names or throw.game.title}: {label}", [throw], ties={"follows": id})


_PLANNERS = {
    "none": _nothing,
    "skills": _by_skills,
    "task": _on_task,
    "everyone": _by_all,
    "order": _by_all,
    "other": _other_dice,
    "follow": _following,
}
