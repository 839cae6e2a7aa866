"""Spreadsheets and collection apps: CSV or TSV under a header row."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pyengine.deck.cards import RARITIES, Rarity, lowest, paced, rarity_named
from pyengine.deck.names import card_key
from pyengine.deck.readers.card_line import read_card_line
from pyengine.deck.readers.headings import heading_words, is_group, place_named
from pyengine.deck.readers.pile import Pile, Place, Unreadable, count_in, name_in, title_in
from pyengine.errors import InputError
from pyengine.words import counted, listed, quote

# Each column's names, the surest first, in lower case and with only their letters.
_COLUMNS = {
    "name": "cardname name card cardtitle productname nom nome nombre karte carte carta",
    "count": "count quantity qty totalqty totalquantity amount copies quantityx cardcount owned "
    "regqty # anzahl menge quantite quantita cantidad quantidade",
    "rarity": "rarity cardrarity rarete rarita rareza raridade seltenheit",
    "edition": "setcode editioncode setid set edition",
    "number": "collectornumber collector# cardnumber number cn",
    "zone": "board section zone sideboard sideboarded category",
}
_NOT_A_LETTER = re.compile(r"[^a-z#]")
_SEP_LINE = re.compile(r"\"?sep=(.)", re.IGNORECASE)
_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_LONGEST_HEADER = 5_000
_LINES_IN_A_ROW = 20
_YES = ("yes", "true", "1", "y", "x")


@dataclass(frozen=True)
class Header:
    """The header's line, counted from 0, its cells, and where each known column is."""

    at: int
    delimiter: str
    cells: list[str]
    columns: dict[str, int]

    def cell(self, row: list[str], column: str) -> str:
        at = self.columns.get(column, len(row))
        return row[at].strip() if at < len(row) else ""


def find_header(lines: list[str]) -> Header | None:
    delimiters = _DELIMITERS
    filled = (at for at, line in enumerate(lines) if line.strip(" " + _DELIMITERS))
    for at, _ in zip(filled, range(_LINES_ABOVE_HEADER), strict=False):
        line = lines[at]
        if named := _SEP_LINE.match(line.lstrip()):
            delimiters = named[1].strip('" ') + _DELIMITERS
            continue
        for delimiter in delimiters:
            if delimiter in line and len(line) <= _LONGEST_HEADER:
                cells = _split(line, delimiter) or []
                columns = _columns_in(cells)
                if "name" in columns and len(columns) > 1:
                    return Header(at, delimiter, cells, columns)
    return None


def _columns_in(cells: list[str]) -> dict[str, int]:
    words = [_NOT_A_LETTER.sub("", card_key(cell)) for cell in cells]
    columns = {}
    for column, names in _COLUMNS.items():
        if name := next((name for name in names.split() if name in words), None):
            columns[column] = words.index(name)
    return columns


def _split(text: str, delimiter: str, *, strict: bool = False) -> list[str] | None:
    if '"' not in text:
        return text.split(delimiter)
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=strict))
    except csv.Error:
        return None


def _rows(lines: list[str], header: Header) -> Iterator[tuple[int, list[str] | None]]:
    """Each filled row with its line number, or None for a row whose quotes are broken.

    A quoted cell may run over several lines, but a stray quote must not swallow the rows below.
    """
    resume = 0
    for at in paced(range(header.at + 1, len(lines))):
        if at < resume:
            continue
        row = _split(lines[at], header.delimiter)
        if lines[at].count('"') % 2 and not _split(lines[at], header.delimiter, strict=True):
            below = range(at + 1, min(at + _LINES_IN_A_ROW, len(lines)))
            last = next((end for end in below if lines[end].count('"') % 2), at)
            row = _split("\n".join(lines[at : last + 1]), header.delimiter, strict=True)
            if row and len(row) == len(header.cells):
                resume = last + 1
            else:
                row = None
        if row is None or (any(cell.strip() for cell in row) and row != header.cells):
            yield at + 1, row


