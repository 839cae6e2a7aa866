"""The words that head a part of a list."""

import re

from pyengine.deck.names import card_key
from pyengine.deck.readers.pile import Place

_PLACES: dict[Place, str] = {
    "main": "deck, main, main deck, maindeck, mainboard, main board, decklist, deck list, library, "
    "mazzo, mazo, baralho, デッキ, колода, 덱, 套牌",
    "sideboard": "sideboard, side board, side deck, side, sb, reserve, reserva, riserva, "
    "banquillo, サイドボード, сайдборд, 사이드보드, 备牌",
    "commander": "commander, commanders, command zone, commandant, comandante, kommandeur, 統率者",
    "companion": "companion, compagnon, compagno, companero, companheiro, gefahrte, 相棒",
    "aside": "maybeboard, maybe board, maybe, considering, wishlist, scratchpad, token, tokens, "
    "tokens & extras, attractions, stickers, contraptions, planes, schemes, avatar, dungeon",
}
_PLACE_NAMED = {
    card_key(word): place for place, words in _PLACES.items() for word in words.split(", ")
}

_GROUPS = (
    "creature, land, instant, sorcery, sorceries, sorc, artifact, enchantment, planeswalker, "
    "spell, battle, other, other spell, noncreature spell, non creature spell, basic land, "
    "nonbasic land, mana base, manabase, ramp, removal, draw, card draw, interaction, utility, "
    "counterspells, board wipe, win condition, total, card total, total card"
)
_GROUP_WORDS = frozenset(word + end for word in _GROUPS.split(", ") for end in ("", "s")) | {
    "cards"
}
_QUALIFIERS = re.compile(
    r"^(?:(?:legendary|snow|basic|artifact|enchantment|kindred|tribal|other|utility|dual|fetch"
    r"|non ?(?:legendary|creature|basic|land)) )+"
)

MISSPELT_CARDS = ("counterspells", "planes")
"""Headings that, with a number, may be Counterspell or Plains."""

DECORATION = " \t:;,#*=-–—_/[]~\"'"
_TALLY_AFTER = re.compile(
    r"[(\[] ?[0-9]{1,5}[a-z ]{0,12}[)\]]?$|(?<=[ :,;\t])[0-9]{1,5}(?: cards)?$"
)
_TALLY_BEFORE = re.compile(r"[0-9]{1,5} (?:cards? )?(.*)")
# Only these follow a tally outside a comment, since `1 Battle` or `1 Avatar` could be a card.
_NEVER_A_CARD = re.compile(
    r".*s|.*sorc\.?|(?:main|side|maybe) ?(?:deck|board)?|deck|commander|companion"
)
_AND = re.compile(r" and | ?[&+/] ?")
_LONGEST, _LONGEST_PLACE = 60, 20


def heading_words(line: str) -> str:
    """A line without the marks and the tally that a heading may carry: `== Lands (24) ==`."""
    if len(line) > _LONGEST:
        return ""
    words = line.lower().strip(DECORATION)
    tallied = _TALLY_BEFORE.fullmatch(words)
    if tallied and (line.startswith("//") or _NEVER_A_CARD.fullmatch(tallied[1])):
        return tallied[1]
    return _TALLY_AFTER.sub("", words).strip(DECORATION)


def place_named(words: str) -> Place | None:
    if "/" in words or len(words) > _LONGEST_PLACE:
        return None
    return _PLACE_NAMED.get(card_key(words))


def is_group(words: str) -> bool:
    """Whether this heads a kind of card, as `creatures` or `instants and sorceries` do."""
    parts = (part.strip(".").replace("-", " ") for part in _AND.split(words))
    return all(part in _GROUP_WORDS or _QUALIFIERS.sub("", part) in _GROUP_WORDS for part in parts)
