"""A thread's rolls by player: a table for each request to a group, and one for the other rolls."""

from typing import TypedDict

from pyengine.features.post import flags, players
from pyengine.features.post.replaying import Entry
from pyengine.words import listed


class Line(TypedDict):
    """`remark` says why a roll should not stand. A player who is missing has no `link`."""

    name: str
    about: str
    verdict: str
    tone: str
    link: str | None
    remark: str | None


class Table(TypedDict):
    """`standing` says who is missing. `links` are the rolls with no fault, as ordinary links."""

    title: str
    standing: str | None
    lines: list[Line]
    links: list[str]


def by_player(entries: list[Entry]) -> list[Table]:
    groups: dict[str, list[Entry]] = {}
    others = []
    for entry in entries:
        values = entry.result.get("setup", {})
        if entry.result.get("mode") == "ask" and values["players"]:
            groups.setdefault(values["seed"], []).append(entry)
        elif entry.result.get("verdict"):
            others.append(entry)
    found = [_group_table(group) for group in groups.values()]
    asked = {use.seed for group in groups.values() for entry in group for use in entry.uses}
    rolls = [entry for entry in _latest(others) if not any(use.seed in asked for use in entry.uses)]
    if rolls and (found or len(rolls) > 1):
        names = list(dict.fromkeys(map(_name, rolls)))
        rolls.sort(key=lambda entry: names.index(_name(entry)))
        found.append(_table("Other rolls" if found else "Rolls by player", rolls))
    return found


def _latest(entries: list[Entry]) -> list[Entry]:
    """Of a roll that was named or carried on, only its last sound form."""
    rolls: dict[object, Entry] = {}
    for entry in entries:
        is_sound = entry.uses and not flags.has_fault(entry.flags)
        rolls[tuple(use.seed for use in entry.uses) if is_sound else entry.number] = entry
    return list(rolls.values())


def missing_from(request: Entry, entries: list[Entry]) -> list[str]:
    """The players of a request to a group who have posted no answer."""
    values = request.result["setup"]
    answers = (entry.result["setup"] for entry in entries if entry.result["verdict"])
    seeds = {players.seed_of(answer) for answer in answers}
    names: list[str] = values["players"]
    return [name for name in names if players.seed_of(values | {"player": name}) not in seeds]


def _group_table(group: list[Entry]) -> Table:
    """The first link with the seed says who was asked."""
    answers = [entry for entry in group if entry.result["verdict"]]
    answers.sort(key=lambda entry: players.place_of(entry.result["setup"]) or 0)
    table = _table(group[0].result["setup"]["label"] or "Asked roll", answers)
    missing = missing_from(group[0], answers)
    table["standing"] = f"Still to answer: {listed(missing)}." if missing else "All have answered."
    table["lines"] += [
        Line(name=name, about="", verdict="Missing", tone="plain", link=None, remark=None)
        for name in missing
    ]
    return table


def _table(title: str, rolls: list[Entry]) -> Table:
    sound = [link for entry in rolls if not flags.has_fault(entry.flags) for link in entry.ordinary]
    lines = [_line(entry, title) for entry in rolls]
    return {"title": title, "standing": None, "lines": lines, "links": sound}


def _name(entry: Entry) -> str:
    return str(entry.result["setup"]["who"] or "No name")


def _line(entry: Entry, title: str) -> Line:
    label = entry.result["setup"]["label"]
    faulty = flags.has_fault(entry.flags)
    return {
        "name": _name(entry),
        "about": entry.terms if label in (None, title) else f"{label}: {entry.terms}",
        "verdict": entry.result["verdict"],
        "tone": entry.result["tone"],
        "link": entry.link,
        "remark": f"Does not count: see link {entry.number}" if faulty else None,
    }
