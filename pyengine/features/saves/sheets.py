"""A character's sheet, for any game that takes one."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, TypedDict

from pyengine.errors import InputError
from pyengine.limits import LINK_LENGTH, TEXT_LENGTH
from pyengine.links import registry
from pyengine.links.game import Game, game_of
from pyengine.links.game import Sheet as SheetRules
from pyengine.links.params import Number
from pyengine.schema import Length, schema_of
from pyengine.words import listed, quote

MOST_ENTRIES = 60
NOTES_LENGTH = 2_000
CARD_TEXTS = ("race", "race_note", "class", "class_note")
CARD_FIELDS = (*CARD_TEXTS, "attributes", "equipment")

Name = Annotated[str, Length(TEXT_LENGTH, may_be_empty=False)]
Words = Annotated[str, Length(TEXT_LENGTH)]


class Skill(TypedDict):
    name: Name
    rating: int


_Card = TypedDict(
    "_Card",
    {
        "race": Words,
        "race_note": Words,
        "class": Words,
        "class_note": Words,
        "attributes": dict[str, int],
        "equipment": Annotated[list[Name], Length(MOST_ENTRIES)],
    },
    total=False,
)


class Sheet(_Card):
    """`game` is the mode that it rolls in, and `variant` has the values that choose a designer's.

    A game with attributes has the fields of a card too, and its skills are its focus abilities.
    """

    name: Name
    game: str
    notes: Annotated[str, Length(NOTES_LENGTH)]
    skills: Annotated[list[Skill], Length(MOST_ENTRIES)]
    variant: NotRequired[dict[str, Annotated[str, Length(LINK_LENGTH, may_be_empty=False)]]]


def games_with_sheets() -> list[Game]:
    """One game for each kind of sheet, leaving out designers' games."""
    games = (game_of(name) for name in registry.GAMES)
    return [game for game in games if game.sheet and game.sheet.game == game.name]


def game_for(name: str, variant: Mapping[str, str] | None = None) -> tuple[Game, SheetRules]:
    """The game that a sheet names, and what it says of sheets."""
    if name in registry.GAMES:
        game = game_of(name)
        if stray := [chooser for chooser in variant or () if chooser not in game.choosers]:
            raise InputError("variant", "conflict", f"{game.title} has no {quote(stray[0])}.")
        game = game.variant(game.defaults | dict(variant)) if variant else game
        if game.sheet and game.sheet.game == name:
            return game, game.sheet
        if variant:
            raise InputError(
                "game", "choice", f"{game.title} has no rating for a character to give."
            )
    takes = listed([game.name for game in games_with_sheets()], "or")
    raise InputError("game", "choice", f"game takes {takes}, not {quote(name)}.")


def check_for_game(_: str, sheet: Sheet) -> None:
    """The limits that differ from game to game."""
    game, rules = game_for(sheet["game"], sheet.get("variant"))
    for skill in sheet["skills"]:
        rules.ratings.check("skills", skill["rating"], f"The rating of {quote(skill['name'])}")
    if not rules.attributes:
        return
    for name in CARD_FIELDS:
        if name not in sheet:
            raise InputError(name, "missing", f"{name} is missing.")
    if set(sheet["attributes"]) != set(rules.attributes):
        raise InputError("attributes", "format", f"attributes takes {listed(rules.attributes)}.")
    for name, rating in sheet["attributes"].items():
        rating_param(game).span.check(name, rating, name.capitalize())


def rating_param(game: Game) -> Number:
    param = game.named[game.skill.param] if game.skill else None
    assert isinstance(param, Number)
    return param


def check_sheet(sheet: Any) -> Sheet:
    schema_of(Annotated[Sheet, check_for_game]).check("character", sheet)
    checked: Sheet = sheet
    return checked


def name_key(name: str) -> str:
    """What two names share if they are the same but for capitals and spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def tidy_sheet(sheet: Sheet) -> Sheet:
    """A sheet as it was typed, checked, with its own fields alone and no space around its text."""
    typed = _trimmed(
        {name: value for name, value in sheet.items() if name in Sheet.__annotations__}
    )
    if not typed["name"]:
        raise InputError("name", "empty", "Give the character a name.")
    if not all(skill["name"] for skill in typed["skills"]):
        raise InputError("skills", "empty", "One of the skills has no name: name it or remove it.")
    if not all(typed.get("equipment", ())):
        raise InputError(
            "equipment", "empty", "One of the items has no name: name it or remove it."
        )
    ratings = [(skill["name"], skill["rating"]) for skill in typed["skills"]]
    for name, rating in (*ratings, *typed.get("attributes", {}).items()):
        if type(rating) is not int:
            message = f"The rating of {quote(name)} takes a whole number, not {quote(str(rating))}."
            raise InputError("skills", "format", message)
    if not game_for(typed["game"], typed.get("variant"))[1].attributes:
        typed = {name: value for name, value in typed.items() if name not in CARD_FIELDS}
    return check_sheet(typed)


def _trimmed(value: Any) -> Any:
    if isinstance(value, list):
        return [_trimmed(entry) for entry in value]
    if isinstance(value, dict):
        return {name: _trimmed(entry) for name, entry in value.items()}
    return unicodedata.normalize("NFC", value.strip()) if isinstance(value, str) else value


def remarks_on(sheet: Sheet) -> list[str]:
    """Where one sheet has a skill twice, both stay, and its owner is asked."""
    spellings: dict[str, list[str]] = {}
    for skill in sheet["skills"]:
        spellings.setdefault(name_key(skill["name"]), []).append(quote(skill["name"]))
    return [
        f"Are {listed(names)} one skill? Remove or rename one, or a party roll will ask which."
        for key, names in spellings.items()
        if key and len(names) > 1
    ]