def _fitted(row: list[str] | None, header: Header) -> list[str]:
    """The row with a cell for each column, mending a name whose comma was not quoted."""
    if row is None:
        raise Unreadable("A quotation mark is never closed.")
    at, width = header.columns["name"], len(header.cells)
    extra = len(row) - width
    spill = row[at + 1 : at + 1 + max(extra, 0)]
    if (
        spill
        and header.delimiter == ","
        and all(cell[:1] == " " and cell.strip() for cell in spill)
    ):
        return [*row[:at], ",".join([row[at], *spill]), *row[at + 1 + extra :]]
    if any(cell.strip() for cell in row[width:]):
        raise Unreadable("It has more cells than the header. Put quotes round a name with a comma.")
    return row


def read_sheet(lines: list[str], header: Header, pile: Pile) -> None:
    _read_above(lines, header, pile)
    if "count" not in header.columns:
        pile.notes.append("No column is headed Count or Quantity, so each row is one copy.")
    place: Place = "main"
    none_owned = 0
    odd_rarities: dict[str, None] = {}
    for number, cells in _rows(lines, header):
        try:
            row = _fitted(cells, header)
            filled = [cell.strip() for cell in row if cell.strip()]
            words = heading_words(filled[0])
            if all(cell.isdigit() for cell in filled[1:]) and (
                place_named(words) or is_group(words)
            ):
                place = place_named(words) or place
                continue
            name, word = header.cell(row, "name"), header.cell(row, "rarity")
            if name.lower() == "total" or filled[0].startswith(("#", "//")):
                continue
            copies = count_in(header.cell(row, "count")) if "count" in header.columns else 1
            if not copies:
                none_owned += 1
                continue
            rarity = rarity_named(word)
            printing = header.cell(row, "edition"), header.cell(row, "number")
            pile.add(name, copies, _place_in(row, header) or place, *printing, rarity)
            if word and not rarity:
                odd_rarities[word] = None
        except Unreadable as reason:
            pile.skip(number, lines[number - 1], reason)
    if none_owned:
        pile.notes.append(f"Not counted: {counted(none_owned, 'row')} with a count of 0.")
    if odd_rarities:
        words = listed([quote(word) for word in list(odd_rarities)[:5]])
        pile.notes.append(f"Left unknown, since they name no rarity: {words} in the rarity column.")


def _read_above(lines: list[str], header: Header, pile: Pile) -> None:
    """Above the header is a title, unless it looks like a card."""
    for number, line in enumerate(lines[: header.at], 1):
        text = line.strip(' "' + _DELIMITERS)
        if not text or _SEP_LINE.match(line.lstrip()):
            continue
        try:
            copies = read_card_line(text).copies
        except Unreadable:
            copies = None
        if copies and copies < 100 and text[0].isdigit():
            pile.skip(number, line, "It is above the header row.")
        else:
            pile.title = pile.title or title_in(text)


def _place_in(row: list[str], header: Header) -> Place | None:
    if "zone" not in header.columns:
        return None
    word, column = header.cell(row, "zone").lower(), header.cells[header.columns["zone"]].lower()
    if word in _YES and "sideboard" in column:
        return "sideboard"
    place = place_named(word)
    # A category called Tokens holds real cards.
    return None if place == "aside" and "category" in column and "maybe" not in word else place


def read_table(lines: list[str]) -> dict[str, Rarity]:
    """A table of rarities. It decides verdicts, so one bad row refuses it."""
    header = find_header(lines)
    if header is None or "rarity" not in header.columns:
        message = "A rarity table needs a header row with the columns name and rarity."
        raise InputError("rarities", "format", message)
    names: dict[str, str] = {}
    table: dict[str, Rarity] = {}
    for number, cells in _rows(lines, header):
        try:
            row = _fitted(cells, header)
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
    return table
