"""A sheet's header row, its known columns, and the rows under it."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pyengine.deck.cards import paced
from pyengine.deck.names import card_key
from pyengine.deck.readers.pile import Unreadable

# Each column's names, the surest first, in lower case and with only their letters.
_COLUMNS = {
    "name": "cardname name card cardtitle productname nom nome nombre karte carte carta title",
    "count": "count quantity qty totalqty totalquantity amount copies quantityx cardcount owned "
    "regqty numberofcopies copiesindeck main maindeck mainboard # anzahl menge quantite quantita "
    "cantidad quantidade",
    "foils": "foilqty foilquantity foilcount",
    "rarity": "rarity cardrarity rarete rarita rareza raridade seltenheit",
    "edition": "setcode editioncode setid set edition",
    "number": "collectornumber collector# cardnumber number cn",
    "zone": "board section zone sideboard sideboarded side sb category",
}
_NOT_A_LETTER = re.compile(r"[^a-z#]")
SEP_LINE = re.compile(r"\"?sep=(.)", re.IGNORECASE)
DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_LONGEST_HEADER = 5_000
_LINES_IN_A_ROW = 20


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

    @cached_property
    def words(self) -> dict[str, str]:
        """The name that this sheet gives each column, as `_COLUMNS` spells it, or ""."""
        return {column: column_word(self.cell(self.cells, column)) for column in _COLUMNS}


def column_word(cell: str) -> str:
    return _NOT_A_LETTER.sub("", card_key(cell))


def find_header(lines: list[str]) -> Header | None:
    delimiters = DELIMITERS
    filled = (at for at, line in enumerate(lines) if line.strip(" " + DELIMITERS))
    for at, _ in zip(filled, range(_LINES_ABOVE_HEADER), strict=False):
        line = lines[at]
        if named := SEP_LINE.match(line.lstrip()):
            delimiters = named[1].strip('" ') + DELIMITERS
            continue
        for delimiter in delimiters:
            if delimiter in line and len(line) <= _LONGEST_HEADER:
                cells = _split(line, delimiter) or []
                columns = _columns_in(cells)
                if "name" in columns and len(columns) > 1:
                    return Header(at, delimiter, cells, columns)
    return None


def _columns_in(cells: list[str]) -> dict[str, int]:
    words = [column_word(cell) for cell in cells]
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


def rows_under(lines: list[str], header: Header) -> Iterator[tuple[int, list[str] | None]]:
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


def fitted(row: list[str] | None, header: Header) -> list[str]:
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
