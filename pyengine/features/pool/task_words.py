"""The task in words."""

from collections.abc import Sequence
from typing import TypedDict

from pyengine.explain.explanation import Explanation, GroupView, HandView, Step, step
from pyengine.features.pool import basic_words as pool
from pyengine.features.pool import coop_words as team
from pyengine.pool.basic import Basic
from pyengine.pool.rules import DIFFICULTIES
from pyengine.pool.task import LADDER, MOST_ROLLS, Attempt, Pace, Task, TaskRoll, progress_from
from pyengine.words import duration, listed, plus, signed

_MOST_THROWS_TOLD = 8
_TONES = {"open": "plain", "complete": "success", "ruined": "fumble"}


def skills_words(skills: Sequence[int]) -> str:
    return f"skill{'s' * (len(skills) > 1)} {listed([signed(skill) for skill in skills])}"


def setting(task: Task, names: list[str]) -> str:
    roll = task.at(task.rd)
    if isinstance(roll, Basic):
        text = ", ".join(filter(None, (names[0], pool.setting(roll))))
    else:
        text = team.setting(roll, names)
    text += f", Progress {task.start} to {task.goal} at {duration(task.step)} a roll"
    return text if task.deadline is None else f"{text} within {duration(task.deadline)}"


def ladder_rule(task: Task) -> list[str]:
    return [] if task.ladder == LADDER else ["a time ladder of our own"]


def pace_name(shift: int) -> str:
    name = "Take time" if shift > 0 else "Rush" if shift else "Steady"
    return name if abs(shift) < 2 else f"{name} ×{abs(shift)}"


def _heading(number: int, roll: TaskRoll) -> GroupView:
    pace, score = roll.pace, roll.judgement.score
    outcome = f"{pool.score_words(score)}, {plus(progress_from(score))} Progress"
    note = f"{pace_name(pace.shift)}, RD {pace.rd}: {outcome}"
    return {"name": f"Roll {number}", "note": note, "tone": roll.judgement.outcome}


def groups(attempt: Attempt, names: list[str]) -> list[GroupView]:
    rolls = attempt.rolls if len(names) > 1 else ()
    return [_heading(number, roll) for number, roll in enumerate(rolls, 1)]


def tell(task: Task, attempt: Attempt, names: list[str]) -> Explanation:
    steps: list[Step] = []
    hands: list[HandView] = []
    for number, roll in enumerate(attempt.rolls, 1):
        steps += _roll_steps(task, number, roll, names)
        for hand in pool.hand_views(roll.judgement, names):
            if len(names) == 1:
                heading = _heading(number, roll)
                hand["name"], hand["note"] = heading["name"], heading["note"]
            hands.append({**hand, "group": number - 1})
    steps.append(_standing_step(task, attempt))
    throws = [team.thrown(roll.judgement) for roll in attempt.rolls]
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


def _roll_steps(task: Task, number: int, roll: TaskRoll, names: list[str]) -> list[Step]:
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
        *team.team_steps(task.at(pace.rd), roll.judgement, names),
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
        text = f"No roll is made yet. Progress starts at {task.start}."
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
