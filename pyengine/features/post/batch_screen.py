"""The screen of a batch. Each roll's form comes from its game."""

from typing import NotRequired, TypedDict

from pyengine.features.post import batch
from pyengine.features.post.setups import SetUp, setting
from pyengine.features.post.shown import Shown, shown
from pyengine.links.game import Game, game_of
from pyengine.links.mode import NAMING, Values
from pyengine.links.opening import Opened, opened
from pyengine.links.params import Keyword, Number, Numbers, Param
from pyengine.links.replay import with_fresh_seed


class Option(TypedDict):
    value: int | str
    label: str


class Field(TypedDict):
    """A list if it has `options`, a number if it has `low` and `high`, and otherwise text."""

    name: str
    label: str
    options: NotRequired[list[Option]]
    low: NotRequired[int]
    high: NotRequired[int]


class Form(TypedDict):
    """One roll. Its first field is the one in which rolls usually differ.

    `more` gives the whole set-up in words, if it holds something that no field shows.
    """

    mode: str
    title: str
    values: Values
    fields: list[Field]
    more: str | None


class BatchView(Shown):
    forms: list[Form]


def _field(param: Param, label: str) -> Field:
    found: Field = {"name": param.name, "label": label}
    options = param.options
    if isinstance(param, Keyword) and not options:
        options = {word: word.replace("-", " ").capitalize() for word in param.choices}
    if options and not isinstance(param, Numbers):
        found["options"] = [{"value": value, "label": words} for value, words in options.items()]
    elif isinstance(param, Number) and not isinstance(param, Numbers):
        found["low"], found["high"] = param.span.low, param.span.high
    return found


def form_of(game: Game, values: Values) -> Form:
    names = sorted(game.labels, key=lambda name: not game.skill or name != game.skill.param)
    fields = [_field(game.named[name], game.labels[name]) for name in names]
    seen = (*names, *game.choosers, *(param.name for param in NAMING))
    usual = game.defaults | dict(game.usual)
    is_unusual = any(values[name] != usual[name] for name in values if name not in seen)
    given = {name: at for name, at in values.items() if name in names or at != game.defaults[name]}
    more = setting(game.preview(values)) if is_unusual else None
    return {
        "mode": game.name,
        "title": game.title,
        "values": given,
        "fields": fields,
        "more": more,
    }


def _view(_: object, values: Values) -> BatchView:
    result = batch.resolve(values)
    rows = result["results"]
    forms = [form_of(game_of(row["mode"], row["planned"]), row["planned"]) for row in rows]
    return {**shown(result), "forms": forms}


def open_batch(link: str) -> Opened[BatchView]:
    return opened(link, _view)


def throw_batch(link: str) -> Opened[BatchView]:
    return open_batch(with_fresh_seed(link))


def start_batch(link: str, plan: list[int] | None = None) -> str:
    """A batch of two of a dice screen's set-up, such as Goblin 1 and Goblin 2, under its label."""
    setup = SetUp.after(link, plan)
    who = setup.values["who"]
    rolls = [
        setup.mode.write(setup.values | {"label": None, "who": who and f"{who} {number}"})
        for number in (1, 2)
    ]
    return batch.MODE.write({"label": setup.values["label"], "rolls": rolls})
