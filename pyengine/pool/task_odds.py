"""The exact chance to complete a task, and the rolls it takes, going on without shifts."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from pyengine import progress
from pyengine.errors import InputError
from pyengine.pool.basic import Basic
from pyengine.pool.rules import dice_thrown
from pyengine.pool.task import Attempt, Task, progress_from

# The work grows as goal cubed, times the square of the numbers' length (goal times dice).
_MOST_WORK = 50**5 * 100**2


@dataclass(frozen=True)
class TaskOdds:
    """`rolls` is the expected number of further rolls, or None if the task can never end."""

    complete: Fraction
    rolls: Fraction | None


def task_odds(task: Task, attempt: Attempt | None = None) -> TaskOdds:
    """The odds from where `attempt` stands. They ignore any deadline."""
    attempt = attempt or task.untouched
    if attempt.state != "open":
        return TaskOdds(Fraction(attempt.state == "complete"), Fraction(0))
    if task.goal**5 * dice_thrown(task.skill + task.bonus) ** 2 > _MOST_WORK:
        message = (
            "This task is too large for exact odds, which always reach goal 50. "
            "Lower the goal or the number of dice. The rolls themselves still work."
        )
        raise InputError("goal", "too-large", message)
    solved = _solve(task.at(task.rd), task.goal)
    if solved is None:
        return TaskOdds(Fraction(0), None)
    complete, rolls, scale = solved
    return TaskOdds(
        Fraction(complete[attempt.progress], scale), Fraction(rolls[attempt.progress], scale)
    )


@lru_cache(maxsize=16)
def _solve(roll: Basic, goal: int) -> tuple[list[int], list[int], int] | None:
    """Both figures for each Progress, as numerators over one denominator."""
    scores = roll.odds()
    if set(scores.weights) == {0}:
        return None
    # One equation for each Progress; the two last columns are the two right-hand sides.
    rows = [[0] * (goal + 1) + [scores.total] for _ in range(goal)]
    for at, row in enumerate(rows):
        row[at] = scores.total
        for score, ways in scores.weights.items():
            after = at + progress_from(score)
            if after >= goal:
                row[goal] += ways
            elif after >= 0:
                row[after] -= ways
    scale = _eliminate(rows)
    return _substitute(rows, goal, scale), _substitute(rows, goal + 1, scale), scale


def _eliminate(rows: list[list[int]]) -> int:
    """Bareiss's whole-number elimination. The task can end, so no pivot is 0."""
    divisor = 1
    for at, pivot_row in enumerate(rows):
        pivot = pivot_row[at]
        for row in rows[at + 1 :]:
            progress.report(at / len(rows))
            factor = row[at]
            pairs = zip(row[at:], pivot_row[at:], strict=True)
            row[at:] = [(own * pivot - above * factor) // divisor for own, above in pairs]
        divisor = pivot
    return divisor


def _substitute(rows: list[list[int]], column: int, scale: int) -> list[int]:
    solution = [0] * len(rows)
    for at in reversed(range(len(rows))):
        known = sum(rows[at][later] * solution[later] for later in range(at + 1, len(rows)))
        solution[at] = (rows[at][column] * scale - known) // rows[at][at]
    return solution
