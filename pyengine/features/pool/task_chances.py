"""A task's odds and its plan in words. They are estimates where fractions would be slow."""

from fractions import Fraction
from typing import TypedDict

from pyengine.distribution import Distribution
from pyengine.explain.chances import Figure, Note, OddsView, figure, note, percent
from pyengine.features.pool import basic_words as pool
from pyengine.features.pool import coop_words as team
from pyengine.pool.cooperative import scores_of
from pyengine.pool.plan import Plan
from pyengine.pool.task import Attempt, Task, changes_from
from pyengine.pool.walk import TaskEstimate, estimate_walk
from pyengine.words import counted, duration


class PaceOdds(TypedDict):
    """The next roll at one pace. `in_time` is the chance if the best plan follows it."""

    outcomes: list[Figure]
    in_time: str | None
    best: bool


class TaskOddsView(OddsView):
    """`paces` goes by shift."""

    paces: dict[str, PaceOdds]


def _headline(odds: TaskEstimate) -> list[Figure]:
    return [figure("Complete", odds.complete, "success"), figure("Ruined", odds.ruined, "fumble")]


def _against_the_clock(odds: TaskEstimate, plan: Plan | str) -> list[Figure]:
    untimed = figure("No deadline", odds.complete, "plain")
    if isinstance(plan, str):
        return [untimed]
    return [
        figure("In time", plan.chance, "success"),
        figure("If steady", plan.without_shifts, "success"),
        untimed,
    ]


def _regardless(task: Task) -> str:
    return "" if task.deadline is None else " with no deadline"


def hindsight(task: Task) -> TaskOddsView:
    """For a task that has ended, the odds with which it began."""
    steady = f"going steady{_regardless(task)}"
    notes = [note(f"The task is over. These were its chances at the start, {steady}.")]
    return {"headline": _headline(task.estimate()), "charts": [], "notes": notes, "paces": {}}


def odds_view(
    task: Task, attempt: Attempt, plan: Plan | str | None, names: list[str]
) -> TaskOddsView:
    """`plan` is the plan, or the reason why there is none, or None without a deadline."""

    def completes(scores: Distribution[int]) -> Fraction | float:
        return estimate_walk(changes_from(scores), task.goal, attempt.progress).complete

    odds = task.estimate(attempt)
    chart = pool.score_chart(task.changes(task.rd))
    chart["title"] = "Progress from one steady roll"
    aim = f"complete it{_regardless(task)}"
    notes = [
        *team.help_that_hurts(task.at(task.rd), names, aim, completes),
        _expectation(task, odds),
    ]
    if plan is not None:
        notes.insert(0, note(plan, warning=True) if isinstance(plan, str) else _advice(plan))
    by_shift = plan.by_shift if isinstance(plan, Plan) else {}
    paces: dict[str, PaceOdds] = {
        str(pace.shift): {
            "outcomes": pool.outcome_figures(scores_of(task.at(pace.rd))),
            "in_time": percent(by_shift[pace.shift]) if pace.shift in by_shift else None,
            "best": isinstance(plan, Plan) and plan.shift == pace.shift and plan.chance > 0,
        }
        for pace in task.paces
    }
    headline = _headline(odds) if plan is None else _against_the_clock(odds, plan)
    return {"headline": headline, "charts": [chart], "notes": notes, "paces": paces}


def _expectation(task: Task, odds: TaskEstimate) -> Note:
    if odds.rolls is None:
        return note("Every steady roll is a plain failure, so this task never ends.", warning=True)
    seconds = round(odds.rolls * task.step)
    time = duration(seconds) if seconds < 10**12 else "ages"
    rolls = f"{float(odds.rolls):,.1f} rolls" if odds.rolls < 10**9 else "over a billion rolls"
    return note(f"Going steady{_regardless(task)}, it ends in {rolls} and {time} on average.")


def _advice(plan: Plan) -> Note:
    if plan.shift is None or not plan.chance:
        return note("It can no longer be completed before the deadline.", warning=True)
    steps = counted(abs(plan.shift), "step")
    move = f"take time ({steps})" if plan.shift > 0 else f"rush ({steps})"
    return note(
        f"Best now: {move if plan.shift else 'go steady'}. The chance to finish in time is "
        f"{percent(plan.chance)}, against {percent(plan.without_shifts)} without shifts."
    )
