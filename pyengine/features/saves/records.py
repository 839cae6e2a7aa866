"""The kinds of record in a backup of format 1, and what each must hold."""

import json
import re
from typing import Any, NamedTuple

from pyengine.art.table import COLUMNS, RATING, check_bands
from pyengine.errors import InputError
from pyengine.explain.house_rules import OPTIONS
from pyengine.features.saves.shapes import Check, having, list_of, one_of, some_of, text, whole
from pyengine.features.saves.sheets import check_sheet
from pyengine.limits import LINK_LENGTH, Span
from pyengine.links.params import Json

SEAL_LENGTH = 100_000
TIME = Span(0, 253_402_128_000_000)
"""Milliseconds since 1970, up to where every time zone is still in the year 9999."""

_LINK = re.compile(r"#v1/[a-z]+(\?[A-Za-z0-9%,&=-]*)?")
_NAME, _OPTIONAL = text(), text(may_be_empty=True)
# A summary spells out unprintable characters, so it can be longer than its link.
_SENTENCE = text(4 * LINK_LENGTH, may_be_empty=True)


def _link(field: str, value: Any) -> None:
    text(LINK_LENGTH)(field, value)
    if not _LINK.fullmatch(value):
        raise InputError(field, "format", f"{field} takes a link that starts with #v1/.")


def _bands(column: str, value: Any) -> None:
    list_of(whole(RATING), len(COLUMNS[column]))("bands", value)
    check_bands(value)


def _character(field: str, value: Any) -> None:
    having({"campaign": _NAME})(field, value)
    check_sheet(field, value)


def _seal(field: str, value: Any) -> None:
    if len(json.dumps(value, ensure_ascii=False, separators=(",", ":"))) > SEAL_LENGTH:
        raise InputError(field, "too-long", f"A seal takes up to {SEAL_LENGTH:,} characters.")


def _any_text(field: str, value: Any) -> None:
    if not isinstance(value, str):
        raise InputError(field, "format", f"{field} takes text.")


_CAMPAIGN = having(
    {
        "name": _NAME,
        "rules": some_of({name: one_of(tuple(rule.choices)) for name, rule in OPTIONS.items()}),
        "bands": some_of(dict.fromkeys(COLUMNS, _bands)),
    }
)
_BOOKMARK = having({"campaign": _NAME, "name": _NAME, "note": _SENTENCE, "link": _link})
_ENTRY = having(
    {
        "time": whole(TIME),
        **dict.fromkeys(("campaign", "how", "mode"), _NAME),
        **dict.fromkeys(("who", "label", "tone", "device"), _OPTIONAL),
        **dict.fromkeys(("summary", "verdict", "draw"), _SENTENCE),
        "link": _link,
        "faces": list_of(whole(Span(1, 6)), LINK_LENGTH),
    }
)


class Kind(NamedTuple):
    """`copies`: can two versions of a record stand side by side? Not if its id has a meaning."""

    one: str
    many: str
    check: Check
    copies: bool = True


KINDS = {
    "campaigns": Kind("campaign", "campaigns", _CAMPAIGN, copies=False),
    "characters": Kind("character", "characters", _character),
    "favourites": Kind("favourite", "favourites", _BOOKMARK),
    "tasks": Kind("unfinished task", "unfinished tasks", _BOOKMARK),
    "seals": Kind("sealed roll", "sealed rolls", _seal, copies=False),
    "log": Kind("logged roll", "logged rolls", _ENTRY),
    "set_aside": Kind(
        "record set aside",
        "records set aside",
        having(dict.fromkeys(("kind", "reason", "text"), _any_text)),
    ),
}
_HAS_ID = having({"id": text(LINK_LENGTH)})


def check_record(kind: str, record: Any) -> Json:
    _HAS_ID("record", record)
    KINDS[kind].check("record", record)
    checked: Json = record
    return checked
