"""`#v1/lab`: a grid of odds, a comparison, the effect of a ruling, or a difficulty to pick."""

from typing import TYPE_CHECKING, NoReturn

from pyengine.errors import InputError
from pyengine.features.lab import params
from pyengine.features.lab.grid import Grid
from pyengine.features.lab.pick import Pick
from pyengine.features.lab.ruling import RulingGrid
from pyengine.links.mode import Mode, Values, headed
from pyengine.links.params import Json
from pyengine.words import listed, printable

if TYPE_CHECKING:
    from pyengine.features.lab.compare import Comparison


def set_up(values: Values, *, quick: bool = False) -> "Grid | Comparison":
    """With `quick`, a figure that is shown rounded may be an estimate."""
    params.check_used(values)
    if values["view"] == "compare":
        # The first grid must not wait for what only a comparison needs.
        from pyengine.features.lab.compare import Comparison

        return Comparison(values)
    return {"grid": Grid, "ruling": RulingGrid, "pick": Pick}[values["view"]](values, quick)


def resolve(values: Values) -> Json:
    view = set_up(values)
    rules = view.house_rules
    summary = f"{view.title}: {view.setting}"
    if rules:
        summary += f" (house rule{'s' * (len(rules) > 1)}: {listed(rules)})"
    return {
        "summary": printable(headed(values, f"{summary}.")),
        "steps": [],
        "roll": None,
        "title": view.title,
        "setting": view.setting,
        "house_rules": rules,
        "setup": values,
    }


def forecast(values: Values) -> Json:
    return set_up(values).forecast()


def odds_view(_: Values) -> NoReturn:
    message = "A lab link's odds are a table: print it with sixfold grid, or add --json."
    raise InputError("mode", "no-forecast", message)


MODE = Mode(
    "lab", "Odds lab", params.PARAMS, resolve, forecast, params.without_usual_rows, odds_view
)
