"""`#v1/task`: a whole task, roll by roll."""

from pyengine import progress
from pyengine.distribution import tally
from pyengine.errors import InputError
from pyengine.explain.chances import OddsView
from pyengine.explain.series import Series
from pyengine.features.pool import params as shared
from pyengine.features.pool import task_plan
from pyengine.features.pool import task_words as words
from pyengine.links.game import DICE, SEED, Game, Skill, Unfinished, throw_of
from pyengine.links.mode import Values
from pyengine.links.params import Json, Number, Numbers
from pyengine.links.result import Result
from pyengine.pool.plan import Plan, best_plan
from pyengine.pool.rules import dice_thrown
from pyengine.pool.task import (
    DEADLINE,
    GOAL,
    LADDER,
    SHIFT,
    START,
    STEP,
    Attempt,
    Task,
    progress_from,
)
from pyengine.pool.task_odds import TaskOdds, task_odds
from pyengine.words import signed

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


class TaskResult(Result):
    tracker: words.Tracker


def set_up(values: Values) -> tuple[Task, Attempt]:
    own = {param.name: values[param.name] for param in _TASK_PARAMS}
    task = Task(**own, rulings=shared.rulings_of(values))
    if throw := throw_of(values):
        return task, task.roll(throw, values["shifts"] or ())
    if values["shifts"]:
        message = "shifts lists the rolls made, so it needs a seed or dice beside it."
        raise InputError("shifts", "conflict", message)
    return task, task.untouched


def resolve(values: Values) -> TaskResult:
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
    found = MODE.result(values, words.setting(task), slots, rolled, words.ladder_rule(task))
    return {**found, "tracker": words.tracker(task, attempt)}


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


class TaskGame(Game):
    def onward(self, values: Values) -> Values:
        return self.without_dice(values | (words.tracker(*set_up(values))["onward"] or {}))

    def preview(self, values: Values) -> Result:
        bare = self.without_dice(values)
        found = resolve(bare)
        task_plan.checked(set_up(bare)[0], values["shifts"])
        found["setting"] += task_plan.in_words(values["shifts"])
        return found

    def throw(self, values: Values, seed: str) -> Result:
        task = set_up(self.without_dice(values))[0]
        shifts = task_plan.until_the_end(task, seed, values["shifts"])
        return resolve(values | {"seed": seed, "shifts": shifts})

    def fresh_faces(self, result: Result) -> tuple[list[int], int]:
        roll = result["roll"]
        if not roll or not roll["rolls"]:
            return [], 0
        latest = roll["rolls"][-1]["dice"]
        return latest, len(roll["dice"]) - len(latest)

    def unfinished(self, result: Result) -> Unfinished | None:
        roll, values = result["roll"], result["setup"]
        if not (roll and roll["state"] == "open" and roll["rolls"]):
            return None
        return Unfinished(
            f"{result['verdict']}, skill {signed(values['skill'])} at RD {values['rd']}"
        )

    def succeeded(self, result: Result) -> bool:
        return result["tone"] == "success"

    def rank(self, result: Result) -> int:
        return int(result["roll"]["progress"]) if result["roll"] else 0

    def series(self, values: Values) -> Series:
        task = set_up(values)[0]
        scores = task.at(task.rd).odds()
        changes = tally((progress_from(score), ways) for score, ways in scores.weights.items())
        return Series.of("Progress a roll", changes, ("Complete", task_odds(task).complete))


MODE: Game = TaskGame(
    name="task",
    title="Task",
    own=(SEED, DICE, *_TASK_PARAMS, *shared.RULINGS, Numbers("shifts", SHIFT)),
    resolve=resolve,
    forecast=forecast,
    odds_view=odds_view,
    usual={"skill": 3, "rd": 3},
    labels={"skill": "Skill", "rd": "RD", "goal": "Progress needed"},
    skill=Skill("skill"),
    sheet=shared.SHEET,
    plan="shifts",
)
