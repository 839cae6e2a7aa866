"""A character's sheet, for any of the three games."""

from typing import Any

from pyengine.art.minimalist import ATTRIBUTES, FOCUS
from pyengine.art.table import RATING
from pyengine.errors import InputError
from pyengine.features.saves.shapes import Check, having, list_of, one_of, some_of, text, whole
from pyengine.limits import Span, check_text
from pyengine.links.params import Json
from pyengine.pool.rules import SKILL

RATINGS = {"pool": SKILL, "art": RATING, "mini": Span(1, FOCUS.high)}
"""What a skill's rating takes in each game. A minimalist's skills are its focus abilities."""

GAMES = tuple(RATINGS)
MOST_ENTRIES = 60
NOTES_LENGTH = 2_000
CARD_TEXTS = ("race", "race_note", "class", "class_note")

_ATTRIBUTES = dict.fromkeys(ATTRIBUTES, whole(RATING))
_EVERY_SHEET = having(
    {"name": text(), "game": one_of(GAMES), "notes": text(NOTES_LENGTH, may_be_empty=True)}
)


def _skill_name(_: str, name: Any) -> None:
    if name == "":
        raise InputError("skills", "empty", "One of the skills has no name: name it or remove it.")
    text()("skills", name)


def _skills(span: Span) -> Check:
    return list_of(having({"name": _skill_name, "rating": whole(span)}), MOST_ENTRIES)


def _attributes(field: str, value: Any) -> None:
    having(_ATTRIBUTES)(field, value)
    some_of(_ATTRIBUTES)(field, value)


_CARD = {
    **dict.fromkeys(CARD_TEXTS, text(may_be_empty=True)),
    "attributes": _attributes,
    "equipment": list_of(text(), MOST_ENTRIES),
}
_BY_GAME = {
    game: having({"skills": _skills(span)} | (_CARD if game == "mini" else {}))
    for game, span in RATINGS.items()
}


def check_sheet(field: str, sheet: Any) -> None:
    _EVERY_SHEET(field, sheet)
    _BY_GAME[sheet["game"]](field, sheet)


def tidy_sheet(sheet: Any) -> Json:
    """A checked sheet with its own fields alone, and its text as a link would give it back."""
    check_sheet("character", sheet)
    names = ("name", "game", "notes", "skills", *(_CARD if sheet["game"] == "mini" else ()))
    return {name: _normalised(sheet[name]) for name in names}


def _normalised(value: Any) -> Any:
    if isinstance(value, list):
        return [_normalised(entry) for entry in value]
    if isinstance(value, dict):
        return {name: _normalised(entry) for name, entry in value.items()}
    return check_text("text", value, NOTES_LENGTH) if value and isinstance(value, str) else value
