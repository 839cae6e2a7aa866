"""A scene in play: intents go in, and events and a ready view come out."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, Required, TypedDict

from pyengine.features.scene import drafts, rolling, staging
from pyengine.features.scene.acting import Act, Sealing
from pyengine.features.scene.view import View, view_of
from pyengine.scene import GM, Event, Scene
from pyengine.scene.things import Side

FEED_PAGE = 20

Verb = Literal[
    "setting", "bring", "add", "duplicate", "edit", "remove", "show", "hide",
    "condition", "counter", "count", "task", "turns", "end turns", "move", "next",
    "example", "seat", "unseat", "give", "pick", "begin", "work", "adjust", "roll",
    "reply", "finish", "call", "answer", "reveal", "paste", "say", "undo",
]  # fmt: skip

ACTS: dict[Verb, Callable[..., None]] = {
    "setting": staging.set_scene,
    "bring": staging.bring,
    "add": staging.add,
    "duplicate": staging.duplicate,
    "edit": staging.edit,
    "remove": staging.remove,
    "show": staging.show,
    "hide": staging.hide,
    "condition": staging.condition,
    "counter": staging.counter,
    "count": staging.count,
    "task": staging.task,
    "turns": staging.start_turns,
    "end turns": staging.end_turns,
    "move": staging.move,
    "next": staging.next_turn,
    "example": staging.example,
    "seat": staging.seat,
    "unseat": staging.unseat,
    "give": staging.give,
    "pick": rolling.pick,
    "begin": rolling.begin,
    "work": rolling.work,
    "adjust": rolling.adjust,
    "roll": rolling.roll,
    "reply": rolling.reply,
    "finish": rolling.finish,
    "call": rolling.call,
    "answer": rolling.answer,
    "reveal": rolling.reveal,
    "paste": rolling.paste,
    "say": rolling.say,
    "undo": rolling.undo,
}


class Intent(TypedDict, total=False):
    """What somebody wants done: one of `ACTS`, with the arguments of its function."""

    do: Required[Verb]
    of: str
    who: str
    by: int
    name: str
    title: str
    text: str
    skill: str
    game: str
    side: Side
    colour: int
    seat: str
    hidden: bool
    clock: bool
    secret: bool | str
    kind: drafts.Kind
    about: str
    adding: drafts.Adding
    terms: dict[str, str]
    dice: list[list[int]]
    links: list[str]
    characters: list[staging.SavedSheet]
    rules: dict[str, str]
    bands: dict[str, list[int]]


class Table:
    """One viewer's place at a scene, with the roll that they are putting together."""

    def __init__(self, viewer: str = GM, events: Iterable[Any] = ()) -> None:
        self.scene = Scene(events, viewer)
        self.draft = drafts.fresh()

    def take(self, events: Iterable[Any]) -> None:
        self.scene.take(events)

    def act(self, intent: Intent, sealing: Sealing | None = None) -> list[Event]:
        """Do it and give its events, or raise `InputError` and change nothing.

        With `sealing`, a roll is only begun: its witness's "reply" and a "finish" follow.
        """
        act = Act(self.scene, self._draft_in_step(), sealing)
        try:
            ACTS[intent["do"]](act, **{key: each for key, each in intent.items() if key != "do"})
        except BaseException:
            self.scene.drop(event["id"] for event in act.events)
            raise
        self.draft = act.draft
        return act.events

    def view(self, shown: int = FEED_PAGE) -> View:
        return view_of(self.scene, self._draft_in_step(), shown)

    def _draft_in_step(self) -> drafts.Draft:
        self.draft = drafts.in_step(self.scene.state, self.scene.viewer, self.draft)
        return self.draft
