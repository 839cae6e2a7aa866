"""What the deck screen asks. It keeps the text, the choices and the cache, and hands them in."""

import base64
from collections.abc import Mapping
from functools import lru_cache
from typing import TypedDict

from pyengine.deck import RARITIES, Deck, Rarity, rate, read_deck, read_rarities, scryfall
from pyengine.deck.cache import Cache
from pyengine.deck.names import card_key
from pyengine.deck.readers.text import check_size, lines_of
from pyengine.dice import fresh_seed
from pyengine.errors import InputError, Problem
from pyengine.features.deck import lookup, words
from pyengine.features.deck.mode import MODE, deck_link, league_link
from pyengine.features.deck.report import Report, limits_from
from pyengine.features.deck.shared import SharedDeck, Visit
from pyengine.features.deck.view import DeckCheck, check_view
from pyengine.limits import check_text
from pyengine.links import grammar
from pyengine.links.mode import Mode, Values
from pyengine.links.opening import Opened, opened

# Each tap on a rarity checks the same text again.
_read_deck = lru_cache(maxsize=1)(read_deck)


class Device(TypedDict):
    """What the device knows of rarities. The rules keep no state and read no clock."""

    chosen: Mapping[str, str]
    table: Mapping[str, str]
    cache: object
    now: float


class LeagueRule(TypedDict):
    rule: str | None
    limits: list[int] | None
    printing: str


class DeckView(TypedDict):
    """`rule` is the rule in words, and `sharedText` the list of a shared deck.

    `refusal` says why a list has no `check`, and `noLink` why a checked one is not in `link`.
    """

    link: str
    rule: str
    leagueLink: str
    sharedText: str
    check: DeckCheck | None
    refusal: Problem | None
    noLink: str


def open_link(link: str, source: str | Visit, device: Device) -> Opened[DeckView]:
    """Judge the text in the box, or a shared deck, by the link's rule."""

    def view_of(_: Mode, values: Values) -> DeckView:
        limits = limits_from(values)
        view: DeckView = {
            "link": MODE.write(values | {"list": None, "want": None, "copies": None}),
            "rule": words.league_summary(limits, values["printing"]),
            "leagueLink": league_link(values),
            "sharedText": "",
            "check": None,
            "refusal": None,
            "noLink": "",
        }
        if not isinstance(source, str):
            shared = SharedDeck(source)
            return _checked(
                {**view, "sharedText": shared.text}, shared.deck, values, device, shared
            )
        try:
            deck = _read_deck(source) if source.strip() else None
        except InputError as error:
            return {**view, "refusal": error.as_json()}
        return _checked(view, deck, _still_wanted(values, deck), device) if deck else view

    reply = opened(link, view_of)
    if view := reply["view"]:
        return {**reply, "link": view["link"], "setup": MODE.read(grammar.split(view["link"]))}
    return reply


def _checked(
    view: DeckView, deck: Deck, values: Values, device: Device, shared: SharedDeck | None = None
) -> DeckView:
    cache, printing = Cache(device["cache"]), values["printing"]
    chosen, table = _sound(device["chosen"]), _sound(device["table"])
    own = rate(deck, chosen=chosen, table=table, cache=cache, printing=printing)
    report = Report(deck, shared.ratings(own, printing) if shared else own, values)
    check = check_view(report, cache, scryfall.plan(deck, own, cache, device["now"], printing))
    if shared and shared.lacks_printings(printing):
        check["cautions"].append(words.NO_PRINTINGS)
    try:
        as_sent = shared and shared.is_as_sent(report.ratings)
        link = (
            MODE.write(values | {"list": shared.packed})
            if shared and as_sent
            else deck_link(report)
        )
    except InputError as error:
        return {**view, "check": check, "noLink": error.message}
    return {**view, "check": check, "link": link}


def _sound(stored: Mapping[str, str]) -> dict[str, str]:
    """Damage to what the device stored must not stop every check."""
    return {name: rarity for name, rarity in stored.items() if rarity in RARITIES}


def _still_wanted(values: Values, deck: Deck) -> Values:
    """Without the wanted cards that an edit has taken out of the library."""
    drawn = {entry.key for entry in deck.entries if entry.zone == "main"}
    names = values["want"] or []
    wants = zip(names, values["copies"] or [1] * len(names), strict=False)
    kept = {name: copies for name, copies in wants if card_key(name) in drawn}
    return values | {"want": list(kept) or None, "copies": list(kept.values()) or None}


def keys(source: str | Visit) -> list[str]:
    """A deck's cards, so that the page hands in only their rows of a large table."""
    try:
        return list(
            (_read_deck(source) if isinstance(source, str) else SharedDeck(source).deck).cards
        )
    except InputError:
        return []


def league(link: str) -> LeagueRule:
    """The values that make up the rule of a league's link."""
    try:
        parts = grammar.split(link)
    except InputError:
        parts = None
    if not parts or parts.mode != MODE.name:
        message = "This is not a league’s link. Its organiser gets one from Copy league link."
        raise InputError("league", "format", message)
    values = MODE.read(parts)
    limits_from(values)
    return {"rule": values["rule"], "limits": values["limits"], "printing": values["printing"]}


def seed(typed: str | None = None) -> str | None:
    """The seed of a sample hand: a fresh one, or what was typed, which is none if that is blank."""
    if typed is None:
        return fresh_seed()
    return check_text("seed", typed.strip()) if typed.strip() else None


def decode(data: str) -> str:
    """The text of a deck file, given in Base64."""
    text = "\n".join(lines_of(base64.b64decode(data), "deck"))
    if not text.strip():
        raise InputError("deck", "empty", "This file is empty, so the list stays as it was.")
    return text


def index(rarities: Mapping[str, Rarity]) -> dict[str, Rarity]:
    """A rarity table by the key of each card."""
    return {card_key(name): rarity for name, rarity in rarities.items()}


def table(data: str) -> dict[str, Rarity]:
    """The rows of a rarity table's file, given in Base64."""
    rarities = read_rarities(base64.b64decode(data))
    if not rarities:
        raise InputError("rarities", "empty", "This table has no rarities, so it was not loaded.")
    return index(rarities)


REQUESTS = {
    "open": open_link,
    "keys": keys,
    "league": league,
    "admit": check_size,
    "decode": decode,
    "table": table,
    "index": index,
    "pause": lookup.pause,
    "hear": lookup.hear,
    "seed": seed,
}
