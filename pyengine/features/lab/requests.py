"""Requests from the odds lab."""

from contextlib import suppress
from time import monotonic
from typing import Literal, TypedDict

from pyengine.errors import InputError
from pyengine.features.lab import amounts, params
from pyengine.features.lab import mode as lab
from pyengine.features.lab.form import Form, form_of
from pyengine.features.lab.grid import Cell, Grid
from pyengine.features.lab.views import Answer, Kept, LabView
from pyengine.links import grammar
from pyengine.links.mode import Mode, Values, heading
from pyengine.links.opening import Opened, opened
from pyengine.links.registry import mode_named

SLICE = 0.25
"""Seconds after which a count replies with what it has, so that a slow grid fills in."""


class LabReply(TypedDict):
    """`spare` has the values that this view has no use for, which another may take up again."""

    opened: Opened[LabView]
    form: Form
    spare: Values


def open_link(link: str, spare: Values | None = None) -> LabReply:
    """With `spare`, the link comes from the form, which may hold more than one view uses."""
    if spare is not None:
        values, problems = lab.MODE.salvage(grammar.split(link))
        with suppress(InputError):
            if not problems:
                values, spare = params.sift(values, spare)
                link = lab.MODE.write(values)
    reply = opened(link, _view)
    return {"opened": reply, "form": form_of(reply["setup"]), "spare": spare or {}}


def _view(_: Mode, values: Values) -> LabView:
    view = lab.set_up(values, quick=True)
    shown: LabView = {
        "link": lab.MODE.write(values),
        "view": values["view"],
        "heading": heading(values),
        "title": view.title,
        "setting": view.setting,
        "summary": lab.resolve(values)["summary"],
        "houseRules": view.house_rules,
        "reminder": "",
        "rounded": "Percentages",
        "entries": [],
        "answer": _answer(0 if values["setups"] else 1),
    }
    if not isinstance(view, Grid):
        return {**shown, "entries": view.entries()}
    if view.figure.unit != "chance":
        shown["rounded"] = "Rounded"
    return {**shown, "reminder": view.spec.reminder, "answer": _count_on(view, [], SLICE)}


def _answer(done: float) -> Answer:
    return {"done": done, "kept": [], "table": None, "lines": None, "finding": "", "remark": None}


def _count_on(grid: Grid, kept: Kept, seconds: float) -> Answer:
    grid.cells = [Cell(*map(amounts.restored, pair)) for pair in kept]
    until = monotonic() + seconds
    while not grid.is_whole:
        grid.cells.append(grid.compute(len(grid.cells)))
        if monotonic() >= until:
            break
    answer = _answer(len(grid.cells) / len(grid.places))
    answer["kept"] = [(amounts.stored(now), amounts.stored(before)) for now, before in grid.cells]
    answer["table"] = grid.table()
    if grid.is_whole:
        answer["finding"], answer["remark"] = grid.finding()[1], grid.remark()
    return answer


def count(link: str, kept: Kept, seconds: float = SLICE) -> Answer:
    """A comparison's lines, or a grid with at least one more cell than is `kept`."""
    view = lab.set_up(lab.MODE.read(grammar.split(link)), quick=True)
    if isinstance(view, Grid):
        return _count_on(view, kept, seconds)
    return {**_answer(1), "lines": view.lines()}


def file(link: str, kept: Kept, kind: Literal["csv", "svg"], url: str) -> str:
    """The text of a finished view's download. `url` is where the page is."""
    from pyengine.features.lab import sheets
    from pyengine.features.lab.charts.svg import as_file

    view = lab.set_up(lab.MODE.read(grammar.split(link)), quick=True)
    if isinstance(view, Grid):
        view.cells = [Cell(*map(amounts.restored, pair)) for pair in kept]
    notes = [("Set-up", view.setting), *(("House rule", rule) for rule in view.house_rules)]
    if kind == "csv":
        return sheets.for_spreadsheets(view.sheet(), [*notes, ("Link", url + link)])
    rules = [f"House rule: {rule}" for rule in view.house_rules]
    return as_file(view.title, [view.setting, *rules], view.drawing())


def add(setups: list[str], text: str) -> list[str]:
    """Add a set-up, given as a link or a formula, to those being compared."""
    is_link = "/" in text and "?" in text
    added = params.setup_link(text if is_link else mode_named("free").write({"formula": text}))
    if added in setups:
        return setups
    if len(setups) >= params.MOST_SETUPS:
        message = f"A comparison holds {params.MOST_SETUPS} set-ups. Remove one to add another."
        raise InputError("setups", "count", message)
    # Refused now if they would not fit one link.
    lab.MODE.write({"view": "compare", "setups": [*setups, added]})
    return [*setups, added]


REQUESTS = {"open": open_link, "count": count, "file": file, "add": add}
