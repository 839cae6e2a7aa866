"""The feed, ready to show: who did what to whom, newest first."""

from typing import Literal, TypedDict

from pyengine.errors import InputError
from pyengine.features.scene import drafts
from pyengine.features.scene.cast import playing
from pyengine.features.scene.results import (
    Outcome,
    Proof,
    outcomes,
    proof_of,
    results_of,
    seal_links,
)
from pyengine.links.game import game_of
from pyengine.links.playing import Form
from pyengine.links.result import Result
from pyengine.scene import GM, Call, Line, Roll, State
from pyengine.scene.events import Called, Throw
from pyengine.scene.roles import holds
from pyengine.scene.state import Entry
from pyengine.words import listed

_PROOFS: dict[Proof, tuple[str, str]] = {
    "open": ("Open", "It has been begun, and its dice are still to come."),
    "witnessed": ("Witnessed", "Neither the roller nor {witness} could pick these dice."),
    "unwitnessed": ("Unwitnessed", "No other device took part in choosing these dice."),
    "reply unused": ("Reply unused", "It went ahead before the reply of {witness} came."),
    "unconfirmed": ("Unwitnessed", "The reply that it used has not come from {witness}."),
    "broken": ("Flagged", "Its reveal does not fit what was begun."),
}
_TWICE = "It was ended twice, in different ways. Both are shown."
_ALTERED = "It is not the roll that was made in secret."


class Offer(TypedDict):
    """A button's label, and what it leads to."""

    label: str
    value: str


class Mark(TypedDict):
    """How far a roll's dice can be trusted."""

    proof: Proof
    label: str
    words: str


class Row(TypedDict):
    """One throw. `seals` has its request, reply and reveal, and `follow_ups` a push or the like."""

    name: str
    colour: int | None
    notes: list[str]
    result: Result | None
    fault: str
    seals: list[Offer]
    follow_ups: list[Offer]


class FeedEntry(TypedDict):
    """`by` names the player who made it, unless that is the GM or says nothing new."""

    id: str
    kind: Literal["roll", "line", "call"]
    heading: str
    by: str
    secret: bool
    revealed: bool
    undone: bool
    open: bool
    mark: Mark | None
    rows: list[Row]
    may_undo: bool
    may_reveal: bool


class Answer(TypedDict):
    who: str
    name: str
    verdict: str | None
    tone: str
    may_roll: bool


class OpenCall(TypedDict):
    id: str
    heading: str
    answers: list[Answer]


def _name(state: State, actor: str) -> str:
    return "the GM" if actor == GM else state.names.get(actor, "a player")


def _mark(state: State, roll: Roll) -> Mark | None:
    proof = proof_of(roll)
    original = state.roll(roll.rolled.get("reveals", ""))
    if original and not original.open and results_of(original) != results_of(roll):
        return Mark(proof="broken", label="Flagged", words=_ALTERED)
    if proof == "plain":
        if not state.seats or all(each["source"] == "hand" for each in results_of(roll)):
            return None
        proof = "unwitnessed"
    label, words = _PROOFS[proof]
    words = words.format(witness=_name(state, roll.rolled.get("witness", "")))
    return Mark(proof=proof, label=label, words=_TWICE if roll.endings[1:] else words)


def _told(state: State, throw: Throw, result: Result) -> Result:
    """A win takes its colour from the party's point of view, whoever rolled."""
    told = playing(state, game_of(result["mode"], result["setup"])).told(result)
    winners = {"success": "who", "critical": "who", "rival": "whom"}.get(told["tone"] or "")
    first = (throw["who"] if winners == "who" else throw.get("whom", []))[:1]
    if not (winners and first) or (side := state.sides.get(first[0])) is None:
        return told
    if side == "opposition":
        return {**told, "tone": "rival"}
    return {**told, "tone": "success"} if winners == "whom" else told


def _row(state: State, outcome: Outcome, follow_ups: list[Offer]) -> Row:
    throw, result, seal, fault = outcome
    names = listed([state.names[who] for who in throw["who"] if who in state.names])
    member = state.cast.get(next(iter(throw["who"]), ""))
    return Row(
        name=names or (result and result["setup"]["who"]) or "",
        colour=member["colour"] if member else None,
        notes=throw.get("notes", []),
        result=result and _told(state, throw, result),
        fault=fault,
        seals=[
            Offer(label=label, value=link) for label, link in (seal_links(seal) if seal else ())
        ],
        follow_ups=follow_ups,
    )


