"""The task: rolls add up to Progress, each taking a Time Step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pyengine.dice import Throw, dice_from
from pyengine.errors import InputError
from pyengine.limits import Span
from pyengine.pool.basic import Basic
from pyengine.pool.judge import Judgement, judge, throw_hands
from pyengine.pool.rules import RD, Rulings, check_pool, dice_thrown
from pyengine.words import duration, signed

GOAL = Span(1, 100)
START = Span(0, GOAL.high - 1)
TEN_YEARS = 315_576_000
STEP = Span(1, TEN_YEARS)
DEADLINE = Span(0, TEN_YEARS)
SHIFT = Span(RD.low - RD.high, RD.high - RD.low)
MOST_ROLLS = 500
MOST_STEPS = 20
LADDER = (1, 6, 60, 600, 3_600, 21_600, 86_400, 604_800, 2_592_000)
PRESETS = {"Lockpicking": {"step": 6, "goal": 10}}
"""The author's one example. Its RD depends on the lock."""


def progress_from(score: int) -> int:
    """Successes squared are added, and a fumble's degree squared is taken away."""
    return score * abs(score)


@dataclass(frozen=True)
class Pace:
    """One way to make the next roll: `shift` steps slower, at this RD, taking this long."""

    shift: int
    rd: int
    seconds: int


@dataclass(frozen=True)
class TaskRoll:
    """One roll of a task, and the Progress after it."""

    pace: Pace
    judgement: Judgement
    progress: int


@dataclass(frozen=True)
class Attempt:
    """Where a task stands. `state` is "open", "complete" or "ruined"."""

    state: str
    progress: int
    seconds: int = 0
    rolls: tuple[TaskRoll, ...] = ()


@dataclass(frozen=True)
class Task:
    """The set-up of a task. Times are in seconds. The defaults are the author's lockpicking."""

    skill: int
    rd: int
    bonus: int = 0
    goal: int = 10
    start: int = 0
    step: int = 6
    ladder: Sequence[int] = LADDER
    deadline: int | None = None
    rulings: Rulings = field(default_factory=Rulings)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ladder", tuple(self.ladder))
        check_pool(self.skill, self.bonus)
        RD.check("rd", self.rd)
        GOAL.check("goal", self.goal)
        Span(0, self.goal - 1).check("start", self.start, "start, being below the goal,")
        self._check_ladder()
        if self.deadline is not None:
            DEADLINE.check("deadline", self.deadline)

    def _check_ladder(self) -> None:
        if not 1 <= len(self.ladder) <= MOST_STEPS:
            message = f"ladder takes 1 to {MOST_STEPS} steps, not {len(self.ladder)}."
            raise InputError("ladder", "count", message)
        for step in self.ladder:
            STEP.check("ladder", step, "each step of the ladder")
        for lower, upper in pairwise(self.ladder):
            if upper <= lower:
                raise InputError("ladder", "order", f"ladder must rise: {upper} follows {lower}.")
        if STEP.check("step", self.step) not in self.ladder:
            steps = ", ".join(map(str, self.ladder))
            message = f"step takes a time on the ladder ({steps} seconds), not {self.step}."
            raise InputError("step", "choice", message)

    @property
    def untouched(self) -> Attempt:
        return Attempt("open", self.start)

    @property
    def paces(self) -> tuple[Pace, ...]:
        """Every shift that stays on the ladder and within RD 1 to 8, fastest first."""
        usual = self.ladder.index(self.step)
        shifts = ((place - usual, seconds) for place, seconds in enumerate(self.ladder))
        return tuple(Pace(by, self.rd - by, time) for by, time in shifts if self.rd - by in RD)

    def at(self, rd: int) -> Basic:
        """One roll of this task, at an RD."""
        return Basic(self.skill, rd, self.bonus, self.rulings)

    def time_left(self, attempt: Attempt) -> int | None:
        return None if self.deadline is None else self.deadline - attempt.seconds

    def fits(self, pace: Pace, attempt: Attempt) -> bool:
        left = self.time_left(attempt)
        return left is None or pace.seconds <= left

    def roll(self, throw: Throw, shifts: Sequence[int]) -> Attempt:
        """Play one roll for each shift: above 0 takes time, below 0 rushes."""
        if len(shifts) > MOST_ROLLS:
            message = f"shifts takes up to {MOST_ROLLS} rolls, not {len(shifts):,}."
            raise InputError("shifts", "count", message)
        dice = dice_from(throw)
        pool = self.skill + self.bonus
        dice.expect(len(shifts) * dice_thrown(pool))
        attempt = self.untouched
        for shift in shifts:
            pace = self._next_pace(shift, attempt)
            judgement = judge(throw_hands([pool], dice), self.at(pace.rd).terms)
            progress = attempt.progress + progress_from(judgement.score)
            state = "ruined" if progress < 0 else "complete" if progress >= self.goal else "open"
            rolls = (*attempt.rolls, TaskRoll(pace, judgement, progress))
            attempt = Attempt(state, progress, attempt.seconds + pace.seconds, rolls)
        return attempt

    def _next_pace(self, shift: int, attempt: Attempt) -> Pace:
        roll = f"shifts has a roll {len(attempt.rolls) + 1}"
        if attempt.state != "open":
            raise InputError("shifts", "ended", f"{roll}, but the task is already {attempt.state}.")
        SHIFT.check("shifts", shift, "each of shifts")
        paces = {pace.shift: pace for pace in self.paces}
        if shift not in paces:
            cause = "leaves the ladder" if self.rd - shift in RD else f"leaves RD {RD}"
            allowed = Span(min(paces), max(paces))
            message = f"{roll} whose shift, {signed(shift)}, {cause}; it takes {allowed} here."
            raise InputError("shifts", "range", message)
        if not self.fits(paces[shift], attempt):
            message = f"{roll} of {duration(paces[shift].seconds)}, which ends after the deadline."
            raise InputError("shifts", "deadline", message)
        return paces[shift]
