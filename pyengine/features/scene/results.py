"""What the rolls of a scene came to, and how far their dice can be trusted.

A witnessed roll is a sealed roll between its roller and its witness, with a lock for each throw.
"""

from functools import lru_cache
from hashlib import sha256
from typing import Literal, NamedTuple

from pyengine.errors import InputError
from pyengine.features.post.seal import link_of
from pyengine.features.post.sealing import PART_DIGITS, Seal
from pyengine.features.post.setups import SetUp
from pyengine.features.scene.cast import playing
from pyengine.links.playing import Playing, Standing
from pyengine.links.replay import read_game
from pyengine.links.result import Result
from pyengine.scene import Roll, State
from pyengine.scene.events import Ending, Throw
from pyengine.scene.things import Task

Proof = Literal[
    "plain", "open", "witnessed", "unwitnessed", "reply unused", "unconfirmed", "broken"
]
_REMEMBERED = 2_048


class Outcome(NamedTuple):
    """One throw. It has no `result` while it is open, or if there is a `fault`."""

    throw: Throw
    result: Result | None = None
    seal: Seal | None = None
    fault: str = ""


def derived(secret: str, *purpose: object) -> str:
    """A part of a seal, the same on every device that holds the secret."""
    text = ":".join(map(str, (secret, *purpose)))
    return sha256(text.encode()).hexdigest()[:PART_DIGITS]


@lru_cache(_REMEMBERED)
def result_of(link: str, seed: str | None = None) -> Result:
    """A rolled link, or a set-up thrown with a seed. Callers share it, so none may change it."""
    game, values = read_game(link)
    if seed:
        setup = SetUp.of(game, values)
        if setup.link != link:
            raise InputError("link", "format", "Its set-up is not one that can be sealed.")
        return setup.throw(seed)
    result = game.replay(values)
    if result["roll"] is None:
        raise InputError("link", "no-dice", "That link has no dice.")
    return result


@lru_cache(_REMEMBERED)
def seal_links(seal: Seal) -> list[tuple[str, str]]:
    """As many of the request, the reply and the reveal as there are."""
    stages = dict.fromkeys((seal.request, seal.without_secret, seal))
    try:
        return [(stage.stage.capitalize(), link_of(stage)) for stage in stages]
    except InputError:
        return []


def outcomes(roll: Roll, ending: Ending | None = None) -> list[Outcome]:
    """By the roll's first ending, unless another is given."""
    ending = ending or next(iter(roll.endings), None)
    return [_outcome(roll, at, ending) for at in range(len(roll.rolled["throws"]))]


def _outcome(roll: Roll, at: int, ending: Ending | None) -> Outcome:
    throw, seal, seed = roll.rolled["throws"][at], None, None
    if "lock" in throw:
        seal = Seal(throw["link"], throw["lock"], roll.replies[0][at] if roll.replies else None)
        if ending is None:
            return Outcome(throw, seal=seal)
        if "seeds" in ending:
            seed = ending["seeds"][at]
        else:
            seal = Seal(seal.setup, seal.lock, ending["replies"][at], ending["secrets"][at])
            seed = seal.seed
        if seal.broken:
            return Outcome(
                throw, None, seal, "The seal is broken: its secret does not fit its lock."
            )
    try:
        return Outcome(throw, result_of(throw["link"], seed), seal)
    except InputError as problem:
        return Outcome(throw, None, seal, f"This roll cannot be read. {problem}")


def proof_of(roll: Roll) -> Proof:
    if "witness" not in roll.rolled:
        return "plain"
    if roll.open:
        return "open"
    if len(roll.endings) > 1 or any(outcome.fault for outcome in outcomes(roll)):
        return "broken"
    if "seeds" in roll.endings[0]:
        return "reply unused" if roll.replies else "unwitnessed"
    return "witnessed" if roll.endings[0]["replies"] in roll.replies else "unconfirmed"


def results_of(roll: Roll) -> list[Result]:
    return [outcome.result for outcome in outcomes(roll) if outcome.result]


class Work(NamedTuple):
    """A task's rules, where it stands, and the rolls that brought it there."""

    playing: Playing
    standing: Standing
    history: list[Result]


def work_on(state: State, task: Task) -> Work:
    game, values = read_game(task["link"])
    rules = playing(state, game)
    if not (rules.has_tasks and game.plan):
        raise InputError("link", "format", "That is not a task.")
    made = [result_of(link) for link in task.get("past", ())]
    made += [result for roll in state.rolls_for("task", task["id"]) for result in results_of(roll)]
    made = [result for result in made if result["mode"] == game.name]
    standing = rules.standing(values, made)
    return Work(rules, standing, made[: standing.counted])
