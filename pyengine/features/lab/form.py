"""The controls that a view of the lab offers for its game and figure."""

from contextlib import suppress
from typing import TypedDict

from pyengine.errors import InputError
from pyengine.explain.explanation import sentence_case
from pyengine.explain.house_rules import OPTIONS
from pyengine.features.lab import params, specs
from pyengine.limits import Span
from pyengine.links.grid import Bands, GridSpec
from pyengine.links.mode import Values
from pyengine.links.params import Number
from pyengine.links.replay import read_game

_MOST_OPTIONS = 101
_NEW_ROWS: Values = {"low": None, "high": None}


class Option(TypedDict):
    value: int | str
    label: str


class Field(TypedDict):
    """A stepper from `low` to `high`, or with `options`, a list to pick from.

    `also` is what else a change sets. With `inside`, it is a parameter of the game's own link.
    """

    name: str
    label: str
    value: int | str
    low: int
    high: int
    options: list[Option]
    also: Values
    inside: bool


class Switch(TypedDict):
    """A house rule, with the values that switching it `on` and `off` set."""

    name: str
    label: str
    usual: str
    on: Values
    off: Values


class Form(TypedDict):
    """`game` names the game in view. `fields` stand in the open, and `rows` may be folded away."""

    game: str
    figure: list[Field]
    fields: list[Field]
    rows: list[Field]
    switches: list[Switch]
    bands: Bands | None


def form_of(values: Values) -> Form:
    """As much of the form as a faulty link allows, so that it can be mended."""
    form: Form = {"game": "", "figure": [], "fields": [], "rows": [], "switches": [], "bands": None}
    if values["view"] == "compare":
        return form
    with suppress(InputError):
        if values["setup"]:
            form["game"] = read_game(values["setup"])[0].title
        spec, figures = specs.spec_of(values), params.figures_for(values)
        if values["figure"] not in figures:
            values = values | {"figure": specs.USUAL_FIGURE}
        names = {key: figure.name for key, figure in figures.items()}
        form["figure"] = [_picker("figure", "Figure", params.figure_key(values), names)]
        uses = params.used(values)
        numbers = *spec.settings, spec.character, params.TARGET
        form["fields"] = _inputs(values) if values["setup"] else []
        form["fields"] += [_number(each) for each in numbers if each and each.name in uses]
        form["rows"] = [field for field in _rows(spec) if field["name"] in uses]
        form["switches"], form["bands"] = _switches(spec, values, uses), spec.bands
    return form


def _stepper(name: str, label: str, value: int | str, span: Span) -> Field:
    return {
        "name": name,
        "label": label,
        "value": value,
        "low": span.low,
        "high": span.high,
        "options": [],
        "also": {},
        "inside": False,
    }


def _picker(name: str, label: str, value: int | str, names: Values | dict[int, str]) -> Field:
    options: list[Option] = [{"value": key, "label": text} for key, text in names.items()]
    return {**_stepper(name, label, value, Span(0, 0)), "options": options}


def _number(param: Number) -> Field:
    if param.options:
        return _picker(param.name, param.title, param.default, dict(param.options))
    return _stepper(param.name, param.title, param.default, param.span)


def _rows(spec: GridSpec) -> list[Field]:
    if not spec.span:
        return []
    numbers = [each for each in spec.options if type(each) is Number]
    return [
        _stepper("low", f"From {spec.row}", spec.usual_rows[0], spec.span),
        _stepper("high", f"To {spec.row}", spec.usual_rows[-1], spec.span),
        *map(_number, numbers),
    ]


def _inputs(values: Values) -> list[Field]:
    """Which of a game's inputs are varied, and the values of the others."""
    inputs, (down, across) = specs.inputs_of(values["setup"]), specs.axes_of(values)
    fields: list[Field] = []
    if len(inputs) > 1:
        chosen = across.name if across else ""
        others = {each.name: each.title for each in inputs if each != down}
        if down:
            rows = {each.name: each.title for each in inputs if each != across}
            also = _NEW_ROWS | {"across": chosen or None}
            fields.append({**_picker("down", "Vary", down.name, rows), "also": also})
            second = _picker("across", "And vary", chosen, {"": "Nothing else"} | others)
            fields.append({**second, "also": {"down": down.name}})
        else:
            fields.append(_picker("across", "Vary", chosen, others))
    for each in inputs:
        if each not in (down, across):
            steps = {step: each.label(step) for step in each.steps(_MOST_OPTIONS)}
            fields.append({**_picker(each.name, each.title, each.value, steps), "inside": True})
    return fields


def _switches(spec: GridSpec, values: Values, uses: list[str]) -> list[Switch]:
    """Under Rulings, a switch that goes on turns to a grid in which it shows."""
    is_ruling = values["view"] == "ruling"
    rows = values["low"], values["high"]
    borrowed = any((grid.get("low"), grid.get("high")) == rows for grid in spec.rulings.values())
    switches: list[Switch] = []
    for name, telling in spec.rulings.items():
        if name not in OPTIONS or not (is_ruling or name in uses):
            continue
        (usual, usual_words), (other, words) = OPTIONS[name].choices.items()
        on = (_NEW_ROWS if borrowed else {}) | telling if is_ruling else {}
        # Rows that it brought go with it, even if it goes off before this form is renewed.
        brought = "low" in telling and (borrowed or (is_ruling and values[name] == usual))
        switches.append(
            {
                "name": name,
                "label": sentence_case(words),
                "usual": usual_words,
                "on": on | {name: other},
                "off": (_NEW_ROWS if brought else {}) | {name: usual},
            }
        )
    return switches
