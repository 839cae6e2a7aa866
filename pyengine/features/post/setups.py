"""A set-up whose seed comes from elsewhere: from a batch, a GM's request or a seal.

Whoever holds such a seed can look ahead, so no choice may be left to make after it is known.
There are no real dice, the best number of sixes is set aside, and a task's `shifts` is a plan.
"""

from bisect import bisect_left
from dataclasses import dataclass

from pyengine.errors import InputError
from pyengine.features.pool import task
from pyengine.features.pool.task_words import pace_name
from pyengine.limits import Span
from pyengine.links import replay as links
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json
from pyengine.links.registry import GAMES
from pyengine.pool.task import Task
from pyengine.words import duration, listed

OF_THE_THROW = ("seed", "dice", "aside")
ROLLABLE = (*GAMES, "batch")
MOST_PLANNED = 100


@dataclass(frozen=True)
class SetUp:
    """A game and its values, with nothing of any one throw."""

    mode: Mode
    values: Values

    @classmethod
    def of(cls, mode: Mode, values: Values) -> "SetUp":
        """Take the mode's own values from `values`, which may hold others."""
        return cls(
            mode,
            {
                param.name: None if param.name in OF_THE_THROW else values.get(param.name)
                for param in mode.params
            },
        )

    @classmethod
    def after(cls, link: str, shifts: list[int] | None = None) -> "SetUp":
        """The next roll on a dice screen: the same again, or the rest of an open task."""
        mode, values = links.read(link)
        if mode.name not in ROLLABLE:
            message = f"The link's mode is {mode.name}; here it takes {listed(ROLLABLE, 'or')}."
            raise InputError("mode", "no-dice", message)
        if mode.name == "task":
            onward = mode.resolve(values)["tracker"]["onward"]
            values = values | (onward or {}) | {"shifts": shifts}
        return cls.of(mode, values)

    @property
    def link(self) -> str:
        return self.mode.write(self.values)

    @property
    def unplanned(self) -> Values:
        return self.values | {"shifts": None} if self.mode.name == "task" else self.values

    def preview(self) -> Json:
        """The result before any dice. Whatever passes here can be thrown with any seed."""
        found = self._resolve(self.unplanned)
        if self.mode.name == "task":
            _plan(self._task, self.values["shifts"])
            found["setting"] += _plan_words(self.values["shifts"])
        return found

    def throw(self, seed: str) -> Json:
        """The result, whose link is an ordinary one of the game."""
        values = self.values | {"seed": seed}
        if self.mode.name == "task":
            values["shifts"] = _until_the_end(self._task, seed, self.values["shifts"])
        return self._resolve(values)

    @property
    def _task(self) -> Task:
        return task.set_up(self.unplanned)[0]

    def _resolve(self, values: Values) -> Json:
        answer = self.mode.resolve(values)
        return {"link": self.mode.write(values), "mode": self.mode.name, **answer}


def setting(result: Json) -> str:
    """The set-up and any house rules, as one phrase."""
    return "; house rule: ".join((result["setting"], *result["house_rules"]))


def terms(result: Json) -> str:
    return f"{result['title']}, {setting(result)}"


def _plan(work: Task, shifts: list[int] | None) -> list[int]:
    """The rolls to make if the task lasts: those planned, or steady ones while time is left."""
    seconds = {pace.shift: pace.seconds for pace in work.paces}
    if not shifts:
        fit = MOST_PLANNED if work.deadline is None else work.deadline // work.step
        shifts = [0] * max(1, min(MOST_PLANNED, fit))
    if len(shifts) > MOST_PLANNED:
        message = f"shifts takes a plan of up to {MOST_PLANNED} rolls here, not {len(shifts):,}."
        raise InputError("shifts", "count", message)
    for shift in shifts:
        Span(min(seconds), max(seconds)).check("shifts", shift, "each of shifts, in this task,")
    needed = sum(seconds[shift] for shift in shifts)
    if work.deadline is not None and needed > work.deadline:
        message = f"shifts plans {duration(needed)} of rolls, which ends after the deadline."
        raise InputError("shifts", "deadline", message)
    return shifts


def _plan_words(shifts: list[int] | None) -> str:
    if not shifts:
        return ", going steady to the end"
    paces = listed([pace_name(shift).lower() for shift in shifts])
    return f", for the next {'roll' if len(shifts) == 1 else 'rolls'}: {paces}"


def _until_the_end(work: Task, seed: str, shifts: list[int] | None) -> list[int]:
    plan = _plan(work, shifts)

    def overruns(count: int) -> bool:
        try:
            work.roll(seed, plan[:count])
        except InputError:
            return True
        return False

    if not overruns(len(plan)):
        return plan
    return plan[: bisect_left(range(len(plan)), True, key=overruns) - 1]
