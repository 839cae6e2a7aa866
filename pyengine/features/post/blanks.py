"""The skill that a GM leaves for the player to fill in. In a group it is the first one's."""

from pyengine.errors import InputError
from pyengine.features.post.setups import SetUp
from pyengine.limits import Span
from pyengine.links.mode import Mode
from pyengine.links.params import Json, Number
from pyengine.words import listed

FIELDS = {
    "pool": "skill",
    "task": "skill",
    "opposed": "skills",
    "coop": "skills",
    "art": "rating",
    "mini": "rating",
}


def field_of(setup: SetUp) -> str:
    if setup.mode.name not in FIELDS:
        message = f"open needs a game with a skill or rating: {listed(tuple(FIELDS), 'or')}."
        raise InputError("open", "conflict", message)
    return FIELDS[setup.mode.name]


def blanked(setup: SetUp) -> SetUp:
    field = field_of(setup)
    others = setup.values[field][1:] if field == "skills" else None
    return SetUp(setup.mode, setup.values | {field: others})


def filled(setup: SetUp, skill: int) -> SetUp:
    field = field_of(setup)
    value = [skill, *setup.values[field]] if field == "skills" else skill
    return SetUp(setup.mode, setup.values | {field: value})


def span_in(game: Mode) -> Span | None:
    """What the game takes for a skill, if it has one."""
    numbers = (param for param in game.own if isinstance(param, Number))
    return next((param.span for param in numbers if param.name == FIELDS.get(game.name)), None)


def control(setup: SetUp) -> Json:
    """What a form needs to ask for the missing number."""
    name, span = field_of(setup).removesuffix("s"), span_in(setup.mode)
    assert span is not None
    return {"name": name, "low": span.low, "high": span.high}


def preview(setup: SetUp) -> Json:
    """The set-up with a question mark for the skill."""
    try:
        return _questioned(setup, 1, 2)
    except InputError as refusal:
        # A huge bonus leaves room only for a skill below 1.
        try:
            return _questioned(setup, -1, -2)
        except InputError:
            raise refusal from None


def _questioned(setup: SetUp, skill: int, another: int) -> Json:
    """The skill stands at the one place where the words for two fillings differ."""
    one, other = filled(setup, skill).preview(), filled(setup, another).preview()
    words = one["setting"]
    end = 1 + next(at for at, letter in enumerate(words) if letter != other["setting"][at])
    return one | {"setting": f"{words[: end - len(str(skill))]}?{words[end:]}", "slots": []}
