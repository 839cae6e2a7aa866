"""A scene as one viewer's screen shows it, with only the acts that they may make."""

from collections import Counter as Tally
from typing import TypedDict

from pyengine.errors import InputError
from pyengine.features.saves.sheets import name_key
from pyengine.features.scene import cast, drafts, feed
from pyengine.features.scene.drafts import Draft, Plan
from pyengine.features.scene.feed import FeedEntry, OpenCall
from pyengine.features.scene.results import work_on
from pyengine.features.scene.rolling import may_be_secret, may_call
from pyengine.links.playing import Form, Input
from pyengine.links.result import Slot
from pyengine.scene import GM, Event, Scene, State
from pyengine.scene.roles import holds
from pyengine.scene.things import SHELVES, Character, Counter, Side, Task
from pyengine.words import counted, listed, plus, signed

USUAL_CONDITIONS = ("Wounded −1", "Helped +1")
MOST_SUGGESTED = 8
MOST_NOTES = 5
_LOOK_BACK = 400
_MAIN_INPUTS = 2
_ADDING = {"": "", "with": "Tap a skill of each who joins in.", "against": "Tap the rival’s skill."}
_UNDONE = {
    "remove": "the removal",
    "count": "the count",
    "order": "the turn order",
    "turn": "the turn",
    "call": "the call",
    "say": "the line",
}


class SkillView(TypedDict):
    name: str
    rating: str
    picked: bool


class ConditionView(TypedDict):
    id: str
    words: str
    hinders: bool


class CounterView(TypedDict):
    id: str
    name: str
    value: int
    most: int | None
    clock: bool
    hidden: bool


class Card(TypedDict):
    """`text` has the skills as they are typed, and `player` the seat's name if it is another."""

    id: str
    name: str
    side: Side
    colour: int
    hidden: bool
    saved: str | None
    seat: str
    player: str
    skills: list[SkillView]
    text: str
    conditions: list[ConditionView]
    counters: list[CounterView]
    has_turn: bool
    may_change: bool


class Candidate(TypedDict):
    """Someone who could take a task's next roll, or stand against a roll, with that skill."""

    who: str
    skill: str
    name: str
    colour: int
    rating: str
    picked: bool


class TaskView(TypedDict):
    id: str
    name: str
    skill: str
    hidden: bool
    progress: int
    goal: int
    verdict: str
    tone: str
    time: str
    open: bool
    history: list[str]
    workers: list[Candidate]


class SetUpView(TypedDict):
    """One throw before its dice, for entering real ones."""

    name: str
    link: str
    slots: list[Slot]


class Dock(TypedDict):
    """The roll that is being put together. `odds` is the link whose chances to show, and `secrecy`
    is what this viewer calls a roll that the others do not see."""

    draft: Draft
    title: str
    hint: str
    problem: str
    notes: list[str]
    inputs: list[Input]
    skills: list[str]
    rivals: list[Candidate]
    throws: list[SetUpView]
    odds: str | None
    secret: bool
    secrecy: str
    may_team: bool
    may_oppose: bool
    may_hide: bool
    may_call: bool


class SeatView(TypedDict):
    id: str
    name: str


class Duty(TypedDict):
    """A begun roll that waits for this viewer."""

    id: str
    salt: str
    replied: bool


class View(TypedDict):
    """`undo` says what Undo would take back, and `aside` why events were left out."""

    name: str
    is_gm: bool
    is_seated: bool
    cast: list[Card]
    tasks: list[TaskView]
    counters: list[CounterView]
    order: list[str]
    round: int
    dock: Dock
    calls: list[OpenCall]
    feed: list[FeedEntry]
    has_earlier: bool
    suggested: list[str]
    undo: str | None
    seats: list[SeatView]
    to_witness: list[Duty]
    to_finish: list[Duty]
    aside: list[str]


def _counters(state: State, on: str | None) -> list[CounterView]:
    return [_counter(state, each) for each in state.counters_on(on)]


def _counter(state: State, counter: Counter) -> CounterView:
    return CounterView(
        id=counter["id"],
        name=counter["name"],
        value=counter["value"],
        most=counter.get("most"),
        clock=counter.get("clock", False),
        hidden=counter["id"] in state.hidden,
    )


