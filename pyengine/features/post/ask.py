"""`#v1/ask`: a roll whose set-up and seed the GM has fixed.

`revealed` only records that the player has looked: the dice are the same with it or without.
"""

from collections.abc import Collection

from pyengine.dice import fresh_seed
from pyengine.errors import InputError
from pyengine.explain.explanation import step
from pyengine.features.post import blanks, wrapper
from pyengine.features.post.setups import SetUp
from pyengine.features.post.wrapper import Wrapper
from pyengine.links.game import Game
from pyengine.links.mode import Values
from pyengine.links.params import Json, Keyword, Number, Numbers, Param, Text
from pyengine.links.result import Result
from pyengine.pool.rules import SKILL
from pyengine.words import signed

_FILLED = Number("filled", SKILL)


def request(setup: SetUp, *, leave_skill: bool = False) -> str:
    """A new request, with a fresh seed."""
    values = blanks.blanked(setup).values | {"open": "skill"} if leave_skill else setup.values
    return MODE.write(values | {"game": setup.mode.name, "seed": fresh_seed()})


def request_of(values: Values) -> str:
    """The link as the GM sent it."""
    return MODE.write(values | {"filled": None, "revealed": None})


def set_up(values: Values) -> SetUp | None:
    """The whole set-up, or None while the skill is still to be filled in."""
    setup = wrapper.set_up(values)
    if not values["open"]:
        if values["filled"] is not None:
            message = "filled is the player's skill, so it needs open=skill beside it."
            raise InputError("filled", "conflict", message)
        return setup
    blank = blanks.control(setup)
    if values["filled"] is not None:
        return blanks.filled(setup, values["filled"])
    if values["revealed"]:
        raise _unfilled(blank["name"])
    return None


def _unfilled(name: str) -> InputError:
    return InputError("filled", "missing", f"filled is missing; it takes the player's {name}.")


def _complete(values: Values) -> SetUp:
    setup = set_up(values)
    if setup is None:
        raise _unfilled(blanks.control(wrapper.set_up(values))["name"])
    return setup


def unrevealed(values: Values) -> Json:
    """The request alone, with nothing that would spoil its dice."""
    setup = set_up(values)
    inner = setup.preview() if setup else blanks.preview(wrapper.set_up(values))
    return _told(values, inner, "requested by the GM")


def resolve(values: Values) -> Json:
    setup = set_up(values)
    return _told(values, setup.throw(values["seed"])) if setup else unrevealed(values)


def _told(values: Values, inner: Result, stage: str = "") -> Json:
    blank = blanks.control(wrapper.set_up(values)) if values["open"] else None
    text = "The request fixed the set-up and the seed, so rolling again changes nothing."
    steps = [step(text)]
    if blank and values["filled"] is not None:
        steps.append(step(f"The player filled in the {blank['name']}: {signed(values['filled'])}."))
    elif blank:
        steps.append(step(f"The player gives the {blank['name']}, which the link holds as filled."))
    told = wrapper.wrapped(values, inner, MODE.title, "asked", stage, steps)
    return told | {"stage": "reveal" if values["revealed"] else "request", "blank": blank}


def _adapt(params: list[Param], game: Game, given: Collection[str]) -> list[Param]:
    """Where the skill is open, `filled` stands in for the game's own and takes its range."""
    if "open" not in given or game.skill is None:
        return params
    own = game.named[game.skill.param]
    kept = (param for param in params if param is not own or isinstance(own, Numbers))
    return [Number(p.name, blanks.span_in(game)) if p is _FILLED else p for p in kept]


MODE: Wrapper = Wrapper(
    "ask",
    "Asked roll",
    (
        Text("seed", required=True),
        Keyword("open", ("skill",)),
        _FILLED,
        Keyword("revealed", ("yes",)),
    ),
    resolve,
    lambda values: wrapper.forecast(_complete(values)),
    odds_view=lambda values: wrapper.odds_view(_complete(values)),
    adapt=_adapt,
)
