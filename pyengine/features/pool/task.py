"""`#v1/task`: a whole task, roll by roll."""

from pyengine import progress
from pyengine.errors import InputError
from pyengine.explain.chances import OddsView
from pyengine.features.pool import params as shared
from pyengine.features.pool import task_words as words
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Number, Numbers
from pyengine.links.rolling import DICE, SEED, answer, throw_of
from pyengine.pool.plan import Plan, best_plan
from pyengine.pool.rules import dice_thrown
from pyengine.pool.task import DEADLINE, GOAL, LADDER, SHIFT, START, STEP, Attempt, Task
from pyengine.pool.task_odds import TaskOdds, task_odds

_TASK_PARAMS = (
    shared.SKILL,
    shared.RD,
    shared.BONUS,
    Number("goal", GOAL, Task.goal),
    Number("start", START, Task.start),
    Number("step", STEP, Task.step),
    Numbers("ladder", STEP, LADDER),
    Number("deadline", DEADLINE),
)


def set_up(values: Values) -> tuple[Task, Attempt]:
    own = {param.name: values[param.name] for param in _TASK_PARAMS}
    task = Task(**own, rulings=shared.rulings_of(values))
    if throw := throw_of(values):
        return task, task.roll(throw, values["shifts"] or ())
    if values["shifts"]:
        message = "shifts lists the rolls made, so it needs a seed or dice beside it."
        raise InputError("shifts", "conflict", message)
    return task, task.untouched


def resolve(values: Values) -> Json:
    (task, attempt), rolled = set_up(values), None
    if throw_of(values):
        roll = {
            "dice": [face for roll in attempt.rolls for face in roll.judgement.dice],
            "state": attempt.state,
            "progress": attempt.progress,
            "seconds": attempt.seconds,
            "rolls": [
                shared.roll_json(roll.judgement)
                | {"shift": roll.pace.shift, "rd": roll.pace.rd, "progress": roll.progress}
                for roll in attempt.rolls
            ],
        }
        rolled = roll, words.tell(task, attempt)
    slots = [("", dice_thrown(task.skill + task.bonus))]
    found = answer(values, MODE.title, words.setting(task), slots, rolled, words.ladder_rule(task))
    return found | {"tracker": words.tracker(task, attempt)}


def _look_ahead(task: Task, attempt: Attempt) -> tuple[TaskOdds, Plan | str | None]:
    """The odds without shifts, and the plan or the reason why there is none."""
    if task.deadline is None:
        return task_odds(task, attempt), None
    with progress.part(0, 2):
        odds = task_odds(task, attempt)
    try:
        with progress.part(1, 2):
            return odds, best_plan(task, attempt)
    except InputError as refusal:
        return odds, refusal.message


def forecast(values: Values) -> Json:
    task, attempt = set_up(values)
    odds, plan = _look_ahead(task, attempt)
    found: Json = {
        "complete": str(odds.complete),
        "rolls": None if odds.rolls is None else str(odds.rolls),
        "seconds": None if odds.rolls is None else str(odds.rolls * task.step),
    }
    if isinstance(plan, Plan):
        steady = plan.without_shifts
        found["plan"] = {"chance": plan.chance, "shift": plan.shift, "without_shifts": steady}
    elif plan:
        found |= {"plan": None, "plan_reason": plan}
    return found


def odds_view(values: Values) -> OddsView:
    task, attempt = set_up(values)
    if attempt.state != "open":
        return words.hindsight(task, task_odds(task))
    return words.odds_view(task, *_look_ahead(task, attempt))


MODE = Mode(
    "task",
    "Task",
    (SEED, DICE, *_TASK_PARAMS, *shared.RULINGS, Numbers("shifts", SHIFT)),
    resolve,
    forecast,
    odds_view=odds_view,
)
