"""Reading the lists that people bring. No line vanishes: what cannot be read is listed."""

from pyengine.deck.cards import Deck
from pyengine.deck.ratings import RarityTable
from pyengine.deck.readers.columns import find_header
from pyengine.deck.readers.lists import read_list
from pyengine.deck.readers.markup import read_markup
from pyengine.deck.readers.pile import Pile
from pyengine.deck.readers.sheets import is_within_a_list, read_sheet, read_table
from pyengine.deck.readers.text import lines_of

__all__ = ["read_deck", "read_rarities"]


def read_deck(source: str | bytes) -> Deck:
    """Read a deck from its text or its file's bytes, whatever the format.

    Raises `InputError` if it is past the size limits or holds no deck.
    """
    lines = lines_of(source, "deck")
    pile = Pile()
    first = next((line.strip() for line in lines if line.strip()), "")
    if first.startswith("<") and not first.startswith("<http"):
        read_markup(lines, pile)
    elif (header := find_header(lines)) and not is_within_a_list(lines, header):
        read_sheet(lines, header, pile)
    else:
        read_list(lines, pile)
    return pile.deck()


def read_rarities(source: str | bytes) -> RarityTable:
    """Read a table with the columns `name,rarity`. A card listed twice has its lowest."""
    return read_table(lines_of(source, "rarities"))
