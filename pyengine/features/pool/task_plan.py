"""A task whose seed comes from elsewhere. Whoever holds that seed can look ahead, so the paces
are fixed before it is known: `shifts` is then a plan, which the task may end before."""

from bisect import bisect_left

from pyengine.errors import InputError
from pyengine.features.pool.task_words import pace_name
from pyengine.limits import Span
from pyengine.pool.task import Task
from pyengine.words import duration, listed

MOST_PLANNED = 100


def checked(work: Task, shifts: list[int] | None) -> list[int]:
    """The rolls to make if the task lasts: those planned, or steady ones while time is left."""
    seconds = {pace.shift: pace.seconds for pace in work.paces}
    if not shifts:
        fit = MOST_PLANNED if work.deadline is None else work.deadline // work.step
        shifts = [0] * max(1, min(MOST_PLANNED, fit))
    if len(shifts) > MOST_PLANNED:
        message = f"A plan of shifts takes up to {MOST_PLANNED} rolls, not {len(shifts):,}."
        raise InputError("shifts", "count", message)
    for shift in shifts:
        Span(min(seconds), max(seconds)).check("shifts", shift, "In this task, each of the shifts")
    needed = sum(seconds[shift] for shift in shifts)
    if work.deadline is not None and needed > work.deadline:
        message = (
            f"The planned shifts take {duration(needed)}, so they would end after the deadline."
        )
        raise InputError("shifts", "deadline", message)
    return shifts


def in_words(shifts: list[int] | None) -> str:
    if not shifts:
        return ", going steady to the end"
    paces = listed([pace_name(shift).lower() for shift in shifts])
    return f", for the next {'roll' if len(shifts) == 1 else 'rolls'}: {paces}"


def until_the_end(work: Task, seed: str, plan: list[int]) -> list[int]:
    """The part of a checked plan that is rolled before the task ends."""

    def overruns(count: int) -> bool:
        try:
            work.roll(seed, plan[:count])
        except InputError:
            return True
        return False

    return plan[: bisect_left(range(len(plan) + 1), True, key=overruns) - 1]
