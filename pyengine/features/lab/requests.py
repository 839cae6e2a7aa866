"""Requests from the odds lab."""

from time import monotonic

from pyengine.errors import InputError
from pyengine.features.lab import amounts, params
from pyengine.features.lab import mode as lab
from pyengine.features.lab.games import GAMES, TELLING_GRIDS
from pyengine.features.lab.grid import Cell, Grid
from pyengine.links import grammar
from pyengine.links import replay as links
from pyengine.links.mode import Values
from pyengine.links.params import Json
from pyengine.links.registry import mode_named
from pyengine.pool.task import LADDER
from pyengine.words import duration

_SLICE = 0.02
"""Seconds after which `cells` replies with what it has, so that a slow grid fills in."""
# These modes report progress, so a longer slice of them would be moved to the second worker.
_WATCHED = ("task", "opposed", "coop")
_UNWATCHED_SLICES = 5


def _values(link: str) -> Values:
    return lab.MODE.read(grammar.split(link))


def _grid(link: str) -> Grid:
    grid = lab.set_up(_values(link))
    assert isinstance(grid, Grid)
    return grid


def _controls() -> Json:
    """What the lab's forms offer."""
    return {
        "params": {param.name: param.control() for param in params.PARAMS},
        "games": {
            key: {
                "name": game.name,
                "row": game.row,
                "span": vars(game.span),
                "usual": vars(game.usual_rows),
                "rulings": game.rulings,
            }
            for key, game in GAMES.items()
        },
        "steps": [{"value": seconds, "label": duration(seconds)} for seconds in LADDER],
        "explanation": TELLING_GRIDS,
        "most": params.MOST_SETUPS,
    }


def open_link(link: str) -> Json:
    """The view without its figures; for a bad link, the values that can be kept and why not."""
    values, problems = lab.MODE.salvage(grammar.split(link))
    opened = None
    try:
        if not problems:
            opened = links.resolve(link) | lab.set_up(values).layout()
    except InputError as error:
        problems.append(error)
    figures = params.figures_for(values)
    usable = values if values["figure"] in figures else values | {"figure": "success"}
    return {
        "opened": opened,
        "controls": _controls(),
        "setup": usable,
        "uses": params.used(usable),
        "figures": [{"value": key, "label": figure.name} for key, figure in figures.items()],
        "problems": [problem.as_json() for problem in problems],
    }


def change(values: Values) -> Json:
    """Open a form's values. The form remembers more than one view uses, so leave the rest out."""
    if values["figure"] not in params.figures_for(values):
        values = values | {"figure": params.DEFAULTS["figure"]}
    link = lab.MODE.write({name: values[name] for name in (*params.used(values), "label", "who")})
    return open_link(link) | {"link": link}


def cells(link: str, start: int) -> Json:
    """The next few cells of a grid. If they are the whole of it, its conclusion comes too."""
    grid = _grid(link)
    until = monotonic() + _SLICE * (1 if grid.figure.mode in _WATCHED else _UNWATCHED_SLICES)
    found = []
    for index in range(start, len(grid.places)):
        found.append(grid.compute(index))
        if monotonic() > until:
            break
    views = {"cells": [grid.view(index, cell) for index, cell in enumerate(found, start)]}
    return views | _conclusion(grid, found) if len(found) == len(grid.places) else views


def conclude(link: str, kept: list[list[str | None]]) -> Json:
    """What a finished grid shows, and its CSV, from the `kept` of each cell."""
    return _conclusion(_grid(link), [Cell(*map(amounts.restored, pair)) for pair in kept])


def _conclusion(grid: Grid, found: list[Cell]) -> Json:
    grid.cells = found
    marked, finding = grid.finding()
    return {"marked": marked, "finding": finding, "csv": grid.sheet()}


def chart(link: str) -> Json:
    comparison = lab.set_up(_values(link))
    assert not isinstance(comparison, Grid)
    return comparison.view() | {"csv": comparison.sheet()}


def add(setups: list[str], text: str) -> Json:
    """Add a set-up, given as a link or a formula, to those being compared."""
    is_link = "/" in text and "?" in text
    added = params.setup_link(text if is_link else mode_named("free").write({"formula": text}))
    if added not in setups:
        if len(setups) >= params.MOST_SETUPS:
            message = f"A comparison holds {params.MOST_SETUPS} set-ups. Remove one to add another."
            raise InputError("setups", "count", message)
        setups = [*setups, added]
    return {"setups": setups, "link": lab.MODE.write({"view": "compare", "setups": setups})}


REQUESTS = {
    "open": open_link,
    "change": change,
    "cells": cells,
    "conclude": conclude,
    "chart": chart,
    "add": add,
}