def _card(state: State, viewer: str, member: Character, picks: list[drafts.Pick]) -> Card:
    id, seat = member["id"], state.holders.get(member["id"], "")
    player = state.seats.get(seat, "")
    skills = [
        SkillView(
            name=skill["name"],
            rating=signed(skill["rating"]),
            picked={"who": id, "skill": skill["name"]} in picks,
        )
        for skill in cast.skills_of(state, member)
    ]
    conditions = [
        ConditionView(id=each["id"], words=cast.condition_words(each), hinders=each["modifier"] < 0)
        for each in state.conditions_on(id)
    ]
    return Card(
        id=id,
        name=member["name"],
        side=member["side"],
        colour=member["colour"],
        hidden=id in state.hidden,
        saved=member.get("saved"),
        seat=seat,
        player="" if player == member["name"] else player,
        skills=skills,
        text=cast.skills_text(member),
        conditions=conditions,
        counters=_counters(state, id),
        has_turn=state.turn == id,
        may_change=holds(state, viewer, id),
    )


def _picks(draft: Draft) -> list[drafts.Pick]:
    return [] if draft["rolled"] and not draft["adding"] else [*draft["ours"], *draft["theirs"]]


def _candidate(state: State, card: Card, skill: str, picks: list[drafts.Pick]) -> Candidate:
    hand, _ = cast.hand_of(state, card["id"], skill)
    return Candidate(
        who=card["id"],
        skill=hand.skill,
        name=card["name"],
        colour=card["colour"],
        rating=signed(hand.rating),
        picked={"who": card["id"], "skill": hand.skill} in picks,
    )


def _rivals(state: State, draft: Draft, cards: list[Card]) -> list[Candidate]:
    """The other side, with the same skill, so that a blow needs no search for their cards."""
    if draft["kind"] != "skills" or not draft["ours"] or draft["rolled"]:
        return []
    first, skill = state.cast[draft["ours"][0]["who"]], draft["ours"][0]["skill"]
    return [
        _candidate(state, card, skill, draft["theirs"])
        for card in cards
        if card["side"] != first["side"] and cast.plays_alike(first, state.cast[card["id"]])
    ]


def _task(state: State, task: Task, draft: Draft, cards: list[Card]) -> TaskView:
    rules, standing, history = work_on(state, task)
    is_drafted = (draft["kind"], draft["about"]) == ("task", task["id"])
    workers = [
        _candidate(state, card, task["skill"], _picks(draft) if is_drafted else [])
        for card in cards
        if standing.is_open
        and card["may_change"]
        and card["side"] == task["side"]
        and (task["id"] in state.hidden or not card["hidden"])
        and drafts.can_work(state, state.cast[card["id"]], rules)
    ]
    return TaskView(
        id=task["id"],
        name=task["name"],
        skill=task["skill"],
        hidden=task["id"] in state.hidden,
        progress=standing.progress,
        goal=standing.goal,
        verdict=standing.verdict,
        tone=standing.tone,
        time=standing.time,
        open=standing.is_open,
        history=[f"{each['setup']['who']} {plus(rules.progress_of(each))}" for each in history],
        workers=workers,
    )


def _shared_skills(state: State, draft: Draft, cards: list[Card]) -> list[str]:
    """The skills that a group could roll, those that most of them have first."""
    if draft["kind"] not in ("everyone", "order"):
        return []
    group = {each["id"] for each in drafts.rollers(state, draft["kind"])}
    names = [skill["name"] for card in cards if card["id"] in group for skill in card["skills"]]
    spellings = {name_key(name): name for name in reversed(names)}
    return [spellings[key] for key, _ in Tally(map(name_key, names)).most_common()]


