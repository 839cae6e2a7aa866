"""The skill that a GM leaves for the player to fill in. In a group it is the first one's."""

from typing import TypedDict

from pyengine.errors import InputError
from pyengine.features.post.setups import SetUp
from pyengine.limits import Span
from pyengine.links.game import Game, Skill
from pyengine.links.params import Number
from pyengine.links.result import Result


class Blank(TypedDict):
    """What a form needs to ask for the missing number."""

    name: str
    low: int
    high: int


def _skill_in(game: Game) -> Skill:
    if game.skill is None:
        message = f"open needs a game with a skill or rating, and {game.title} has neither."
        raise InputError("open", "conflict", message)
    return game.skill


def blanked(setup: SetUp) -> SetUp:
    _skill_in(setup.mode)
    return SetUp(setup.mode, setup.mode.with_skill(setup.values, None))


def filled(setup: SetUp, skill: int) -> SetUp:
    return SetUp(setup.mode, setup.mode.with_skill(setup.values, skill))


def span_in(game: Game) -> Span:
    param = game.named[_skill_in(game).param]
    assert isinstance(param, Number)
    return param.span


def control(setup: SetUp) -> Blank:
    span = span_in(setup.mode)
    return {"name": _skill_in(setup.mode).name, "low": span.low, "high": span.high}


def preview(setup: SetUp) -> Result:
    """The set-up with a question mark for the skill."""
    try:
        return _questioned(setup, 1, 2)
    except InputError as refusal:
        # A huge bonus leaves room only for a skill below 1.
        try:
            return _questioned(setup, -1, -2)
        except InputError:
            raise refusal from None


def _questioned(setup: SetUp, skill: int, another: int) -> Result:
    """The skill stands at the one place where the words for two fillings differ."""
    one, other = filled(setup, skill).preview(), filled(setup, another).preview()
    words = one["setting"]
    end = 1 + next(at for at, letter in enumerate(words) if letter != other["setting"][at])
    return {**one, "setting": f"{words[: end - len(str(skill))]}?{words[end:]}", "slots": []}
