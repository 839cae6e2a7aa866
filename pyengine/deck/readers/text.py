"""A file's bytes as lines of text, within the size limits."""

import re

from pyengine.deck.cards import MOST_BYTES, MOST_LINES, MOST_TABLE_LINES
from pyengine.errors import InputError

_ENCODINGS = {"utf_16": 0, "utf_8": 1, "cp1252": 2, "utf_16_le": 3, "utf_16_be": 3}
"""Each with its rank, for a file that reads in several: any UTF-8 is also Windows-1252."""
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_CHAT_FENCE = re.compile("^ {0,4}```[a-z]{0,10} {0,4}$", re.MULTILINE)
_NOUNS = {"deck": "A deck list", "rarities": "A rarity table"}
_MOST_LINES = {"deck": MOST_LINES, "rarities": MOST_TABLE_LINES}


def check_size(size: int, field: str) -> None:
    """Refuse a file of `size` bytes, before it is read."""
    if size > MOST_BYTES:
        message = f"{_NOUNS[field]} takes up to 5 MB ({MOST_BYTES:,} bytes); this one is larger."
        raise InputError(field, "too-large", message)


def _check_lines(count: int, field: str) -> None:
    if count > _MOST_LINES[field]:
        message = f"{_NOUNS[field]} takes up to {_MOST_LINES[field]:,} lines, not {count:,}."
        raise InputError(field, "too-large", message)


def lines_of(source: str | bytes, field: str) -> list[str]:
    """The lines of a text, or of a file in UTF-8, UTF-16 or Windows-1252."""
    if not isinstance(source, str | bytes):
        raise InputError(field, "format", f"{_NOUNS[field]} is text or the bytes of a file.")
    check_size(len(source), field)
    if isinstance(source, str):
        check_size(len(source.encode(errors="replace")), field)
    text = source if isinstance(source, str) else _decode(source, field)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\u2028", "\n").removesuffix("\n")
    _check_lines(text.count("\n") + 1, field)
    text = _CHAT_FENCE.sub("", _INVISIBLE.sub("", text))
    return _ODD_SPACE.sub(" ", text).split("\n")


def _decode(data: bytes, field: str) -> str:
    if data.startswith(_WORKBOOKS):
        message = "This is a workbook or an archive. Save the list as CSV or as text first."
        raise InputError(field, "not-text", message)
    # The page installs it on first use, and a pasted list has no need of it.
    from charset_normalizer import from_bytes

    # Lists are full of digits and marks, which the usual threshold takes for a wrong encoding.
    readings = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=1)
    reading = min(readings, key=lambda each: _ENCODINGS[each.encoding], default=None)
    if reading is None or data.startswith(_OTHER_FILES):
        message = "This is not a text file. Export the list as text, CSV, .dek or .cod."
        raise InputError(field, "not-text", message)
    return str(reading)
