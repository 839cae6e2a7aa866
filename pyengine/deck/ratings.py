"""Which rarity each card counts as, and on whose word."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pyengine.deck.cache import Cache, Facts, printing_key
from pyengine.deck.cards import RARITIES, Card, Deck, Rarity, lowest, paced, rarity_named
from pyengine.deck.names import card_key
from pyengine.deck.rules import EXEMPTIONS, Exemption
from pyengine.limits import check_choice

Source = Literal["choice", "table", "link", "scryfall", "printing", "file"]
PRINTINGS = ("lowest", "listed")


@dataclass(frozen=True)
class Rating:
    """A card's rarity, where that came from, and any limit of its own.

    `missing` means that Scryfall was asked, and knows no card of that name.
    """

    rarity: Rarity | None = None
    source: Source | None = None
    exemption: Exemption | None = None
    missing: bool = False


Ratings = Mapping[str, Rating]
"""Ratings by the key of the card."""


def rate(
    deck: Deck,
    *,
    chosen: Mapping[str, str] | None = None,
    table: Mapping[str, str] | None = None,
    carried: Ratings | None = None,
    cache: Cache | None = None,
    printing: str = "lowest",
) -> dict[str, Rating]:
    """Rate each card by the first source that knows it.

    In order: `chosen` and `table`, which map names to rarities; what a link `carried`; the `cache`
    of Scryfall's answers; the deck's own file. `printing` is "lowest" or "listed".
    """
    check_choice("printing", printing, PRINTINGS)
    choices, tabled = _by_key("chosen", chosen), _by_key("rarities", table)
    cache = cache or Cache()
    ratings = {}
    for card in paced(list(deck.cards.values())):
        linked = carried.get(card.key) if carried else None
        facts = cache.get(card.key)
        opinions: tuple[tuple[Rarity | None, Source], ...] = (
            (choices.get(card.key), "choice"),
            (tabled.get(card.key), "table"),
            (linked.rarity if linked else None, "link"),
            _looked_up(card, facts, cache, printing),
            (lowest(entry.rarity for entry in card.entries), "file"),
        )
        rarity, source = next((pair for pair in opinions if pair[0]), (None, None))
        exemption = EXEMPTIONS.get(card.key, facts.exemption if facts else None)
        if linked and (linked.rarity or linked.exemption is not None):
            exemption = linked.exemption
        missing = facts is not None and facts.rarity is None
        ratings[card.key] = Rating(rarity, source, exemption, missing)
    return ratings


def _by_key(field: str, rarities: Mapping[str, str] | None) -> dict[str, Rarity | None]:
    keyed = {}
    for name, word in paced(list((rarities or {}).items())):
        rarity = rarity_named(str(word))
        check_choice(field, rarity or word, RARITIES)
        keyed[card_key(name)] = rarity
    return keyed


def _looked_up(
    card: Card, facts: Facts | None, cache: Cache, printing: str
) -> tuple[Rarity | None, Source]:
    if printing == "listed":
        listed = [cache.get(printing_key(entry)) for entry in card.entries if entry.edition]
        if None in listed:
            return None, "printing"
        if rarity := lowest(each.rarity for each in listed if each):
            return rarity, "printing"
        if any(entry.rarity for entry in card.entries):
            # The file's column speaks of the listed printing, and Scryfall's lowest does not.
            return None, "printing"
    return facts.rarity if facts else None, "scryfall"
