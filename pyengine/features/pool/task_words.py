"""The task in words."""

from fractions import Fraction
from typing import TypedDict

from pyengine.distribution import tally
from pyengine.explain.chances import Figure, Note, OddsView, figure, note, percent
from pyengine.explain.explanation import Explanation, HandView, Step, spaced, step
from pyengine.features.pool import basic_words as pool
from pyengine.pool.plan import Plan
from pyengine.pool.rules import DIFFICULTIES
from pyengine.pool.task import LADDER, MOST_ROLLS, Attempt, Pace, Task, TaskRoll, progress_from
from pyengine.pool.task_odds import TaskOdds
from pyengine.words import counted, duration, plus, signed

_MOST_THROWS_TOLD = 8
_TONES = {"open": "plain", "complete": "success", "ruined": "fumble"}


def setting(task: Task) -> str:
    text = f"{pool.setting(task.at(task.rd))}, Progress {task.start} to {task.goal}"
    text += f" at {duration(task.step)} a roll"
    return text if task.deadline is None else f"{text} within {duration(task.deadline)}"


def ladder_rule(task: Task) -> list[str]:
    return [] if task.ladder == LADDER else ["a time ladder of our own"]


def pace_name(shift: int) -> str:
    name = "Take time" if shift > 0 else "Rush" if shift else "Steady"
    return name if abs(shift) < 2 else f"{name} ×{abs(shift)}"


def tell(task: Task, attempt: Attempt) -> Explanation:
    steps: list[Step] = []
    hands: list[HandView] = []
    for number, roll in enumerate(attempt.rolls, 1):
        steps += _roll_steps(task, number, roll)
        (hand,) = pool.hand_views(roll.judgement, [f"Roll {number}"])
        change = plus(progress_from(roll.judgement.score))
        hand["note"] = (
            f"{pace_name(roll.pace.shift)}, RD {roll.pace.rd}: {hand['note']}, {change} Progress"
        )
        hands.append(hand)
    steps.append(_standing_step(task, attempt))
    throws = [spaced(roll.judgement.dice) for roll in attempt.rolls]
    dice = ", then ".join(throws)
    if len(throws) > _MOST_THROWS_TOLD:
        dice = f"{len(throws)} throws ending in {throws[-1]}"
    return Explanation(_verdict(task, attempt), _TONES[attempt.state], dice, steps, hands)


def _out_of_time(task: Task, attempt: Attempt) -> bool:
    return not any(task.fits(pace, attempt) for pace in task.paces)


def _verdict(task: Task, attempt: Attempt) -> str:
    standing = f"Progress {attempt.progress} of {task.goal}"
    if attempt.state != "open":
        standing = attempt.state.capitalize()
    elif _out_of_time(task, attempt):
        standing = f"Out of time at {standing}"
    return f"{standing} after {duration(attempt.seconds)}" if attempt.rolls else standing


def _roll_steps(task: Task, number: int, roll: TaskRoll) -> list[Step]:
    pace, score = roll.pace, roll.judgement.score
    how = "rushes" if pace.shift < 0 else "takes time" if pace.shift else "is steady"
    opening = f"Roll {number} {how}: {duration(pace.seconds)} at {pool.difficulty(pace.rd)}."
    change = progress_from(score)
    if score:
        moves = f"{'gains' if score > 0 else 'loses'} {abs(score)}² = {abs(change)}"
        closing = f"Progress {moves}, from {roll.progress - change} to {signed(roll.progress)}."
    else:
        closing = f"Progress stays at {roll.progress}."
    return [
        step(opening, ruling=bool(pace.shift)),
        *pool.steps(task.at(pace.rd), roll.judgement),
        step(closing),
    ]


def _standing_step(task: Task, attempt: Attempt) -> Step:
    if attempt.state == "complete":
        return step(f"Progress has reached the goal of {task.goal}: the task is complete.")
    if attempt.state == "ruined":
        return step("Progress is below 0: the task is ruined for good.")
    if _out_of_time(task, attempt):
        return step("No further roll would end before the deadline.", ruling=True)
    if not attempt.rolls:
        text = f"No roll is made yet (each adds one to shifts). Progress starts at {task.start}."
        return step(text, ruling=True)
    return step(f"The task is open, with {task.goal - attempt.progress} Progress to go.")


class PaceView(TypedDict):
    shift: int
    name: str
    rd: int
    difficulty: str
    time: str
    fits: bool


class Tracker(TypedDict):
    progress: int
    goal: int
    spent: str
    left: str | None
    paces: list[PaceView]
    onward: dict[str, int | None] | None


def tracker(task: Task, attempt: Attempt) -> Tracker:
    """What a tracker shows between rolls: the clock, and each pace on offer."""
    left = task.time_left(attempt)
    going = attempt.state == "open" and len(attempt.rolls) < MOST_ROLLS
    return {
        "progress": attempt.progress,
        "goal": task.goal,
        "spent": duration(attempt.seconds),
        "left": None if left is None else duration(left),
        "paces": [_pace_view(task, attempt, pace) for pace in task.paces if going],
        # The parameters of a new link that goes on from here, with other dice.
        "onward": {"start": attempt.progress, "deadline": left}
        if attempt.state == "open"
        else None,
    }


def _pace_view(task: Task, attempt: Attempt, pace: Pace) -> PaceView:
    return {
        "shift": pace.shift,
        "name": pace_name(pace.shift),
        "rd": pace.rd,
        "difficulty": DIFFICULTIES[pace.rd],
        "time": duration(pace.seconds),
        "fits": task.fits(pace, attempt),
    }


def _headline(odds: TaskOdds) -> list[Figure]:
    ruined = Fraction(0) if odds.rolls is None else 1 - odds.complete
    return [figure("Complete", odds.complete, "success"), figure("Ruined", ruined, "fumble")]


def _against_the_clock(odds: TaskOdds, plan: Plan | str) -> list[Figure]:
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


def hindsight(task: Task, odds: TaskOdds) -> OddsView:
    """For a task that has ended, the odds with which it began."""
    steady = f"going steady{_regardless(task)}"
    notes = [note(f"The task is over. These were its chances at the start, {steady}.")]
    return {"headline": _headline(odds), "charts": [], "notes": notes}


def odds_view(task: Task, odds: TaskOdds, plan: Plan | str | None) -> OddsView:
    """`plan` is the plan, or the reason why there is none, or None without a deadline."""
    scores = task.at(task.rd).odds()
    changes = tally((progress_from(score), ways) for score, ways in scores.weights.items())
    chart = pool.score_chart(changes)
    chart["title"] = "Progress from one steady roll"
    notes = [_expectation(task, odds)]
    if plan is not None:
        notes.insert(0, note(plan, warning=True) if isinstance(plan, str) else _advice(plan))
    by_shift = plan.by_shift if isinstance(plan, Plan) else {}
    paces = {
        str(pace.shift): {
            "outcomes": pool.outcome_figures(task.at(pace.rd).odds()),
            "in_time": percent(by_shift[pace.shift]) if pace.shift in by_shift else None,
            "best": isinstance(plan, Plan) and plan.shift == pace.shift and plan.chance > 0,
        }
        for pace in task.paces
    }
    extra = {"paces": paces}
    headline = _headline(odds) if plan is None else _against_the_clock(odds, plan)
    return {"headline": headline, "charts": [chart], "notes": notes, "extra": extra}


def _expectation(task: Task, odds: TaskOdds) -> Note:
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
