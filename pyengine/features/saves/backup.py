"""Reading a backup file, a piece at a time, so that one of any size takes little memory.

A file is refused whole; a record that is damaged is set aside.
"""

import json
import re
from collections import Counter
from hashlib import sha256
from itertools import accumulate
from math import isfinite
from typing import Any, Literal, TypedDict

from pyengine.errors import InputError
from pyengine.features.saves.records import APP, BACKED_UP, FORMAT, SCHEMAS, SetAside
from pyengine.links.params import Json
from pyengine.words import quote

RECORD_LENGTH = 60_000_000
MOST_DAMAGED = 200_000
MOST_SECTIONS = 1_000
DEEPEST = 32

_HEADINGS = ("app", "format", "exported")
_DEPTHS = {"file": 0, "section": 1, "record": 2, "end": 0}
_NEXT = re.compile(r"[^ \t\n\r]")
_NOT_MARKS = bytes(set(range(256)) - set(b'[]{}"'))
_LONGEST_TOKEN = 16
"""JSON that breaks this near the end of a piece may only have been cut there."""


class Place(TypedDict):
    """Where reading stands. `rest` is yet to be read, and starts at `line` and `column`."""

    expects: Literal["file", "section", "record", "end"]
    sections: list[str]
    damaged: int
    rest: str
    line: int
    column: int


class Piece(TypedDict):
    """Sound records by kind, as the JSON text of a list, and damaged ones set aside."""

    records: dict[str, str]
    damaged: list[SetAside]
    place: Place


def _refusal(code: str, reason: str) -> InputError:
    return InputError("file", code, f"{reason} Nothing was imported.")


def _not_a_backup() -> InputError:
    return _refusal("format", "The file is not a Sixfold backup.")


def fingerprint(value: object) -> str:
    """An id that depends on the content alone, so that a second import finds it already there."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def set_aside(kind: str, value: object, reason: str) -> SetAside:
    kept = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return {"id": fingerprint([kind, value]), "kind": kind, "reason": reason, "text": kept}


def _finite(digits: str) -> float:
    if not isfinite(number := float(digits)):
        raise _refusal("format", f"The file holds {quote(digits)}, which is not a usable number.")
    return number


def _repeated(name: str) -> InputError:
    return _refusal("repeated", f"The file gives {quote(name)} twice in one place.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _repeated(Counter(name for name, _ in pairs).most_common(1)[0][0])
    return found


_DECODER = json.JSONDecoder(
    parse_float=_finite,
    parse_constant=_finite,
    object_pairs_hook=_without_repeats,
)


def _check_heading(name: str, value: object) -> None:
    if name == "app" and value != APP:
        raise _not_a_backup()
    if name != "format":
        return
    if type(value) is not int or value < 1:
        raise _refusal("format", "The file does not say which format it has.")
    if value > FORMAT:
        reason = f"The file has format {value:,}, from a newer Sixfold than this one, which reads"
        raise _refusal("newer", f"{reason} format {FORMAT}. Update the page and try again.")


class _Reader:
    """Each step reads on to a place from which reading can resume, and only then keeps anything."""

    def __init__(self, text: str, place: Place) -> None:
        self.text, self.at = text, 0
        self.expects, self.sections = place["expects"], list(place["sections"])
        self.records: dict[str, list[str]] = {}
        self.looked_at: set[str] = set()
        self.damaged: list[SetAside] = []

    def peek(self) -> str:
        """The next mark, or "" at the end of the text."""
        found = _NEXT.search(self.text, self.at)
        self.at = found.start() if found else len(self.text)
        return found[0] if found else ""

    def take(self, marks: str) -> str:
        mark = self.peek()
        if not mark or mark not in marks:
            raise json.JSONDecodeError("Expecting a mark", self.text, self.at)
        self.at += 1
        return mark

    def value(self) -> Any:
        self.peek()
        try:
            found, self.at = _DECODER.raw_decode(self.text, self.at)
        except (InputError, json.JSONDecodeError):
            raise
        except ValueError:
            raise _refusal("format", "The file holds a number with too many digits.") from None
        return found

    def end_section(self) -> None:
        self.expects = "section" if self.take(",}") == "," else "end"

    def step(self) -> None:
        if self.expects == "record":
            self.record()
        elif self.expects == "section":
            self.section()
        elif self.expects == "end":
            self.take("")
        elif self.peek() not in "{":
            raise _not_a_backup()
        else:
            self.take("{")
            self.expects = "section"

    def section(self) -> None:
        if self.peek() != '"':
            self.take("")
        name = self.value()
        if name in self.sections:
            raise _repeated(name)
        self.take(":")
        if name in BACKED_UP and self.peek() == "[":
            self.take("[")
            if self.peek() in "]":
                self.take("]")
                self.end_section()
            else:
                self.expects = "record"
        else:
            value = self.value()
            self.end_section()
            _check_heading(name, value)
            if name not in _HEADINGS:
                reason = f"{quote(name)} is not a list of records that format {FORMAT} knows."
                self.damaged.append(set_aside(name, value, reason))
        self.sections.append(name)
        if len(self.sections) > MOST_SECTIONS:
            raise _not_a_backup()

    def sound_run(self, kind: str) -> bool:
        """Pass all of a section's records that are here whole, if a quick look finds them sound."""
        ahead = self.text[self.at : self.text.rfind("},") + 1]
        try:
            records, end = _DECODER.raw_decode(f"[{ahead}]")
        except ValueError:
            return False
        if not (records and SCHEMAS[kind].surely(records)):
            return False
        self.at += end - len("[]")
        return True

    def record(self) -> None:
        kind, start = self.sections[-1], self.at
        is_run = kind not in self.looked_at and self.sound_run(kind)
        self.looked_at.add(kind)
        record = None if is_run else self.value()
        written = self.text[start : self.at]
        if self.take(",]") == "]":
            self.end_section()
        try:
            if not is_run:
                SCHEMAS[kind].check("record", record)
            self.records.setdefault(kind, []).append(written)
        except InputError as error:
            self.damaged.append(set_aside(kind, record, error.message))


