"""The lab's tables as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from pyengine.words import printable

Table = tuple[Sequence[str], Iterable[Sequence[str]]]
"""Headings, and the rows under them."""

_NUMBER = re.compile(r"-?[0-9.]+(?:/[0-9]+)?")


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(_inert, headings))
    csv.writer(sheet, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return sheet.getvalue()


def _inert(cell: str) -> str:
    """A designer names inputs and outcomes, and no name may be taken for a formula."""
    risky = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
    return "'" * risky + printable(cell)


def for_spreadsheets(table: Table, notes: Iterable[tuple[str, str]]) -> str:
    """The page's download: a mark that says it is UTF-8, the table, and notes on what made it."""
    headings, rows = table
    return "\ufeff" + as_csv(headings, [*([*map(_no_date, row)] for row in rows), (), *notes])


def _no_date(cell: str) -> str:
    """Excel takes 1/2 for a date, and leaves a fraction slash alone."""
    is_fraction = "/" in cell and _NUMBER.fullmatch(cell)
    return cell.replace("/", "⁄").replace("-", "−") if is_fraction else cell
