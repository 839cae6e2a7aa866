"""What importing a backup would do, in words, worked out before anything is changed."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, TypedDict

from pyengine.explain.house_rules import house_rules
from pyengine.features.saves.backup import fingerprint, set_aside
from pyengine.features.saves.records import KINDS, SetAside
from pyengine.limits import TEXT_LENGTH
from pyengine.links.params import Json
from pyengine.words import counted, listed, printable, signed, some_of

_MARK = " (imported)"
_NAMES_SHOWN = 6
_LONGEST_VALUE = 300
_TITLES = {
    "rules": "House rules",
    "race_note": "The race",
    "class_note": "The class",
    "variant": "Game",
}


class Arrivals(TypedDict):
    """The records of one kind that are new to this device: how many, and the first few."""

    kind: str
    count: int
    first: list[Json]


class Versions(TypedDict):
    """Two records with one id, and other contents."""

    kind: str
    mine: Json
    theirs: Json


class Difference(TypedDict):
    field: str
    mine: str
    theirs: str


class Conflict(Versions):
    """`copy` is the file's version, to add beside mine; None where there can be only one."""

    title: str
    differences: list[Difference]
    copy: Json | None


class ImportPreview(TypedDict):
    lines: list[str]
    conflicts: list[Conflict]
    damaged: list[SetAside]


def _name(record: Json) -> str:
    name = record.get("name")
    return printable(name[:TEXT_LENGTH]) if isinstance(name, str) else ""


def _copy(record: Json) -> Json:
    copy = record | {"id": fingerprint(record)}
    if isinstance(name := record.get("name"), str):
        copy["name"] = name[: TEXT_LENGTH - len(_MARK)] + _MARK
    return copy


def _line(new: Arrivals) -> str:
    kind = KINDS[new["kind"]]
    line = counted(new["count"], kind.one, kind.many)
    names = [name for record in new["first"][:_NAMES_SHOWN] if (name := _name(record))]
    return f"{line}: {some_of(new['count'], names)}" if names else line


def _parts(field: str, value: Any, campaigns: dict[str, str]) -> list[str]:
    """A field's value as phrases that can be compared one by one."""
    match field, value:
        case _, None | "":
            return []
        case "campaign", str():
            return [campaigns.get(value, "a deleted campaign")]
        case "rules", dict():
            return house_rules(value)
        case "time", int():
            return [f"{datetime.fromtimestamp(value // 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"]
        case "text", str():
            return value.splitlines()
        case _, dict():
            return [f"{name} {_phrase(entry)}" for name, entry in value.items()]
        case _, list():
            return [_phrase(entry) for entry in value]
    return [_phrase(value)]


def _phrase(value: Any) -> str:
    match value:
        case {"name": str(name), "rating": int(rating)}:
            return f"{name} {signed(rating)}"
        case str():
            return value
        case list():
            return ", ".join(map(_phrase, value))
    return json.dumps(value, ensure_ascii=False)


def _shown(parts: list[str]) -> str:
    text = " ".join(listed(parts).split()) or "—"
    return printable(text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…")


def differences(
    one: Mapping[str, Any], other: Mapping[str, Any], campaigns: dict[str, str]
) -> Iterator[Difference]:
    """Of a list, only the entries that the other version lacks, unless they differ in order."""
    for field in {**one, **other}:
        values = one.get(field), other.get(field)
        if values[0] == values[1]:
            continue
        if field == "secret":
            yield {"field": "Secret", "mine": "this device's", "theirs": "another"}
            continue
        mine, theirs = (_parts(field, value, campaigns) for value in values)
        shared = set(mine) & set(theirs) if set(mine) != set(theirs) else set()
        yield {
            "field": _TITLES.get(field, printable(field.capitalize())),
            "mine": _shown([part for part in mine if part not in shared]),
            "theirs": _shown([part for part in theirs if part not in shared]),
        }


def _conflict(pair: Versions, campaigns: dict[str, str]) -> Conflict:
    kind = KINDS[pair["kind"]]
    return {
        **pair,
        "title": f"{kind.one.capitalize()} {_name(pair['mine'])}".strip(),
        "differences": list(differences(pair["mine"], pair["theirs"], campaigns)),
        "copy": _copy(pair["theirs"]) if kind.copies else None,
    }


def preview(
    new: list[Arrivals], differing: list[Versions], twins: list[Versions], campaigns: dict[str, str]
) -> ImportPreview:
    """Put into words how a file's records compare with this device's.

    `differing` pairs a record here with the file's. `twins` pairs two that are both in the file, of
    which the second is set aside. `campaigns` has each campaign's name by id.
    """
    reason = "Another record in the file has the same id."
    return {
        "lines": [_line(arrivals) for arrivals in new],
        "conflicts": [_conflict(pair, campaigns) for pair in differing],
        "damaged": [set_aside(pair["kind"], pair["theirs"], reason) for pair in twins],
    }
