"""The D6 pool in a scene. A condition is a bonus, and so changes the dice and not the cap."""

from collections.abc import Sequence

from pyengine.errors import InputError
from pyengine.features.pool import params as shared
from pyengine.features.pool.coop_words import KIND_WORDS
from pyengine.features.pool.task_words import pace_name
from pyengine.features.pool.times import read_time
from pyengine.links.game import game_of
from pyengine.links.mode import Values
from pyengine.links.playing import Form, Hand, Playing, SetUp, Standing, naming
from pyengine.links.result import Result
from pyengine.pool.opposed import USUAL_RD
from pyengine.pool.rules import DIFFICULTIES, SKILL
from pyengine.pool.task import DEADLINE, GOAL, LADDER, Attempt, State, Task
from pyengine.words import duration, plus, signed

_RDS = {rd: f"RD {rd} · {name}" for rd, name in DIFFICULTIES.items()}
_KINDS = {kind: words.partition(":")[0] for kind, words in KIND_WORDS.items()}
_TONES = {"open": "plain", "complete": "success", "ruined": "fumble"}


def _bonus(form: Form) -> int:
    return form.number("bonus", "Bonus", SKILL, 0, minor=True)


def _members(hands: Sequence[Hand], bonuses: Sequence[int]) -> Values:
    return {
        "names": [hand.name for hand in hands],
        "skills": [hand.rating for hand in hands],
        "bonuses": [hand.modifier + bonus for hand, bonus in zip(hands, bonuses, strict=True)],
    }


def _one_or_team(hands: Sequence[Hand], form: Form) -> Values:
    bonus = _bonus(form)
    if len(hands) == 1:
        return naming(hands) | {"skill": hands[0].rating, "bonus": hands[0].modifier + bonus}
    return naming(hands) | _members(hands, [bonus] * len(hands)) | _kind(form)


def _kind(form: Form) -> Values:
    return {"kind": form.choice("kind", "Teamwork", _KINDS, shared.TEAM_KIND.default)}


def _task(values: Values) -> Task:
    own = {name: values[name] for name in ("goal", "start", "step", "ladder", "deadline")}
    return Task(0, values["rd"], **own)


class PoolPlaying(Playing):
    has_contests = True
    has_teams = True
    has_tasks = True

    def _set_up(self, mode: str, values: Values) -> SetUp:
        game = game_of(mode)
        blank = dict.fromkeys(game.usual)
        return game, self.values_of(game) | blank | values

    def alone(self, hand: Hand, form: Form) -> SetUp:
        return self.together([hand], form)

    def together(self, hands: Sequence[Hand], form: Form) -> SetUp:
        rd = form.choice("difficulty", "Difficulty", _RDS, USUAL_RD)
        mode = "pool" if len(hands) == 1 else "coop"
        return self._set_up(mode, {"rd": rd} | _one_or_team(hands, form))

    def against(self, ours: Sequence[Hand], theirs: Sequence[Hand], form: Form) -> SetUp:
        values = _kind(form) if len(ours) + len(theirs) > 2 else {}
        values["rds"] = [
            form.choice(name, title, _RDS, USUAL_RD, minor=True)
            for name, title in (("our rd", "Difficulty"), ("their rd", "Their difficulty"))
        ]
        bonuses = [_bonus(form)] * len(ours)
        bonuses += [form.number("their bonus", "Their bonus", SKILL, 0, minor=True)] * len(theirs)
        values |= _members([*ours, *theirs], bonuses) | {"teams": [len(ours), len(theirs)]}
        return self._set_up("opposed", values | {"label": naming(ours)["label"]})

    def new_task(self, form: Form) -> SetUp:
        steps = {step: duration(step) for step in LADDER}
        values = {
            "skill": 0,
            "rd": form.choice("difficulty", "Difficulty", _RDS, USUAL_RD),
            "goal": form.number("goal", "Progress needed", GOAL, Task.goal),
            "step": form.choice("step", "Each roll takes", steps, Task.step),
        }
        if typed := form.text("deadline", "Deadline, if any"):
            values["deadline"] = DEADLINE.check(
                "deadline", read_time("deadline", typed), "Deadline"
            )
        game, values = self._set_up("task", values)
        if not self.standing(values, []).is_open:
            raise InputError("deadline", "range", "No roll would end before that deadline.")
        return game, values

    def progress_of(self, result: Result) -> int:
        return int((result["roll"] or {})["progress"] - result["setup"]["start"])

    def told(self, result: Result) -> Result:
        """One roll of a task knows nothing of the time spent or the rolls made before it."""
        roll = result["roll"] or {}
        if not self.game.plan or len(roll["rolls"]) != 1:
            return result
        gain, told = self.progress_of(result), result.copy()
        if not result["setup"]["names"]:
            told["hands"] = [{**hand, "name": ""} for hand in result["hands"]]
        if roll["state"] == "open":
            change = f"{plus(gain)} Progress" if gain else "No Progress"
            told["verdict"] = f"{change}: {roll['progress']} of {result['setup']['goal']}"
            told["tone"] = "success" if gain > 0 else "fumble" if gain else "failure"
        else:
            told["verdict"] = roll["state"].capitalize()
        return told

    def standing(self, values: Values, rolls: Sequence[Result]) -> Standing:
        """Each roll adds its own change, so rolls made at the same moment both count."""
        task = _task(values)
        attempt, counted = task.untouched, 0
        for result in rolls:
            roll = result["roll"] or {}
            left = task.time_left(attempt)
            if attempt.state != "open" or (left is not None and roll["seconds"] > left):
                break
            progress = attempt.progress + self.progress_of(result)
            state: State = (
                "ruined" if progress < 0 else "complete" if progress >= task.goal else "open"
            )
            attempt, counted = (
                Attempt(state, progress, attempt.seconds + roll["seconds"]),
                counted + 1,
            )
        left = task.time_left(attempt)
        is_open = attempt.state == "open" and any(task.fits(pace, attempt) for pace in task.paces)
        verdict = f"{signed(attempt.progress)} of {task.goal}"
        if not is_open:
            verdict = (
                f"Out of time at {verdict}"
                if attempt.state == "open"
                else attempt.state.capitalize()
            )
        time = f"RD {task.rd} · {duration(attempt.seconds)} spent"
        return Standing(
            progress=attempt.progress,
            goal=task.goal,
            verdict=verdict,
            tone=_TONES[attempt.state],
            time=time if left is None else f"{time} · {duration(left)} left",
            is_open=is_open,
            counted=counted,
            onward=values | {"start": attempt.progress, "deadline": left},
        )

    def work(self, standing: Standing, hands: Sequence[Hand], form: Form) -> SetUp:
        task = _task(standing.onward)
        paces = {
            pace.shift: f"{pace_name(pace.shift)}: RD {pace.rd}, {duration(pace.seconds)}"
            for pace in task.paces
            if task.fits(pace, task.untouched)
        }
        shift = form.choice("pace", "Pace", paces, min(paces, key=abs))
        values = standing.onward | {"skill": None, "shifts": [shift]} | _one_or_team(hands, form)
        return self._set_up("task", values | self.rules_of(game_of("task")))


PLAYING = PoolPlaying
