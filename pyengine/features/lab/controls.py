"""What the lab's screen offers before Python is ready. The build exports this as JSON."""

from collections.abc import Iterator

from pyengine.features.lab import params
from pyengine.features.lab.mode import MODE
from pyengine.features.lab.specs import GRIDS, inputs_of
from pyengine.links import registry
from pyengine.links.game import Game, game_of
from pyengine.links.params import Json, Keyword


def _other_games() -> Iterator[tuple[Game, str]]:
    """Those that no grid is made for, with each variant that a word chooses."""
    plotted = {figure.mode for spec in GRIDS.values() for figure in spec.figures.values()}
    for game in map(game_of, [name for name in registry.GAMES if name not in plotted]):
        choosers = [game.named[name] for name in game.choosers]
        if not choosers:
            yield game, game.write(game.usual)
        for param in choosers:
            for choice in param.choices if isinstance(param, Keyword) else ():
                chosen = game.defaults | {param.name: choice}
                yield game.variant(chosen), game.write({param.name: choice})


def _short_form(name: str) -> Json:
    """The first two inputs of a game, to add one of its set-ups to a comparison."""
    game = game_of(name)
    inputs = inputs_of(game.write(game.usual))[:2]
    return {
        "mode": name,
        "label": game.title,
        "values": {each.name: each.value for each in inputs},
        "inputs": [
            {
                "name": each.name,
                "label": each.title,
                "low": each.span.low if each.span else 0,
                "high": each.span.high if each.span else 0,
                "options": [{"value": key, "label": each.label(key)} for key in each.choices],
            }
            for each in inputs
        ],
    }


def controls() -> Json:
    made = [{"label": spec.name, "game": name, "setup": None} for name, spec in GRIDS.items()]
    others = [
        {"label": game.title, "game": None, "setup": setup}
        for game, setup in _other_games()
        if inputs_of(setup)
    ]
    return {
        "params": {param.name: param.control() for param in MODE.params},
        "views": params.VIEWS,
        "readings": params.READINGS,
        "games": made + others,
        "shortForms": [_short_form(name) for name in list(GRIDS)[:2]],
        "mostSetups": params.MOST_SETUPS,
    }
