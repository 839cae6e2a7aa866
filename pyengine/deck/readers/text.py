"""A file's bytes as lines of text, within the size limits."""

import codecs
import re

from pyengine.deck.cards import MOST_BYTES, MOST_LINES
from pyengine.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_CHAT_FENCE = re.compile("^ {0,4}```[a-z]{0,10} {0,4}$", re.MULTILINE)
_NOUNS = {"deck": "A deck list", "rarities": "A rarity table"}


def check_size(size: int, field: str) -> None:
    """Refuse a file of `size` bytes, before it is read."""
    if size > MOST_BYTES:
        message = f"{_NOUNS[field]} takes up to 5 MB ({MOST_BYTES:,} bytes); this one is larger."
        raise InputError(field, "too-large", message)


def _check_lines(count: int, field: str) -> None:
    if count > MOST_LINES:
        message = f"{_NOUNS[field]} takes up to {MOST_LINES:,} lines, not {count:,}."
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
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data[:2_000])
    text = data.decode(encoding, errors="replace") if encoding else _eight_bit(data, field)
    if data.startswith(_OTHER_FILES) or text[:2_000].rstrip("\0").count("\0") > 2:
        message = "This is not a text file. Export the list as text, CSV, .dek or .cod."
        raise InputError(field, "not-text", message)
    return text


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4 and min(even, odd) <= len(start) // 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _eight_bit(data: bytes, field: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, since a file that was added to in another editor can hold both encodings.
        _check_lines(data.count(b"\n", 0, -1) + 1, field)
        return "\n".join(map(_eight_bit_line, data.removeprefix(codecs.BOM_UTF8).split(b"\n")))


def _eight_bit_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
