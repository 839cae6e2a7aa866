"""The grid of a lab link: one that a feature has made for its game, or one made from a set-up."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from pyengine.errors import InputError
from pyengine.explain.chances import Figure
from pyengine.limits import Span
from pyengine.links import registry
from pyengine.links.game import Game
from pyengine.links.grid import Amount, Column, GridSpec, Plot, Spot
from pyengine.links.mode import Values
from pyengine.links.params import Keyword, Number, Numbers
from pyengine.links.replay import read_game
from pyengine.words import listed, quote, signed

MOST_ROWS = 21
USUAL_FIGURE = "success"
_USUAL_ROWS, _MOST_COLUMNS = 11, 12


def _made_grids() -> dict[str, GridSpec]:
    features = dict.fromkeys(registry.MODES[name].rpartition(".")[0] for name in registry.GAMES)
    modules = [f"{feature}.grid" for feature in features if feature.startswith("pyengine.")]
    found = (import_module(module).GRIDS for module in modules if find_spec(module))
    return {name: spec for grids in found for name, spec in grids.items()}


GRIDS = _made_grids()


class Input(NamedTuple):
    """Something that a player sets: whole numbers in a `span`, or else one of `choices`."""

    name: str
    title: str
    value: Any
    span: Span | None
    choices: Sequence[str] = ()
    words: Mapping[Any, str] = {}

    def label(self, step: int | str) -> str:
        return signed(step) if isinstance(step, int) else self.words.get(step, step)

    def steps(self, most: int) -> Sequence[Any]:
        """Every choice, or up to `most` numbers around the set-up's own."""
        if self.span is None:
            return self.choices
        low = max(self.span.low, min((self.value or 0) - most // 2, self.span.high - most + 1))
        return range(low, min(self.span.high, low + most - 1) + 1)


def inputs_of(setup: str) -> list[Input]:
    game, values = read_game(setup)
    found = []
    for name, title in game.labels.items():
        param = game.named[name]
        if isinstance(param, Keyword) and name not in game.choosers:
            found.append(Input(name, title, values[name], None, param.choices, param.options))
        elif isinstance(param, Number) and not isinstance(param, Numbers):
            found.append(Input(name, title, values[name], param.span))
    return found


def axes_of(lab: Values) -> tuple[Input | None, Input | None]:
    """The inputs that run down and across. Unless the link names any, they are the first two.

    A difficulty is picked along one input alone, which is then the second if there are two.
    """
    inputs = {each.name: each for each in inputs_of(lab["setup"])}
    if not inputs:
        message = "This roll has no input that a grid could vary. Compare shows its odds."
        raise InputError("setup", "no-inputs", message)
    for axis in ("down", "across"):
        if lab[axis] and lab[axis] not in inputs:
            known = listed([quote(name) for name in inputs], "or")
            message = f"A grid of this game varies {known}, not {quote(lab[axis])}."
            raise InputError(axis, "choice", message)
    if lab["view"] == "pick":
        return None, inputs[lab["across"] or list(inputs)[:2][-1]]
    if lab["down"] and lab["down"] == lab["across"]:
        raise InputError("across", "conflict", "The rows and columns need different inputs.")
    if lab["down"]:
        return inputs[lab["down"]], inputs.get(lab["across"])
    first, second, *_ = (
        *(each for each in inputs.values() if each.name != lab["across"]),
        None,
        None,
    )
    across = inputs.get(lab["across"], second)
    return (first, across) if first else (across, None)


def spec_of(lab: Values) -> GridSpec:
    if not lab["setup"]:
        return GRIDS[lab["game"]]
    return _from_setup(lab["setup"], lab["view"], lab["down"], lab["across"])


@lru_cache(maxsize=4)
def _from_setup(setup: str, view: str, down_name: str | None, across_name: str | None) -> GridSpec:
    game, values = read_game(setup)
    down, across = axes_of({"setup": setup, "view": view, "down": down_name, "across": across_name})

    def roll(spot: Spot) -> Values:
        varied = ((down, spot.row), (across, spot.column))
        return values | {axis.name: step for axis, step in varied if axis}

    fixed = [
        f"{each.title} {each.label(each.value)}"
        for each in inputs_of(setup)
        if each not in (down, across) and each.value is not None
    ]
    columns = [Column("", "Result", "", "")]
    if across:
        steps = across.steps(MOST_ROWS if view == "pick" else _MOST_COLUMNS)
        columns = [
            Column(by, across.label(by), "", f"{across.title} {across.label(by)}") for by in steps
        ]
    return GridSpec(
        name=game.title + (f" ({', '.join(fixed)})" if fixed else ""),
        row=down.title if down else "",
        span=down.span if down else None,
        usual_rows=down.steps(_USUAL_ROWS) if down else [""],
        row_label=down.label if down else str,
        across=across.title if across else "",
        columns=tuple(columns),
        figures=_figures(game, values, roll),
        own_rules=lambda _: game.resolve(values)["house_rules"],
    )


def _figures(game: Game, values: Values, roll: Callable[[Spot], Values]) -> dict[str, Plot]:
    """The game's own headline chance, the chance of each outcome, and the mean."""

    def plot(name: str, title: str, read: Callable[[Values], Amount]) -> Plot:
        return Plot(name, lambda _: title, game.name, roll, lambda cell, _: read(cell))

    def goal(cell: Values) -> Amount:
        found = game.series(cell).goal
        return found[1] if found else Fraction()

    def outcome(wanted: Figure) -> Plot:
        def read(cell: Values) -> Amount:
            for each in game.odds_view(cell)["headline"]:
                if each["key"] == wanted["key"]:
                    return Fraction(each["exact"]) if each["exact"] else each["share"]
            return Fraction()

        named = plot(wanted["label"], f"Chance of {wanted['label']}", read)
        return named._replace(good=wanted["tone"] not in ("failure", "fumble"))

    figures = {f"is-{it['key'].lower()}": outcome(it) for it in game.odds_view(values)["headline"]}
    try:
        series = game.series(values)
    except InputError:
        # A game's score can be too large to count when its outcomes are not.
        return figures
    if series.goal:
        name = series.goal[0]
        others = {key: figure for key, figure in figures.items() if figure.name != name}
        figures = {USUAL_FIGURE: plot(name, f"Chance of {name}", goal), **others}
    name = f"Mean {series.measure}"
    mean = plot(name, name, lambda cell: game.series(cell).mean)._replace(unit="number")
    return figures | {"mean": mean}