def _dock(state: State, viewer: str, draft: Draft, cards: list[Card]) -> Dock:
    form, problem = Form(draft["terms"]), ""
    try:
        plan = drafts.plan(state, viewer, draft, form)
    except InputError as refusal:
        plan, problem = Plan(""), refusal.as_json().get("plain", refusal.message)
    main = [each for each in form.inputs if not each["minor"]]
    for each in main[_MAIN_INPUTS if plan.throws[1:] else len(main) :]:
        each["minor"] = True
    one = plan.throws[0] if len(plan.throws) == 1 else None
    throws = [
        SetUpView(
            name=listed([state.names[who] for who in throw.who]), link=throw.link, slots=slots
        )
        for throw, slots in zip(plan.throws, plan.slots, strict=True)
    ]
    hidden = bool(plan.throws) and all(throw.hidden for throw in plan.throws)
    return Dock(
        draft=draft,
        title=plan.title,
        hint=plan.hint or _ADDING[draft["adding"]],
        problem=problem,
        notes=one.notes if one else [],
        inputs=form.inputs,
        skills=_shared_skills(state, draft, cards),
        rivals=_rivals(state, draft, cards) if plan.throws else [],
        throws=throws,
        odds=one and one.game.write(one.values | {one.game.plan or "seed": None}),
        secret=hidden or (draft["secret"] and may_be_secret(plan)),
        secrecy="Secret" if viewer == GM else "GM only",
        may_team=plan.has_teams,
        may_oppose=draft["kind"] == "skills" and bool(plan.throws),
        may_hide=bool(plan.throws) and may_be_secret(plan) and not hidden,
        may_call=viewer == GM and bool(state.seats) and may_call(draft, plan),
    )


def _suggested(scene: Scene) -> list[str]:
    """The usual conditions, and those of late."""
    puts = (event["data"] for event in scene.events[-_LOOK_BACK:] if event["kind"] == "put")
    used = [cast.condition_words(each) for data in puts for each in data.get("conditions", ())]
    return list(dict.fromkeys((*USUAL_CONDITIONS, *reversed(used))))[:MOST_SUGGESTED]


def _undo_words(event: Event | None) -> str | None:
    if event is None:
        return None
    data = event["data"]
    if event["kind"] == "put":
        return listed([thing["name"] for shelf in SHELVES for thing in data.get(shelf, ())][:3])
    return _UNDONE.get(event["kind"]) or data["title"]


def _duties(state: State, viewer: str) -> tuple[list[Duty], list[Duty]]:
    begun = [roll for id in state.begun if (roll := state.roll(id))]
    duties = [
        Duty(id=roll.id, salt=roll.rolled.get("salt", ""), replied=bool(roll.replies))
        for roll in begun
    ]
    pairs = list(zip(begun, duties, strict=True))
    return (
        [duty for roll, duty in pairs if roll.rolled["witness"] == viewer and not roll.replies],
        [duty for roll, duty in pairs if roll.by == viewer],
    )


def _aside(scene: Scene, unreadable: list[str]) -> list[str]:
    notes = []
    for (by, reason), count in Tally(scene.aside).most_common(MOST_NOTES):
        name = scene.state.names.get(by or "")
        acts = counted(count, "act") + (f" by {name}" if name else "")
        notes.append(f"{acts} {'was' if count == 1 else 'were'} set aside. {reason}")
    return [*notes, *unreadable]


def view_of(scene: Scene, draft: Draft, shown: int) -> View:
    """With the latest `shown` entries of the feed."""
    state, viewer = scene.state, scene.viewer
    cards, tasks, unreadable = [], [], []
    # A character or a task may name a game that this release cannot read.
    for member in state.cast.values():
        try:
            cards.append(_card(state, viewer, member, _picks(draft)))
        except InputError as problem:
            unreadable.append(f"{member['name']} was set aside. {problem}")
    for task in state.tasks.values():
        try:
            tasks.append(_task(state, task, draft, cards))
        except InputError as problem:
            unreadable.append(f"{task['name']} was set aside. {problem}")
    entries = feed.latest(state, viewer, shown)
    to_witness, to_finish = _duties(state, viewer)
    cards.sort(key=lambda card: card["seat"] != viewer)
    drawn = {card["id"] for card in cards}
    return View(
        name=state.setting["name"],
        is_gm=viewer == GM,
        is_seated=viewer == GM or viewer in state.seats,
        cast=cards,
        tasks=tasks,
        counters=_counters(state, None),
        order=[id for id in state.turns if id in drawn],
        round=state.round,
        dock=_dock(state, viewer, draft, cards),
        calls=feed.open_calls(state, viewer),
        feed=entries,
        has_earlier=len(entries) == shown < len(state.feed),
        suggested=_suggested(scene),
        undo=_undo_words(scene.last_act()),
        seats=[SeatView(id=id, name=name) for id, name in state.seats.items()],
        to_witness=to_witness,
        to_finish=to_finish,
        aside=_aside(scene, unreadable),
    )
