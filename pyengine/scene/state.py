"""Where a scene stands. Its parts are replaced and never changed, so a copy is shallow."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pyengine.scene.events import EVERYONE, Called, Ending, Rolled, Setting
from pyengine.scene.things import Character, Condition, Counter, Side, Task

Tie = Literal["task", "call", "follows", "reveals"]


@dataclass(frozen=True)
class Entry:
    """One item of the feed. Its id is that of the event that made it."""

    id: str
    by: str
    to: str
    undone: bool

    @property
    def secret(self) -> bool:
        return self.to != EVERYONE


@dataclass(frozen=True)
class Line(Entry):
    text: str


@dataclass(frozen=True)
class Call(Entry):
    called: Called


@dataclass(frozen=True)
class Roll(Entry):
    """A begun roll gathers its witness's `replies` and its roller's `endings`: one, if honest."""

    rolled: Rolled
    part_of: str | None = None
    replies: tuple[list[str], ...] = ()
    endings: tuple[Ending, ...] = ()

    @property
    def open(self) -> bool:
        return "witness" in self.rolled and not self.endings


@dataclass
class State:
    """Things and entries are by id, in the order in which they came.

    - `hidden`: the things that only the GM sees;
    - `holders`: the seat that holds each character, and `seats` the name of each seat;
    - `names`: the name of everyone who has been in the cast or in a seat, and `sides` their side;
    - `calls`: those that the GM has not withdrawn;
    - `rolls_on`: the rolls that count for a task or a call, or that follow or reveal another;
    - `begun`: the rolls that are still open;
    - `refused`: why each event that was set aside was.
    """

    setting: Setting = field(default_factory=lambda: Setting(name="", rules={}, bands={}))
    cast: dict[str, Character] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)
    counters: dict[str, Counter] = field(default_factory=dict)
    tasks: dict[str, Task] = field(default_factory=dict)
    hidden: set[str] = field(default_factory=set)
    order: tuple[str, ...] = ()
    turn: str | None = None
    round: int = 0
    seats: dict[str, str] = field(default_factory=dict)
    holders: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    sides: dict[str, Side] = field(default_factory=dict)
    feed: dict[str, Entry] = field(default_factory=dict)
    calls: dict[str, Called] = field(default_factory=dict)
    rolls_on: dict[tuple[Tie, str], tuple[str, ...]] = field(default_factory=dict)
    begun: tuple[str, ...] = ()
    refused: dict[str, str] = field(default_factory=dict)
    clock: int = 0
    public_clock: int = 0

    def copy(self) -> Self:
        return replace(self, **{name: copy(part) for name, part in vars(self).items()})

    def thing(self, id: str) -> Character | Condition | Counter | Task | None:
        return (
            self.cast.get(id)
            or self.conditions.get(id)
            or self.counters.get(id)
            or self.tasks.get(id)
        )

    def roll(self, id: str) -> Roll | None:
        entry = self.feed.get(id)
        return entry if isinstance(entry, Roll) else None

    def rolls_for(self, tie: Tie, id: str) -> list[Roll]:
        """Those that have not been undone."""
        return [roll for each in self.rolls_on.get((tie, id), ()) if (roll := self.roll(each))]

    def conditions_on(self, character: str) -> list[Condition]:
        return [each for each in self.conditions.values() if each["on"] == character]

    def counters_on(self, character: str | None) -> list[Counter]:
        """With None, those that stand on the table."""
        return [each for each in self.counters.values() if each.get("on") == character]

    @property
    def turns(self) -> list[str]:
        """The order of turns, with anyone who has joined since it was set at its end."""
        listed = dict.fromkeys((*self.order, *self.cast)) if self.order else {}
        return [id for id in listed if id in self.cast]