def _check_size(text: str, place: Place) -> None:
    """Refuse what would exhaust the parser's stack or the browser's memory."""
    if len(place["rest"]) > RECORD_LENGTH:
        raise _refusal("too-long", f"A record takes up to {RECORD_LENGTH:,} characters.")
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_texts = b"".join(unescaped.translate(None, _NOT_MARKS).split(b'"')[::2])
    steps = (1 if mark in b"[{" else -1 for mark in outside_texts)
    if max(accumulate(steps, initial=_DEPTHS[place["expects"]])) > DEEPEST:
        raise _refusal("too-large", f"The file's data is nested more than {DEEPEST} deep.")


def _position(place: Place, passed: str) -> tuple[int, int]:
    """The line and column after some more text."""
    lines = passed.count("\n")
    column = len(passed) - passed.rfind("\n") if lines else place["column"] + len(passed)
    return place["line"] + lines, column


def read_backup(text: str, is_last: bool, place: Place | None = None) -> Piece:
    """Read the next piece of a file. `place` comes from the piece before."""
    place = place or Place(expects="file", sections=[], damaged=0, rest="", line=1, column=1)
    text = (place["rest"] + text).removeprefix("\ufeff" if place["expects"] == "file" else "")
    _check_size(text, place)
    reader, read = _Reader(text, place), 0
    try:
        while reader.expects != "end" or reader.peek():
            reader.step()
            read = reader.at
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated") or error.pos > len(text) - _LONGEST_TOKEN
        if is_last or not is_cut:
            line, column = _position(place, text[: error.pos])
            reason = "The file is not a backup, or was cut short: its JSON breaks at"
            raise _refusal("format", f"{reason} line {line:,}, column {column:,}.") from None
    for name in ("app", "format"):
        if is_last and name not in reader.sections:
            _check_heading(name, None)
    damaged = place["damaged"] + len(reader.damaged)
    if damaged > MOST_DAMAGED:
        raise _refusal("too-large", f"The file holds over {MOST_DAMAGED:,} damaged records.")
    line, column = _position(place, text[:read])
    onward = Place(
        expects=reader.expects,
        sections=reader.sections,
        damaged=damaged,
        rest=text[read:],
        line=line,
        column=column,
    )
    records = {kind: f"[{','.join(written)}]" for kind, written in reader.records.items()}
    return {"records": records, "damaged": reader.damaged, "place": onward}
