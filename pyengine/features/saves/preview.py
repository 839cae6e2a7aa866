"""What importing a backup would do, worked out before anything is changed."""

from collections.abc import Mapping

from pyengine.features.saves.backup import fingerprint, read_backup
from pyengine.features.saves.records import KINDS
from pyengine.limits import TEXT_LENGTH
from pyengine.links.params import Json
from pyengine.words import counted, printable, some_of

_MARK = " (imported)"
_NAMES_SHOWN = 6


def _name(record: Json) -> str:
    name = record.get("name")
    return printable(name[:TEXT_LENGTH]) if isinstance(name, str) else ""


def _copy(record: Json) -> Json:
    """The file's version under an id of its own, to stand beside this device's."""
    copy = record | {"id": fingerprint(record)}
    if isinstance(name := record.get("name"), str):
        copy["name"] = name[: TEXT_LENGTH - len(_MARK)] + _MARK
    return copy


def _line(kind: str, records: list[Json]) -> str:
    line = counted(len(records), KINDS[kind].one, KINDS[kind].many)
    names = [name for record in records[:_NAMES_SHOWN] if (name := _name(record))]
    return f"{line}: {some_of(len(records), names)}" if names else line


def preview(text: str, held: Mapping[str, list[Json]]) -> Json:
    """Compare a backup with the records `held` on this device.

    - "add": the new records by kind, and "lines": the same in words;
    - "known": how many records are here already;
    - "conflicts": records that are here with other contents. Each has `mine`, `theirs`, and a
      `copy` of theirs that can be added beside mine, or None where there can be only one;
    - "damaged": what cannot be read, as records for "set_aside".
    """
    sound, damaged = read_backup(text)
    here = {kind: {record["id"]: record for record in held.get(kind, ())} for kind in KINDS}
    add: dict[str, list[Json]] = {kind: [] for kind in KINDS}
    conflicts, known = [], 0
    for kind, records in sound.items():
        for record in records:
            mine = here[kind].get(record["id"])
            if mine is None:
                add[kind].append(record)
            elif mine == record or fingerprint(record) in here[kind]:
                known += 1
            else:
                title = f"{KINDS[kind].one.capitalize()} {_name(mine)}".strip()
                copy = _copy(record) if KINDS[kind].copies else None
                versions = {"mine": mine, "theirs": record, "copy": copy}
                conflicts.append({"kind": kind, "title": title, **versions})
    new_damage = [record for record in damaged if record["id"] not in here["set_aside"]]
    return {
        "add": add,
        "lines": [_line(kind, records) for kind, records in add.items() if records],
        "known": known + len(damaged) - len(new_damage),
        "conflicts": conflicts,
        "damaged": new_damage,
    }
