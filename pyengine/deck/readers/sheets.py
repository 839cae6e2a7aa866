"""Spreadsheets and collection apps: the cards or rarities in a CSV or TSV."""

import re

from pyengine.deck.cards import RARITIES, Rarity, lowest, paced, rarity_named
from pyengine.deck.names import card_key
from pyengine.deck.ratings import RarityTable
from pyengine.deck.readers.card_line import copies_on
from pyengine.deck.readers.columns import (
    DELIMITERS,
    SEP_LINE,
    Header,
    column_word,
    find_header,
    fitted,
    rows_under,
)
from pyengine.deck.readers.headings import MISSPELT_CARDS, heading_words, is_group, place_named
from pyengine.deck.readers.pile import Pile, Place, Unreadable, count_in, name_in, title_in
from pyengine.errors import InputError
from pyengine.words import counted, listed, quote

_SIDEBOARD = ("sideboard", "sideboarded", "side", "sb")
_NEVER_A_COUNT = re.compile(r"collector|cardnumber|cn$|cmc|mv$|mana|cost|price|power|tough|id$")
_YES = ("yes", "true", "1", "y", "x")


def read_sheet(lines: list[str], header: Header, pile: Pile) -> None:
    _read_above(lines, header, pile)
    rows = list(rows_under(lines, header))
    sound = [row for _, row in rows if row]
    if "count" not in header.columns:
        _warn_of_no_count(lines[header.at], header, sound, pile)
    two_counts = _counts_the_sideboard(header, sound)
    place: Place = "main"
    none_owned = 0
    odd_rarities: dict[str, None] = {}
    for number, cells in paced(rows):
        try:
            row = fitted(cells, header)
            name, word = header.cell(row, "name"), header.cell(row, "rarity")
            if (words := _heading_in(row, name)) is not None:
                place = place_named(words) or place
                continue
            held = _held(row, header, place, two_counts)
            none_owned += not held
            rarity = rarity_named(word)
            printing = header.cell(row, "edition"), header.cell(row, "number")
            for zone, copies in held:
                pile.add(name, copies, zone, *printing, rarity)
            if held and word and not rarity:
                odd_rarities[word] = None
        except Unreadable as reason:
            pile.skip(number, lines[number - 1], reason)
    if none_owned:
        pile.notes.append(f"Not counted: {counted(none_owned, 'row')} with a count of 0.")
    if odd_rarities:
        words = listed([quote(word) for word in list(odd_rarities)[:5]])
        pile.notes.append(f"Left unknown, since they name no rarity: {words} in the rarity column.")


def _heading_in(row: list[str], name: str) -> str | None:
    """The words of a heading, "" for a comment or a total, or None for a card."""
    first, *rest = (cell.strip() for cell in row if cell.strip())
    words = heading_words(first)
    alone = not rest if words in MISSPELT_CARDS else all(cell.isdigit() for cell in rest)
    if alone and (place_named(words) or is_group(words)):
        return words
    comment = first.startswith(("#", "//")) and name in ("", first)
    return "" if comment or name.lower() == "total" else None


def _held(
    row: list[str], header: Header, place: Place, two_counts: bool
) -> list[tuple[Place, int]]:
    """A row's copies in each zone that has any."""
    count, side, foils = (header.cell(row, column) for column in ("count", "zone", "foils"))
    side = side if two_counts else ""
    foils = foils if header.words["count"] == "regqty" else ""
    if "count" not in header.columns:
        count = "1"
    elif not count and (side or foils):
        count = "0"
    copies = count_in(count) + (count_in(foils) if foils else 0)
    held: list[tuple[Place, int]] = [
        (place if two_counts else _place_in(row, header) or place, copies),
        ("sideboard", count_in(side) if side else 0),
    ]
    return [each for each in held if each[1]]


def _counts_the_sideboard(header: Header, rows: list[list[str]]) -> bool:
    """Whether a Sideboard column holds counts, and not marks such as 1 or yes."""
    if "count" not in header.columns or header.words["zone"] not in _SIDEBOARD:
        return False
    pairs = [(header.cell(row, "count"), header.cell(row, "zone")) for row in rows]
    numbers = [(count, side) for count, side in pairs if side.isdigit() and side != "0"]
    return bool(numbers) and (
        header.words["count"].startswith("main")
        or any(side != "1" or count in ("", "0") for count, side in numbers)
    )


def _warn_of_no_count(line: str, header: Header, rows: list[list[str]], pile: Pile) -> None:
    """A column of small numbers may be the counts, so no verdict can be sure while it is unused."""
    warning = "No column is headed Count or Quantity, so each row is one copy."
    for at, title in enumerate(header.cells):
        printing = at == header.columns.get("number") and "edition" in header.columns
        if printing or _NEVER_A_COUNT.search(column_word(title)):
            continue
        cells = {row[at].strip() for row in rows if at < len(row)} - {"", "0", "1"}
        if cells and all(cell.isdigit() and len(cell) <= 2 for cell in cells):
            advice = f"If {quote(title.strip())} holds the counts, head it Count."
            pile.skip(header.at + 1, line, f"{warning} {advice}")
            return
    pile.notes.append(warning)


def is_within_a_list(lines: list[str], header: Header) -> bool:
    """Whether what looks like a header is only a stray line, with a list's cards on both sides."""
    return all(
        any(header.delimiter not in line and _is_counted_card(line.strip()) for line in side)
        for side in (lines[: header.at], lines[header.at + 1 :])
    )


def _is_counted_card(text: str) -> bool:
    return 0 < (copies_on(text) or 0) < 100


def _read_above(lines: list[str], header: Header, pile: Pile) -> None:
    """Above the header is a title, unless it looks like a card."""
    for number, line in enumerate(lines[: header.at], 1):
        text = line.strip(' "' + DELIMITERS)
        if not text or SEP_LINE.match(line.lstrip()):
            continue
        if _is_counted_card(text) and text[0].isdigit():
            pile.skip(number, line, "It is above the header row.")
        else:
            pile.title = pile.title or title_in(text)


def _place_in(row: list[str], header: Header) -> Place | None:
    if "zone" not in header.columns:
        return None
    word, column = header.cell(row, "zone").lower(), header.words["zone"]
    if word in _YES and column in _SIDEBOARD:
        return "sideboard"
    place = place_named(word)
    # A category called Tokens holds real cards.
    return None if place == "aside" and "category" in column and "maybe" not in word else place


def read_table(lines: list[str]) -> RarityTable:
    """A table of rarities. It decides verdicts, so one bad row refuses it."""
    header = find_header(lines)
    if header is None or "rarity" not in header.columns:
        message = "A rarity table needs a header row with the columns name and rarity."
        raise InputError("rarities", "format", message)
    names: dict[str, str] = {}
    table: dict[str, Rarity] = {}
    for number, cells in rows_under(lines, header):
        try:
            row = fitted(cells, header)
            name, word = name_in(header.cell(row, "name")), header.cell(row, "rarity")
            rarity = rarity_named(word)
            if word and not rarity:
                raise Unreadable(f"A rarity is {listed(RARITIES, 'or')}, not {quote(word)}.")
        except Unreadable as reason:
            message = f"Line {number:,} of the rarity table cannot be read. {reason}"
            raise InputError("rarities", "format", message) from None
        name = names.setdefault(card_key(name), name)
        if rarity := lowest((rarity, table.get(name))):
            table[name] = rarity
    return RarityTable(table)
