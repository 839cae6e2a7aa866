"""Reading a backup file. A file is refused whole; a record that is damaged is set aside."""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import accumulate
from math import isfinite
from typing import Any

from pyengine import progress
from pyengine.errors import InputError
from pyengine.features.saves.records import KINDS, check_record
from pyengine.links.params import Json
from pyengine.words import quote

APP = "sixfold"
FORMAT = 1
FILE_LENGTH = 60_000_000
MOST_RECORDS = 200_000
DEEPEST = 32

_HEADINGS = ("app", "format", "exported")
_MOST_MARKS = 5_000_000
_STRINGS = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_NOT_BRACKETS = re.compile(r"[^][{}]+")


def _refusal(code: str, reason: str) -> InputError:
    return InputError("file", code, f"{reason} Nothing was imported.")


def fingerprint(value: object) -> str:
    """An id that depends on the content alone, so that a second import finds it already there."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def _finite(digits: str) -> float:
    if not isfinite(number := float(digits)):
        raise _refusal("format", f"The file holds {quote(digits)}, which is not a usable number.")
    return number


def _whole(digits: str) -> int:
    _finite(digits)
    return int(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for name, value in pairs:
        if name in found:
            raise _refusal("repeated", f"The file gives {quote(name)} twice in one place.")
        found[name] = value
    return found


def _check_size(text: str) -> None:
    """Refuse what would exhaust the parser's stack or the browser's memory."""
    if len(text) > FILE_LENGTH:
        reason = f"A backup takes up to {FILE_LENGTH:,} characters, not {len(text):,}."
        raise _refusal("too-long", reason)
    bare = _STRINGS.sub("", text)
    if sum(map(bare.count, "[]{},")) > _MOST_MARKS:
        raise _refusal("too-large", "The file holds more values than any backup does.")
    brackets = _NOT_BRACKETS.sub("", bare)
    if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > DEEPEST:
        raise _refusal("too-large", f"The file's data is nested more than {DEEPEST} deep.")


def _parse(text: str) -> Json:
    _check_size(text)
    try:
        data = json.loads(
            text.removeprefix("\ufeff"),
            parse_float=_finite,
            parse_constant=_finite,
            parse_int=_whole,
            object_pairs_hook=_without_repeats,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno:,}, column {error.colno:,}"
        reason = f"The file is not a backup, or was cut short: its JSON breaks at {place}."
        raise _refusal("format", reason) from None
    if not isinstance(data, dict) or data.get("app") != APP:
        raise _refusal("format", "The file is JSON, but not a Sixfold backup.")
    version = data.get("format")
    if type(version) is not int or version < 1:
        raise _refusal("format", "The file does not say which format it has.")
    if version > FORMAT:
        reason = f"The file has format {version:,}, from a newer Sixfold than this one, which reads"
        raise _refusal("newer", f"{reason} format {FORMAT}. Update the page and try again.")
    return data


def _set_aside(kind: str, value: object, reason: str) -> Json:
    kept = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return {"id": fingerprint([kind, value]), "kind": kind, "reason": reason, "text": kept}


def _sections(data: Json) -> Iterator[tuple[str, Any, str]]:
    """Each record with its kind; or what is in the place of a list, with why it cannot be read."""
    for kind, records in data.items():
        if kind in KINDS and isinstance(records, list):
            yield from ((kind, record, "") for record in records)
        elif kind not in _HEADINGS:
            yield kind, records, f"{quote(kind)} is not a list of records that format 1 knows."


def read_backup(text: str) -> tuple[dict[str, list[Json]], list[Json]]:
    """A file's sound records by kind, exactly as written, and its damaged ones set aside."""
    data = _parse(text)
    count = sum(len(part) if isinstance(part, list) else 1 for part in map(data.get, KINDS) if part)
    count += len(data.keys() - {*KINDS, *_HEADINGS})
    if count > MOST_RECORDS:
        raise _refusal("too-large", f"A backup takes {MOST_RECORDS:,} records, not {count:,}.")
    sound: dict[str, dict[str, Json]] = {kind: {} for kind in KINDS}
    damaged = {}
    for done, (kind, record, reason) in enumerate(_sections(data)):
        if done % 256 == 0:
            progress.report(done / (count + 1))
        reason = reason or _take(sound[kind], kind, record)
        if reason:
            kept = _set_aside(kind, record, reason)
            damaged[kept["id"]] = kept
    return {kind: list(found.values()) for kind, found in sound.items()}, list(damaged.values())


def _take(found: dict[str, Json], kind: str, record: Any) -> str:
    """Add a record to those found, or say why not."""
    try:
        check_record(kind, record)
    except InputError as error:
        return error.message
    taken = found.setdefault(record["id"], record) == record
    return "" if taken else "Another record in the file has the same id."
