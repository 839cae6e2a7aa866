"""Progress as a random walk between ruin and the goal: where it ends, and after how many rolls."""

import sys
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from pyengine import progress
from pyengine.distribution import Distribution


@dataclass(frozen=True)
class TaskOdds:
    """`rolls` is the expected number of further rolls, or None if the task can never end."""

    complete: Fraction
    rolls: Fraction | None

    @property
    def ruined(self) -> Fraction:
        return Fraction(0) if self.rolls is None else 1 - self.complete


@dataclass(frozen=True)
class TaskEstimate:
    """As `TaskOdds`. A float is right to 12 digits, and stands for neither "never" nor "always"."""

    complete: Fraction | float
    ruined: Fraction | float
    rolls: Fraction | float | None


def work_to_solve(goal: int, dice: int) -> int:
    """The work grows as goal cubed, times the square of the numbers' length (goal times dice)."""
    return goal**5 * dice**2


def ways_onward(changes: Distribution[int], goal: int) -> list[list[int]]:
    """From each Progress, the ways that one roll leads to each other, the goal, and ruin."""
    rows = [[0] * (goal + 2) for _ in range(goal)]
    for at, row in enumerate(rows):
        for change, ways in changes.weights.items():
            row[max(-1, min(at + change, goal))] += ways
    return rows


def estimate_walk(changes: Distribution[int], goal: int, start: int) -> TaskEstimate:
    """Take out each Progress but the start in turn, passing on its ways out and its rolls.

    Nothing is subtracted (the method of Grassmann, Taksar and Heyman), so tiny chances keep
    their digits.
    """
    if set(changes.weights) == {0}:
        return TaskEstimate(Fraction(0), Fraction(0), None)
    # A row has the rolls, ruin, the goal and then each Progress, so the one to take out is last.
    order = [start, *range(start + 1, goal), *reversed(range(start))]
    chances = [(change, ways / changes.total) for change, ways in changes.weights.items()]
    rows = []
    for at in order:
        row = [0.0] * (goal + 2)
        for change, chance in chances:
            to = at + change
            row[-1 if to < 0 else to if to < goal else goal] += chance
        rows.append([1.0, row[-1], row[goal], *[row[to] for to in order]])
    while len(rows) > 1:
        onward = rows.pop()[:-1]
        leaving = sum(onward[1:])
        for at, row in enumerate(rows):
            if share := row.pop() / leaving:
                rows[at] = [own + share * more for own, more in zip(row, onward, strict=True)]
    rolls, ruined, complete, _ = rows[0]
    ending = complete + ruined
    gains, losses = max(changes.weights) > 0, min(changes.weights) < 0
    if not (gains and losses):
        return TaskEstimate(Fraction(gains), Fraction(losses), rolls / ending)
    least = sys.float_info.min
    return TaskEstimate(max(complete / ending, least), max(ruined / ending, least), rolls / ending)


def solve_walk(changes: Distribution[int], goal: int, start: int) -> TaskOdds:
    if set(changes.weights) == {0}:
        return TaskOdds(Fraction(0), None)
    complete, rolls, scale = _solve(tuple(changes.weights.items()), goal)
    return TaskOdds(Fraction(complete[start], scale), Fraction(rolls[start], scale))


@lru_cache(maxsize=16)
def _solve(weights: tuple[tuple[int, int], ...], goal: int) -> tuple[list[int], list[int], int]:
    """Both figures for each Progress, as numerators over one denominator."""
    changes = Distribution(dict(weights))
    # One equation for each Progress; the two last columns are the two right-hand sides.
    rows = [
        [*(-ways for ways in row[:goal]), row[goal], changes.total]
        for row in ways_onward(changes, goal)
    ]
    for at, row in enumerate(rows):
        row[at] += changes.total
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
