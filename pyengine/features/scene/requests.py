"""Requests from Play. Each open scene stays folded here, so a tap costs only its own events."""

from contextlib import suppress
from typing import Any, TypedDict

from pyengine.errors import InputError
from pyengine.explain.chances import Figure, figure
from pyengine.features.saves.sheets import games_with_sheets
from pyengine.features.scene import cast, staging
from pyengine.features.scene.acting import Sealing
from pyengine.features.scene.drafts import Draft
from pyengine.features.scene.feed import Offer
from pyengine.features.scene.table import FEED_PAGE, Intent, Table
from pyengine.features.scene.view import View
from pyengine.links import registry
from pyengine.links.game import Game, game_of
from pyengine.links.params import Keyword
from pyengine.links.playing import Form, Input
from pyengine.links.replay import read_game
from pyengine.scene import Event
from pyengine.schema import schema_of

MOST_OPEN = 6

_tables: dict[str, Table] = {}


class Acted(TypedDict):
    events: list[Event]
    view: View


class Choices(TypedDict):
    """For the forms: the games that a character can be of, the games that need none, and a task."""

    sheets: list[Offer]
    others: list[Offer]
    task: list[Input]


def open_scene(
    key: str, viewer: str, events: list[Any], draft: Draft | None = None, shown: int = FEED_PAGE
) -> View:
    """`key` names the table in later requests. `draft` is one that an earlier view gave."""
    table = Table(viewer, events)
    if draft:
        with suppress(InputError):
            schema_of(Draft).check("draft", draft)
            table.draft = draft
    _tables.pop(key, None)
    _tables[key] = table
    for old in list(_tables)[:-MOST_OPEN]:
        del _tables[old]
    return table.view(shown)


def table_of(key: str) -> Table:
    if key not in _tables:
        raise InputError("key", "not-open", "The scene is not open.")
    return _tables[key]


def take(key: str, events: list[Any], shown: int = FEED_PAGE) -> View:
    table = table_of(key)
    table.take(events)
    return table.view(shown)


def act(key: str, intent: Intent, sealing: Sealing | None = None, shown: int = FEED_PAGE) -> Acted:
    table = table_of(key)
    return {"events": table.act(intent, sealing), "view": table.view(shown)}


def _variants(game: Game) -> list[tuple[Game, dict[str, str]]]:
    """A game, or else each of the variants that it lists."""
    if not game.choosers:
        return [(game, {})]
    params = [game.named[name] for name in game.choosers]
    listing = [
        {each.name: word} for each in params if isinstance(each, Keyword) for word in each.choices
    ]
    return [(game.variant(game.defaults | values), values) for values in listing]


def choices(key: str) -> Choices:
    state = table_of(key).scene.state
    sheets: dict[str, str] = {}
    for member in state.cast.values():
        with suppress(InputError):
            sheets.setdefault(cast.playing_for(state, member).game.title, member["id"])
    for game in games_with_sheets():
        sheets.setdefault(game.title, game.name)
    others = [
        Offer(label=game.title, value=game.write({**game.usual, **values}))
        for name in registry.GAMES
        for game, values in _variants(game_of(name))
        if not game.plan
    ]
    form = Form({})
    staging.task_rules(state).new_task(form)
    return {
        "sheets": [Offer(label=title, value=value) for title, value in sheets.items()],
        "others": sorted(others, key=lambda offer: bool(read_game(offer["value"])[0].skill)),
        "task": form.inputs,
    }


def chance(link: str) -> Figure:
    """The one figure of a set-up's odds that a player wants before rolling it."""
    game, values = read_game(link)
    headline = game.odds_view(values)["headline"]
    good = [each for each in headline if each["tone"] in ("success", "critical", "partial")]
    if len(good) > 1 and not game.plan and (goal := game.series(values).goal):
        return figure(*goal, "success")
    return (good or headline)[0]


REQUESTS = {"chance": chance, "open": open_scene, "take": take, "act": act, "choices": choices}