def _rows(state: State, viewer: str, roll: Roll) -> list[Row]:
    offered = drafts.follow_ups(state, viewer, roll.id)
    rows = []
    for at, outcome in enumerate(outcomes(roll)):
        own = [key for key in offered if key.startswith(f"{roll.id} {at} ")]
        rows.append(_row(state, outcome, [Offer(label=offered[key][0], value=key) for key in own]))
    others = (outcome for ending in roll.endings[1:3] for outcome in outcomes(roll, ending))
    return [*rows, *(_row(state, outcome, []) for outcome in others)]


def _call_words(state: State, called: Called) -> str:
    """The skill, and its difficulty as the control for it reads."""
    form = Form(called["terms"])
    try:
        drafts.alone(state, next(iter(called["who"]), ""), called["skill"], form)
    except InputError:
        return called["skill"]
    terms = []
    for each in form.inputs:
        chosen = {choice["value"]: choice["label"] for choice in each["choices"]}
        if each["value"] and not each["minor"]:
            terms.append(chosen.get(each["value"], f"{each['title'].lower()} {each['value']}"))
    return ", ".join((called["skill"], *terms))


def entry_view(state: State, viewer: str, entry: Entry) -> FeedEntry:
    view = FeedEntry(
        id=entry.id,
        kind="line",
        heading="",
        by="" if entry.by == GM else _name(state, entry.by),
        secret=entry.secret,
        revealed=False,
        undone=entry.undone,
        open=False,
        mark=None,
        rows=[],
        may_undo=viewer == GM and not entry.undone,
        may_reveal=False,
    )
    if isinstance(entry, Line):
        view["heading"] = entry.text
    elif isinstance(entry, Call):
        names = listed([state.names.get(who, "someone") for who in entry.called["who"]])
        view["kind"] = "call"
        view["heading"] = f"The GM calls on {names} for {_call_words(state, entry.called)}"
    elif isinstance(entry, Roll):
        view["kind"], view["heading"] = "roll", entry.rolled["title"]
        rollers = {state.names.get(who) for each in entry.rolled["throws"] for who in each["who"]}
        view["by"] = "" if rollers == {view["by"]} else view["by"]
        view["open"], view["revealed"] = entry.open, "reveals" in entry.rolled
        view["mark"], view["rows"] = _mark(state, entry), _rows(state, viewer, entry)
        view["may_reveal"] = view["may_undo"] and entry.secret and not entry.open
    return view


def latest(state: State, viewer: str, count: int) -> list[FeedEntry]:
    """A secret roll gives way to its public copy, unless the two differ."""
    entries: list[FeedEntry] = []
    for entry in reversed(state.feed.values()):
        if len(entries) == count:
            break
        if not (isinstance(entry, Roll) and entry.secret and _is_copied(state, entry)):
            entries.append(entry_view(state, viewer, entry))
    return entries


def _is_copied(state: State, roll: Roll) -> bool:
    return any(results_of(each) == results_of(roll) for each in state.rolls_for("reveals", roll.id))


def open_calls(state: State, viewer: str) -> list[OpenCall]:
    """The calls that somebody has yet to answer."""
    calls = []
    for id, called in state.calls.items():
        rolls = state.rolls_for("call", id)
        answered = {
            who: roll for roll in rolls for each in roll.rolled["throws"] for who in each["who"]
        }
        asked = [who for who in called["who"] if who in state.cast]
        if all(who in answered for who in asked):
            continue
        answers = []
        for who in asked:
            results = results_of(answered[who]) if who in answered else []
            verdict = results[0]["verdict"] if results else "Rolling" if who in answered else None
            answers.append(
                Answer(
                    who=who,
                    name=state.names[who],
                    verdict=verdict,
                    tone=(results[0]["tone"] if results else None) or "plain",
                    may_roll=who not in answered and holds(state, viewer, who),
                )
            )
        calls.append(OpenCall(id=id, heading=_call_words(state, called), answers=answers))
    return calls
