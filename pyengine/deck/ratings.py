"""Which rarity each card counts as, and on whose word."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, cast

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

    `missing` means that Scryfall was asked, and knows no card of that name. `by_hand` means that
    a person set the rarity, here or before sending a link. `rival` is an opinion that differs.
    """

    rarity: Rarity | None = None
    source: Source | None = None
    exemption: Exemption | None = None
    missing: bool = False
    by_hand: bool = False
    rival: "Rating | None" = None


Ratings = Mapping[str, Rating]
"""Ratings by the key of the card."""


class RarityTable(dict[str, Rarity]):
    """Rarities by name, indexed once, so that rating a deck costs only what its size does."""

    def __init__(self, rarities: Mapping[str, Rarity]) -> None:
        super().__init__(rarities)
        self._index()

    def _index(self) -> None:
        self._names = {card_key(name): name for name in paced(list(self))}
        self._size = len(self)

    def of(self, key: str) -> Rarity | None:
        if self._size != len(self):
            self._index()
        return self.get(self._names.get(key, key))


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
    choices, tabled = _as_table("chosen", chosen), _as_table("rarities", table)
    cache = cache or Cache()
    ratings = {}
    for card in paced(list(deck.cards.values())):
        linked = carried.get(card.key) if carried else None
        facts = cache.get(card.key)
        opinions: tuple[tuple[Rarity | None, Source], ...] = (
            (choices.of(card.key), "choice"),
            (tabled.of(card.key), "table"),
            (linked.rarity if linked else None, "link"),
            _looked_up(card, facts, cache, printing),
            (lowest(entry.rarity for entry in card.entries), "file"),
        )
        rarity, source = next((pair for pair in opinions if pair[0]), (None, None))
        exemption = EXEMPTIONS.get(card.key, facts.exemption if facts else None)
        if linked and (linked.rarity or linked.exemption is not None):
            exemption = linked.exemption
        missing = facts is not None and facts.rarity is None
        by_hand = linked.by_hand if linked and source == "link" else source in ("choice", "table")
        ratings[card.key] = Rating(rarity, source, exemption, missing, by_hand)
    return ratings


def weigh(linked: Rating, own: Rating, *, afresh: bool = False) -> Rating:
    """A link's word on a card beside the reader's own. The link's stands, unless `afresh`."""
    first, second = (own, linked) if afresh else (linked, own)
    if first.rarity is None:
        return second if second.rarity else replace(linked, missing=own.missing)
    agree = second.rarity is None or (
        first.exemption == second.exemption and (first.exemption or first.rarity == second.rarity)
    )
    return first if agree else replace(first, rival=second)


def _as_table(field: str, rarities: Mapping[str, str] | None) -> RarityTable:
    if isinstance(rarities, RarityTable):
        return rarities
    return RarityTable(
        {
            name: rarity_named(str(word)) or cast(Rarity, check_choice(field, word, RARITIES))
            for name, word in paced(list((rarities or {}).items()))
        }
    )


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
