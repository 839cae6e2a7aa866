"""From characters to rolls: what a sheet can roll, alone and with its party."""

from typing import TypedDict, cast

from pyengine.art import suggestions
from pyengine.features.saves.sheets import Sheet, game_for, name_key, rating_param
from pyengine.links.mode import Values
from pyengine.links.params import Json
from pyengine.words import listed, signed

_PERSONAL = ("bonus",)
"""Parameters that go with whoever rolls, though no sheet holds them."""


class Bounds(TypedDict):
    low: int
    high: int


class SheetKind(TypedDict):
    """What the page needs to edit a game's sheets, and to set up their rolls without waiting.

    A roll has `values`, and the name and rating of what is rolled in `name_param` and
    `rating_param`. `cleared` is set too when another character takes the dice. `needs` has the
    usual value of what a roll must be told besides, such as its difficulty.
    """

    title: str
    blank: Sheet
    ratings: Bounds
    attribute_ratings: Bounds
    values: Values
    name_param: str
    rating_param: str
    cleared: Values
    needs: Values


class Way(TypedDict):
    """One way for a character to roll, such as "Climb 2"."""

    words: str
    values: Values


class Member(TypedDict):
    """More than one way means that the sheet has the skill twice, so the player is asked."""

    who: str
    ways: list[Way]


class PartyRoll(TypedDict):
    skill: str
    members: list[Member]
    remark: str


def templates() -> list[Json]:
    """The suggested minimalist characters, as the parts of a sheet that they fill."""
    cards: list[Json] = suggestions.TEMPLATES
    return [
        {name: value for name, value in card.items() if name != "focus"}
        | {"skills": [{"name": one["name"], "rating": one["bonus"]} for one in card["focus"]]}
        for card in cards
    ]


def sheet_kind(game: str, variant: dict[str, str] | None = None) -> SheetKind:
    found, rules = game_for(game, variant)
    rating = rating_param(found)
    first = min(max(1, rules.ratings.low), rules.ratings.high)
    blank: Json = {"name": "", "game": game, "notes": "", "skills": [{"name": "", "rating": first}]}
    blank |= templates()[0] if rules.attributes else {}
    blank |= {"variant": variant} if variant else {}
    named = found.ability("name", 0)
    return {
        "title": found.title,
        "blank": cast(Sheet, blank),
        "ratings": {"low": rules.ratings.low, "high": rules.ratings.high},
        "attribute_ratings": {"low": rating.span.low, "high": rating.span.high},
        "values": dict(variant or {}),
        "needs": {
            param.name: found.usual.get(param.name)
            for param in found.params
            if param.required and param is not rating and param.name not in (variant or ())
        },
        "name_param": next(param for param, value in named.items() if value == "name"),
        "rating_param": rating.name,
        "cleared": {
            name: found.defaults[name]
            for name in _PERSONAL
            if name in found.named and name != rating.name
        },
    }


def _ratings(sheet: Sheet) -> list[tuple[str, int]]:
    if "attributes" in sheet:
        return [(name.capitalize(), rating) for name, rating in sheet["attributes"].items()]
    return [(skill["name"].strip(), skill["rating"]) for skill in sheet["skills"]]


def party_rolls(party: list[Sheet]) -> list[PartyRoll]:
    """Each skill that anyone in a party of one game has, as a roll for them all."""
    names: dict[str, str] = {}
    for sheet in party:
        for name, _ in _ratings(sheet):
            names.setdefault(name_key(name), name)
    return [_party_roll(party, names[key]) for key in sorted(names) if key]


def _party_roll(party: list[Sheet], skill: str) -> PartyRoll:
    members: list[Member] = []
    lacking = []
    untrained = 0
    for sheet in party:
        game, _ = game_for(sheet["game"], sheet.get("variant"))
        untrained = game.skill.untrained if game.skill else 0
        own = {n: name for name, n in _ratings(sheet) if name_key(name) == name_key(skill)}
        if not own:
            lacking.append(sheet["name"])
        shared = {**sheet.get("variant", {}), "who": sheet["name"], "label": None}
        ways: list[Way] = [
            {"words": f"{name} {signed(rating)}", "values": game.ability(skill, rating) | shared}
            for rating, name in (own or {untrained: skill}).items()
        ]
        members.append({"who": sheet["name"], "ways": ways})
    remark = f"Without {skill}, so at {signed(untrained)}: {listed(lacking)}." if lacking else ""
    return {"skill": skill, "members": members, "remark": remark}
