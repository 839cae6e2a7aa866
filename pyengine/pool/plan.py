"""The task planner: which shift gives the best chance to complete before the deadline.

More time never lowers a chance, so the chances from each Progress rise in steps as time grows.
The planner walks from step to step, and stops early once more time no longer helps.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from operator import mul, sub

from pyengine import progress
from pyengine.errors import InputError
from pyengine.pool.task import Attempt, Pace, Task, progress_from

ALWAYS_STEPS, ALWAYS_GOAL = 3_600, 10
_LEVEL = 1e-12
_UNCHANGED = 1e-15
# Work is counted in products. A problem inside the promise above gets the larger allowance.
_QUICK_WORK, _PROMISED_WORK = 8_000_000, 400_000_000


@dataclass(frozen=True)
class Plan:
    """`shift` is the best next one, or None if no roll fits. `by_shift` has each one's chance."""

    chance: float
    shift: int | None
    without_shifts: float
    by_shift: dict[int, float]


def best_plan(task: Task, attempt: Attempt | None = None) -> Plan:
    """Plan from where `attempt` stands. Too large a problem raises the code too-large."""
    attempt = attempt or task.untouched
    left = task.time_left(attempt)
    if left is None:
        raise InputError("deadline", "missing", "deadline is missing; a plan needs one.")
    paces = [pace for pace in task.paces if task.fits(pace, attempt)]
    if attempt.state != "open" or not paces:
        chance = float(attempt.state == "complete")
        return Plan(chance, None, chance, {})
    by_shift = _chances(task, paces, left, attempt.progress)
    steady = _chances(task, [pace for pace in paces if not pace.shift], left, attempt.progress)
    best = max(by_shift.values())
    level = (shift for shift, chance in by_shift.items() if best - chance <= _LEVEL)
    shift = min(level, key=lambda shift: (abs(shift), -shift))
    return Plan(best, shift, steady.get(0, 0.0), by_shift)


def _chances(task: Task, paces: Sequence[Pace], left: int, start: int) -> dict[int, float]:
    """For each pace, the chance of taking it now and the best of `paces` ever after."""
    if not paces:
        return {}
    moves = [_moves(task, pace.rd) for pace in paces]
    promised = task.goal <= ALWAYS_GOAL and left // paces[0].seconds <= ALWAYS_STEPS
    allowance = _PROMISED_WORK if promised else _QUICK_WORK
    chances = dict.fromkeys((pace.shift for pace in paces), 0.0)
    best = [0.0] * task.goal
    coming: list[tuple[int, int, list[float]]] = []
    now, improved = 0, True
    while True:
        if improved:
            allowance -= len(paces) * (task.goal + 4) ** 2
            if allowance < 0:
                raise _too_large(promised)
            ahead = [*best, 1.0]
            for pace, rows in zip(paces, moves, strict=True):
                if now + pace.seconds <= left:
                    after = [sum(map(mul, row, ahead)) for row in rows]
                    heappush(coming, (now + pace.seconds, pace.shift, after))
            progress.report(now / left)
        if not coming:
            return chances
        now, better = coming[0][0], best
        while coming and coming[0][0] == now:
            _, shift, after = heappop(coming)
            chances[shift] = min(after[start], 1.0)
            better = list(map(max, better, after))
        improved = max(map(sub, better, best)) > _UNCHANGED
        if improved:
            best = better


def _moves(task: Task, rd: int) -> list[list[float]]:
    """From each Progress, the chance that one roll leads to each other; the last is the goal."""
    scores = task.at(rd).odds()
    rows = [[0] * (task.goal + 1) for _ in range(task.goal)]
    for at, row in enumerate(rows):
        for score, ways in scores.weights.items():
            if (after := at + progress_from(score)) >= 0:
                row[min(after, task.goal)] += ways
    return [[ways / scores.total for ways in row] for row in rows]


def _too_large(promised: bool) -> InputError:
    if promised:
        message = "The ladder's steps combine in too many ways to plan. Round them off."
        return InputError("ladder", "too-large", message)
    message = (
        f"The deadline is too far off to plan. The planner reaches {ALWAYS_STEPS:,} of the fastest "
        f"step at goal {ALWAYS_GOAL}: shorten the deadline, lower the goal or drop that step."
    )
    return InputError("deadline", "too-large", message)
