"""Someone else's deck: what its link says of each card, beside what the reader's device knows."""

from typing import TypedDict

from pyengine.deck import RARITIES, Card, Rating, export, rate
from pyengine.deck.packing import unpack
from pyengine.deck.ratings import Ratings, weigh
from pyengine.errors import InputError
from pyengine.features.deck.mode import MODE
from pyengine.links import grammar
from pyengine.words import printable


class Visit(TypedDict):
    """The link as it was opened, and the reader's taps. `afresh` puts the device's word first."""

    link: str
    chosen: dict[str, str]
    afresh: bool


class SharedDeck:
    def __init__(self, visit: Visit) -> None:
        values = MODE.salvage(grammar.split(visit["link"]))[0]
        if not values["list"]:
            raise InputError("list", "missing", "This link holds no deck.")
        self.visit = visit
        self.packed: str = values["list"]
        self.printing: str = values["printing"]
        self.deck, self.carried = unpack(self.packed)

    @property
    def text(self) -> str:
        unread = "".join(f"{printable(each.text)}\n" for each in self.deck.unread)
        return export(self.deck) + unread

    def lacks_printings(self, printing: str) -> bool:
        """Whether the reader asks for listed printings, and the link has none to go by."""
        listed = any(entry.edition for entry in self.deck.entries)
        return printing == "listed" != self.printing and not listed

    def ratings(self, own: Ratings, printing: str) -> dict[str, Rating]:
        linked = rate(self.deck, chosen=self.visit["chosen"], carried=self.carried)
        return {
            key: self._rating(card, linked[key], own[key], printing)
            for key, card in self.deck.cards.items()
        }

    def _rating(self, card: Card, linked: Rating, own: Rating, printing: str) -> Rating:
        if linked.source == "choice":
            return linked
        is_printed = any(entry.edition for entry in card.entries)
        if printing != self.printing and (is_printed or printing == "lowest"):
            # The link's rarity answers another question.
            return own
        if printing == "listed" and own.source == "scryfall" and linked.rarity and own.rarity:
            # A printing that the link leaves out may well be rarer than the card's lowest.
            may_be_rarer = RARITIES.index(linked.rarity) >= RARITIES.index(own.rarity)
            if may_be_rarer and linked.exemption == own.exemption:
                return linked
        return weigh(linked, own, afresh=self.visit["afresh"])

    def is_as_sent(self, ratings: Ratings) -> bool:
        return all(
            (now.rarity, now.exemption, now.by_hand) == (sent.rarity, sent.exemption, sent.by_hand)
            for now, sent in ((ratings[key], self.carried[key]) for key in ratings)
        )
