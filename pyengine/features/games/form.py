"""A draft as the workshop's controls show it. They stay usable while the draft has a mistake."""

from typing import Any, TypedDict

from pyengine.features.games.edges import edge_in, in_words, reach
from pyengine.features.games.editing import PLAIN_DICE
from pyengine.games import SetUp
from pyengine.games.file import MOST


class EdgeForm(TypedDict):
    """It reads `words`, then `number`, then `offset`."""

    words: str
    number: int
    offset: str
    low: int
    high: int


class OutcomeForm(TypedDict):
    name: str
    when: str
    tone: str
    text: str
    edge: EdgeForm | None


class HandForm(TypedDict):
    """`count` and `sides` are those of the formula's first dice, if they are plain numbers."""

    name: str
    when: str
    formula: str
    count: int | None
    sides: int | None


class ChoiceForm(TypedDict):
    label: str
    number: int | str


class InputForm(TypedDict):
    name: str
    title: str
    numbers: dict[str, int | str]
    choices: list[ChoiceForm]


class Form(TypedDict):
    name: str
    credit: str
    score: str
    inputs: list[InputForm]
    hands: list[HandForm]
    outcomes: list[OutcomeForm]


def form_of(data: dict[str, Any], setup: SetUp | None) -> Form:
    """Edges need a `setup`, so a draft with a mistake has none."""
    return {
        "name": _text(data, "name"),
        "credit": _text(data, "credit"),
        "score": _text(data, "score"),
        "inputs": list(map(_input, _entries(data, "inputs"))),
        "hands": list(map(_hand, _entries(data, "hands"))),
        "outcomes": [_outcome(*each, setup) for each in enumerate(_entries(data, "outcomes"))],
    }


def _entries(data: dict[str, Any], section: str) -> list[dict[str, Any]]:
    found = data.get(section)
    entries = found[: MOST[section] + 1] if isinstance(found, list) else []
    return [entry if isinstance(entry, dict) else {} for entry in entries]


def _text(entry: dict[str, Any], key: str) -> str:
    return str(entry.get(key, ""))


def _number(value: object) -> int | str:
    return value if type(value) is int else str(value)


def _input(entry: dict[str, Any]) -> InputForm:
    choices = entry.get("choices")
    pairs = choices.items() if isinstance(choices, dict) else ()
    numbers = {key: _number(entry.get(key, 0)) for key in ("low", "high")}
    return {
        "name": _text(entry, "name"),
        "title": _text(entry, "title"),
        "numbers": {} if "choices" in entry else numbers,
        "choices": [{"label": label, "number": _number(number)} for label, number in pairs],
    }


def _hand(entry: dict[str, Any]) -> HandForm:
    dice = PLAIN_DICE.match(_text(entry, "formula"))
    return {
        "name": _text(entry, "name"),
        "when": _text(entry, "when"),
        "formula": _text(entry, "formula"),
        "count": int(dice[1] or 1) if dice else None,
        "sides": int(dice[2]) if dice else None,
    }


def _outcome(position: int, entry: dict[str, Any], setup: SetUp | None) -> OutcomeForm:
    return {
        "name": _text(entry, "name"),
        "when": _text(entry, "when"),
        "tone": _text(entry, "tone"),
        "text": _text(entry, "text"),
        "edge": _edge(setup, position, entry["when"]) if setup and "when" in entry else None,
    }


def _edge(setup: SetUp, position: int, when: str) -> EdgeForm | None:
    if not (edge := edge_in(when)):
        return None
    low, high = reach(setup, position, edge)
    return {
        "words": in_words(f"{edge.before}{edge.subject} {edge.symbol}"),
        "number": edge.number,
        "offset": edge.offset and f"+ {edge.offset}",
        "low": low,
        "high": high,
    }
