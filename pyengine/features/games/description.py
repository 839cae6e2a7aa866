"""What a screen needs to know to offer a game."""

from typing import TypedDict

from pyengine.features.games.words import setting_words
from pyengine.games import Rules
from pyengine.games.rules import Input

_MOST_BUTTONS = 7


class Option(TypedDict):
    value: int | str
    label: str


class InputView(TypedDict):
    """A choice, or a number with few settings, has `options`. Any other number has none."""

    name: str
    title: str
    default: int | str
    low: int | None
    high: int | None
    options: list[Option]


class OutcomeView(TypedDict):
    name: str
    tone: str
    text: str | None


class Description(TypedDict):
    """`text` is the game's file, and `link` its bare set-up."""

    name: str
    credit: str | None
    preset: str | None
    link: str
    text: str
    inputs: list[InputView]
    outcomes: list[OutcomeView]


def input_view(given: Input) -> InputView:
    listed = not given.span or len(given.settings) <= _MOST_BUTTONS
    return {
        "name": given.name,
        "title": given.title,
        "default": given.default,
        "low": given.span.low if given.span else None,
        "high": given.span.high if given.span else None,
        "options": [
            {"value": setting, "label": setting_words(setting)}
            for setting in (given.settings if listed else ())
        ],
    }


def describe(rules: Rules, link: str, preset: str | None) -> Description:
    return {
        "name": rules.name,
        "credit": rules.credit,
        "preset": preset,
        "link": link,
        "text": rules.text,
        "inputs": list(map(input_view, rules.inputs)),
        "outcomes": [
            {"name": name, "tone": outcome.tone or "plain", "text": outcome.text}
            for name, outcome in rules.named_outcomes.items()
        ],
    }
