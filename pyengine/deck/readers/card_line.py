"""One line of a text list, in any tool's dialect: `SB: 2x [M11:149] Name (M11) 149 *F* #tag`."""

import re
from dataclasses import dataclass

from pyengine.deck.cards import Rarity, rarity_named
from pyengine.deck.readers.headings import place_named
from pyengine.deck.readers.pile import (
    BAD_COUNT,
    LONGEST_LINE,
    NO_NAME,
    URL_HINT,
    Place,
    Unreadable,
    count_in,
)

_URL = re.compile(r"<?(?:https?://|www\.|[a-z0-9.-]{1,60}\.(?:com|net|org|gg|io|app)/)", re.I)
_BULLET = re.compile(r"[-*•·–] +")
_ZONE_PREFIX = re.compile(r"(\w{2,12}) ?: *")
_LAST_CELL = re.compile(r"[,;\t] ?\"?([A-Za-z _]{1,12})\"?$")
_COUNT_FIRST = re.compile(
    r"\"?[xX×]?([0-9]+)\"?(?: ?[xX×](?:[ \t]+|$)|[x×](?=[A-Z])| ?[,;\t](?![0-9])[ \t]*| [ \t]*)"
)
_COUNT_LAST = re.compile(
    r"(?:[ \t]\(?[xX×] ?([0-9]+)\)?|[ \t]\(?([0-9]+)[xX×]\)?|[,;\t] ?\"?([0-9]{1,6})\"?)$"
)
_ODD_COUNT = re.compile(r"[-−]?\d")
_LOOSE_COUNT = re.compile(r"[ :(][0-9]{1,2}\)?$")
_WORD_FOR_COUNT = re.compile(r"[a-z]+ [A-Z]")
_EDITION_FIRST = re.compile(r"\[(\w{0,8})(?:[:#]([^\]]{0,16}))?\] ?")
_MARK = re.compile(
    r"""[ \t]?(?:
        \((?P<edition>(?=[0-9]*[A-Za-z])(?:[a-z]?[A-Z0-9_]{2,8}|[a-z0-9_]{2,8})|)\)
            (?:[ \t](?P<number>[^\s*\#\[^<(/]+))?
      | \((?:F|[Ff]oil|[0-9]+)\)
      | \*(?P<star>[^*]*)\*
      | \[(?P<categories>[^\]]*)\]
      | \^[^^]*\^
      | <[^<>]*>
      | \#(?P<tags>.*)
      | //.*
    )""",
    re.VERBOSE,
)
_NAME_END = re.compile(r"[*\[^<#]|\((?:F|Foil|[a-z]?[A-Z0-9_]{2,8}|[a-z0-9_]{2,8}|)\)")
_MORE_COLUMNS = re.compile(r"\t|,[^\s0-9]")
_GAPS = re.compile(r"[ \t]{2,}")
_MOST_WORDS = 10


@dataclass
class CardLine:
    """What a line says. `copies` is None for a bare name, and `place` if the line names none."""

    name: str = ""
    copies: int | None = None
    place: Place | None = None
    edition: str = ""
    number: str = ""
    rarity: Rarity | None = None


def read_card_line(line: str) -> CardLine:
    """Take a line apart, or raise `Unreadable`."""
    if _URL.match(line):
        raise Unreadable(URL_HINT)
    if len(line) > LONGEST_LINE:
        raise Unreadable(f"A line takes up to {LONGEST_LINE:,} characters.")
    card = CardLine()
    rest = _GAPS.sub(lambda gap: "\t" if "\t" in gap[0] else " ", line).rstrip(",; \t")
    if rest.count('"') == 2 and rest[0] == rest[-1] == '"':
        rest = rest[1:-1]
    if bullet := _BULLET.match(rest):
        rest = rest[bullet.end() :]
    if (prefix := _ZONE_PREFIX.match(rest)) and (place := place_named(prefix[1])):
        card.place, rest = place, rest[prefix.end() :].lstrip()
    if (cell := _LAST_CELL.search(rest)) and (rarity := rarity_named(cell[1])):
        card.rarity, rest = rarity, rest[: cell.start()].rstrip()
    rest = _take_count(rest, card)
    if edition := _EDITION_FIRST.match(rest):
        card.edition, card.number, rest = edition[1], edition[2] or "", rest[edition.end() :]
    name = _take_marks(rest, card).strip()
    if len(name) > 1 and name[0] == name[-1] == '"':
        name = name[1:-1].replace('""', '"')
    if _MORE_COLUMNS.search(name):
        raise Unreadable("It has more columns than a count and a name. Add a header row.")
    if card.copies is None:
        _check_bare(name)
    card.name = name
    return card


def copies_on(line: str) -> int | None:
    """The count on a line, if it reads as a card and has one."""
    try:
        return read_card_line(line).copies
    except Unreadable:
        return None


def _take_count(text: str, card: CardLine) -> str:
    first, last = _COUNT_FIRST.match(text), _COUNT_LAST.search(text[-12:])
    if first and last and not last[3]:
        raise Unreadable("It has a count at both ends.")
    if first:
        card.copies = count_in(first[1])
        return text[first.end() :]
    if last:
        card.copies = count_in(last[1] or last[2] or last[3])
        return text[: -len(last[0])].rstrip()
    if _ODD_COUNT.match(text):
        raise Unreadable(NO_NAME if text.isdigit() else BAD_COUNT)
    return text


def _take_marks(text: str, card: CardLine) -> str:
    """Read the printing, zone and tags that follow a name, and return the name."""
    end = _NAME_END.search(text)
    name = text[: end.start()] if end else text
    if "|" in name:
        # Forge: `Name+|SET|art`, where + is foil and a collector number is in brackets.
        name, edition, *more = text.split("|")
        card.edition = edition.strip()
        card.number = next((part[1:-1] for part in more if part.startswith("[")), "")
        return name.removesuffix("+")
    at = len(name)
    while at < len(text):
        mark = _MARK.match(text, at)
        if not mark:
            raise Unreadable("What follows the card's name is not a set, a number or a tag.")
        at = mark.end()
        if "token" in (mark["edition"], mark["categories"]):
            card.place = "aside"
        elif mark["edition"] and mark["edition"] != "foil":
            card.edition, card.number = mark["edition"], mark["number"] or ""
        elif mark["categories"]:
            _take_categories(mark["categories"], card)
        elif (mark["star"] or "").upper() == "CMDR" or "!commander" in (mark["tags"] or "").lower():
            card.place = "commander"
    return name


def _take_categories(categories: str, card: CardLine) -> None:
    """Archidekt's `[Maybeboard{noDeck},Ramp]`, or a set's code in brackets."""
    for category in categories.split(","):
        place = place_named(category.partition("{")[0])
        # A category called Tokens or Planes holds real cards unless it is marked otherwise.
        if place == "aside" and not category.strip().lower().startswith("maybe"):
            place = None
        if "{nodeck}" in category.lower() and place in (None, "main"):
            place = "aside"
        if place:
            card.place = place
            return
    if categories.isupper() and not card.edition:
        card.edition = categories


def _check_bare(name: str) -> None:
    """With no count to vouch for it, a line must look like a name and not like prose."""
    words = name.partition("/")[0].split()
    if len(words) > _MOST_WORDS or (len(words) > 2 and name.endswith(".")):
        raise Unreadable("This reads as a sentence. If it is a card, put a count before it.")
    if _WORD_FOR_COUNT.match(name):
        raise Unreadable(BAD_COUNT)
    if _LOOSE_COUNT.search(name):
        raise Unreadable("It ends in a number. Put the count first, as in “4 Name”.")
