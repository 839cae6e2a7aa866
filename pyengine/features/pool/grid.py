"""The odds lab's grid for the D6 pool: skill by RD."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from pyengine.errors import InputError
from pyengine.features.pool import basic
from pyengine.features.pool import params as shared
from pyengine.features.pool.basic_words import difficulty
from pyengine.limits import Span
from pyengine.links.grid import Amount, Column, GridSpec, Plot, Spot
from pyengine.links.mode import Values
from pyengine.links.params import Keyword, Number
from pyengine.pool import rules
from pyengine.pool.cooperative import Cooperative, scores_of
from pyengine.pool.opposed import USUAL_RD, Opposed
from pyengine.pool.task import GOAL, LADDER, STEP, Task
from pyengine.words import duration, listed, signed

# One task's exact work grows as its goal to the fifth power times the square of its dice.
_MOST_TASK_WORK = 50**5 * 50**2
# Its fractions grow as goal times dice, and the difference of two must still be printable.
_MOST_TASK_SIZE = 2_500
_NEARLY_SURE = 1 - 1e-12
_STEPS = {seconds: duration(seconds) for seconds in LADDER}


def _rulings(spot: Spot) -> Values:
    return {param.name: spot.lab[param.name] for param in shared.RULINGS}


def _basic(spot: Spot) -> Values:
    return _rulings(spot) | {"skill": spot.row, "rd": spot.column, "bonus": spot.lab["bonus"]}


def _task(spot: Spot) -> Values:
    return _basic(spot) | {"goal": spot.lab["goal"], "step": spot.lab["step"]}


def _pair(spot: Spot, other: str) -> Values:
    skills, bonuses = [spot.row, spot.lab[other]], [spot.lab["bonus"], 0]
    return _rulings(spot) | {"skills": skills, "bonuses": bonuses}


def _opposed(spot: Spot) -> Values:
    return _pair(spot, "rival") | {"rds": [spot.column, spot.lab["rival-rd"]]}


def _helped(spot: Spot) -> Values:
    how = {"rd": spot.column, "kind": "qualitative", "penalty": spot.lab["penalty"]}
    return _pair(spot, "helper") | how


def _chance(holds: Callable[[int, Values], bool]) -> Callable[[Values, Spot], Fraction]:
    return lambda roll, spot: (
        basic.set_up(roll).odds().chance_that(lambda score: holds(score, spot.lab))
    )


def _task_odds(roll: Values, spot: Spot) -> tuple[Fraction | float, Amount]:
    """The chance to complete it, and the rolls that it is expected to take."""
    task = Task(
        roll["skill"], roll["rd"], roll["bonus"], goal=roll["goal"], rulings=shared.rulings_of(roll)
    )
    odds = task.odds() if spot.exact else task.estimate()
    estimated = isinstance(odds.complete, float)
    return min(odds.complete, _NEARLY_SURE) if estimated else odds.complete, odds.rolls


def _time(roll: Values, spot: Spot) -> Amount:
    rolls, step = _task_odds(roll, spot)[1], int(roll["step"])
    return None if rolls is None else rolls * step


def _win(roll: Values, _: Spot) -> Fraction:
    sides = Opposed(roll["skills"], roll["rds"], roll["bonuses"], shared.rulings_of(roll))
    return sides.odds().wins[0]


def _helped_success(roll: Values, _: Spot) -> Fraction:
    own = {name: roll[name] for name in ("skills", "rd", "kind", "bonuses", "penalty")}
    scores = scores_of(Cooperative(**own, rulings=shared.rulings_of(roll)))
    return scores.chance_that(lambda score: score > 0)


def _check_pools(lab: Values, skills: Sequence[int]) -> None:
    for skill in skills:
        rules.check_pool(skill, lab["bonus"])


def _check_tasks(lab: Values, skills: Sequence[int]) -> None:
    _check_pools(lab, skills)
    if lab["step"] not in LADDER:
        times = listed(list(_STEPS.values()), "or")
        raise InputError("step", "choice", f"A Time Step is {times}, not {duration(lab['step'])}.")
    goal, dice = lab["goal"], [rules.dice_thrown(skill + lab["bonus"]) for skill in skills]
    work = goal**5 * sum(count**2 for count in dice)
    if work > _MOST_TASK_WORK or goal * max(dice) > _MOST_TASK_SIZE:
        message = "These tasks are too large to chart. Lower the Progress needed or the skills."
        raise InputError("goal", "too-large", message)


_SUCCESS = Plot(
    "Success",
    lambda _: "Chance of a success",
    "pool",
    _basic,
    _chance(lambda score, _: score > 0),
    check=_check_pools,
)
_COMPLETE = Plot(
    "Task completed",
    lambda lab: f"Chance to complete a task of Progress {lab['goal']}",
    "task",
    _task,
    lambda roll, spot: _task_odds(roll, spot)[0],
    uses=("goal",),
    check=_check_tasks,
)
_FIGURES = {
    "success": _SUCCESS,
    "fumble": _SUCCESS._replace(
        name="Fumble",
        title=lambda _: "Chance of a fumble",
        read=_chance(lambda score, _: score < 0),
        good=False,
    ),
    "at-least": _SUCCESS._replace(
        name="At least N successes",
        title=lambda lab: f"Chance of {lab['least']} or more successes",
        read=_chance(lambda score, lab: score >= lab["least"]),
        uses=("least",),
    ),
    "mean": _SUCCESS._replace(
        name="Mean score",
        title=lambda _: "Mean score",
        read=lambda roll, _: basic.set_up(roll).odds().mean(),
        unit="number",
    ),
    "complete": _COMPLETE,
    "time": _COMPLETE._replace(
        name="Expected task time",
        title=lambda lab: (
            f"Expected time until a task of Progress {lab['goal']} ends, "
            f"at {duration(lab['step'])} a roll"
        ),
        read=_time,
        unit="time",
        uses=("goal", "step"),
        good=False,
    ),
    "win": Plot(
        "Opposed roll won",
        lambda lab: (
            f"Chance to beat a rival of skill {signed(lab['rival'])} at RD {lab['rival-rd']}"
        ),
        "opposed",
        _opposed,
        _win,
        uses=("rival", "rival-rd"),
        check=_check_pools,
    ),
    "helped": Plot(
        "Success with a helper",
        lambda lab: (
            f"Chance of a qualitative success with a helper of skill {signed(lab['helper'])}"
        ),
        "coop",
        _helped,
        _helped_success,
        uses=("helper", "penalty"),
        check=_check_pools,
    ),
}

GRIDS = {
    "pool": GridSpec(
        name="D6 pool",
        row="skill",
        span=rules.SKILL,
        usual_rows=range(6),
        across="RD",
        columns=tuple(
            Column(rd, f"RD {rd}", name, difficulty(rd)) for rd, name in rules.DIFFICULTIES.items()
        ),
        figures=_FIGURES,
        reminder="Wayne Imlach’s D6 pool: roll as many D6 as the skill, and each die above the RD "
        "is a success. A six set aside lowers the RD by 1; these odds set aside the best number. "
        "With no success, a highest die short of the RD is a fumble.",
        character=Number("skill", rules.SKILL, 3),
        settings=(
            Number("least", Span(1, rules.SKILL.high), 2).titled("At least (N)"),
            Number("goal", GOAL, Task.goal).titled("Progress needed"),
            Number("step", STEP, Task.step).titled("Time Step", _STEPS),
            Number("rival", rules.SKILL, 3).titled("Rival’s skill"),
            Number("rival-rd", rules.RD, USUAL_RD).titled("Rival’s RD"),
            Number("helper", rules.SKILL, 2).titled("Helper’s skill"),
        ),
        options=(
            shared.BONUS,
            *shared.RULINGS,
            Keyword("penalty", rules.PENALTIES, rules.PENALTIES[0]),
        ),
        uses=("bonus", "cap", "fumble"),
        rulings={
            "cap": {"figure": "success"},
            "fumble": {"figure": "fumble"},
            "penalty": {"figure": "helped"},
        },
    )
}
