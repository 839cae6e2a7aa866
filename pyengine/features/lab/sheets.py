"""The lab's tables as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from pyengine.words import printable


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Only headings hold users' text. Each starts with a word of ours, so none is a formula."""
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(printable, headings))
    csv.writer(sheet, lineterminator="\n").writerows(rows)
    return sheet.getvalue()
