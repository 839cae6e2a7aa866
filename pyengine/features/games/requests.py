"""Requests from the screen of a designer's game, and from the workshop."""

from pyengine.dice import fresh_seed
from pyengine.features.games import description, mode
from pyengine.features.games.editing import Edit, edited
from pyengine.features.games.workshop import draft, review, sweep
from pyengine.links import grammar
from pyengine.links.game import Game, throw_of
from pyengine.links.mode import Values
from pyengine.links.opening import Opened, opened
from pyengine.links.result import Result


def describe(link: str) -> description.Description:
    """The game that a link holds, whatever else is wrong with the link."""
    chosen = mode.MODE.variant_in(grammar.split(link)).usual
    bare = mode.MODE.write(chosen)
    return description.describe(mode.rules_of(chosen), bare, chosen.get("preset"))


def throw(link: str) -> Opened[Result]:
    """Throw a set-up, which may be a push. After a roll, start afresh."""

    def thrown(game: Game, values: Values) -> Result:
        return game.throw(game.onward(values) if throw_of(values) else values, fresh_seed())

    before = opened(link, thrown)
    result = before["view"]
    return {**before, "link": result["link"], "setup": result["setup"]} if result else before


def edit(text: str, edits: list[Edit]) -> str:
    """With no edits, it only has the page fetch the library that they need."""
    import tomlkit  # noqa: F401

    for each in edits:
        text = edited(text, each)
    return text


REQUESTS = {
    "describe": describe,
    "throw": throw,
    "draft": draft,
    "sweep": sweep,
    "review": review,
    "edit": edit,
}
