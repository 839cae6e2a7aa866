"""Check links: replay each roll in a text, and set the rolls against each other."""

from collections import defaultdict
from dataclasses import dataclass, field

from pyengine import progress
from pyengine.errors import InputError
from pyengine.features.post import ask, flags, memory, thread
from pyengine.features.post import seal as seal_mode
from pyengine.features.post.flags import Flag, flag
from pyengine.features.post.reuse import Use, uses_of
from pyengine.features.post.sealing import Seal
from pyengine.features.post.setups import rollable
from pyengine.links import grammar
from pyengine.links import replay as links
from pyengine.links.params import Json
from pyengine.links.registry import MODES
from pyengine.words import counted, quote

MOST_ROLLS = 2_000
MOST_DICE = 200_000
_SHOWN = ("verdict", "tone", "source", "stage", "codes")


@dataclass
class _Entry:
    """One link of the text. `link` is None where there is nothing safe or sound to open."""

    link: str | None
    summary: str
    times: int
    result: Json = field(default_factory=dict)
    seal: Seal | None = None
    uses: list[Use] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    number: int = 0
    rolls: int = 1
    dice: int = 0

    def as_json(self) -> Json:
        found = self.flags + [flag("repeated", times=self.times)] * (self.times > 1)
        shown = {key: self.result.get(key) for key in _SHOWN}
        return shown | {
            "number": self.number,
            "link": self.link,
            "summary": self.summary,
            "flags": flags.distinct(found),
        }


def check(text: str, parts: list[memory.Part] | None = None) -> Json:
    """A report on every link in `text`. `parts` is what the reader's own device remembers."""
    entries = _replay_all(thread.find_links(text))
    _check_seeds(entries)
    _check_requests([entry for entry in entries if entry.result.get("mode") == "ask"])
    _check_seals(entries, parts or [])
    rows = [entry.as_json() for entry in entries]
    levels = [row["flags"][0]["level"] for row in rows if row["flags"]]
    faults, cautions = levels.count("fault"), levels.count("caution")
    found = [f"{faults} with a fault"] * bool(faults) + [f"{cautions} to look at"] * bool(cautions)
    summary = f"{counted(len(rows), 'link')} checked: {', '.join(found) or 'nothing amiss'}."
    return {"summary": summary, "faults": faults, "cautions": cautions, "links": rows}


def _replay_all(found: dict[str, int]) -> list[_Entry]:
    entries: dict[str, _Entry] = {}
    rolls = dice = 0
    for index, (link, times) in enumerate(found.items()):
        with progress.part(index, len(found)):
            entry = _replay(link, times)
        first = entries.setdefault(entry.link or link, entry)
        if first is entry:
            entry.number = len(entries)
        else:
            first.times += times
        rolls, dice = rolls + entry.rolls, dice + entry.dice
        if rolls > MOST_ROLLS or dice > MOST_DICE:
            most = f"{MOST_ROLLS:,} rolls and {MOST_DICE:,} dice"
            message = f"The text takes up to {most} in all; check it in parts."
            raise InputError("text", "too-large", message)
    return list(entries.values())


def _replay(link: str, times: int) -> _Entry:
    try:
        name = grammar.split(link).mode
        if name in set(MODES) - {*rollable(), "ask", "seal"}:
            return _Entry(link, f"A {name} link, which holds no roll.", 1)
        if name == "seal":
            return _replay_seal(link, times)
        return _entry(links.resolve(link), times)
    except InputError as error:
        return _Entry(None, quote(link), times, flags=[flag("unreadable", why=error.message)])


def _entry(result: Json, times: int) -> _Entry:
    uses, dice = uses_of(result), len(result["roll"]["dice"]) if result["roll"] else 0
    if result["mode"] == "ask" and result["stage"] == "request":
        result = result | ask.unrevealed(result["setup"])
    found = [flag("by-hand")] * (result["source"] == "hand")
    shown = {key: result.get(key) for key in ("mode", *_SHOWN)}
    rolls = len(result.get("results", [result]))
    link, summary = result["link"], result["summary"]
    return _Entry(link, summary, times, shown, uses=uses, flags=found, rolls=rolls, dice=dice)


def _replay_seal(link: str, times: int) -> _Entry:
    seal = memory.read_seal(link)
    spoilt = seal.broken or seal.stage == "recovery"
    entry = _entry(links.resolve(seal_mode.link_of(seal.without_secret if spoilt else seal)), times)
    entry.seal = seal
    if spoilt:
        entry.link = None
        entry.flags.append(flag("broken-seal" if seal.broken else "secret-posted"))
    return entry


def _check_seeds(entries: list[_Entry]) -> None:
    earlier: dict[str, list[tuple[_Entry, Use]]] = defaultdict(list)
    for entry in entries:
        progress.report(1)
        for use in entry.uses:
            sharers = earlier[use.seed]
            for other, theirs in sharers:
                if code := use.clash(theirs):
                    entry.flags.append(flag(code, other=f"link {other.number}"))
                    break
            else:
                if sharers and not (use.request and sharers[0][1].request):
                    entry.flags.append(flag("same-roll", other=f"link {sharers[0][0].number}"))
                sharers.append((entry, use))


def _check_requests(asks: list[_Entry]) -> None:
    stages = {(entry.uses[0].request, entry.result["stage"]) for entry in asks}
    for entry in asks:
        request = entry.uses[0].request
        if (request, "request") not in stages:
            entry.flags.append(flag("no-request"))
        if (request, "reveal") not in stages:
            entry.flags.append(flag("waiting"))


def _check_seals(entries: list[_Entry], parts: list[memory.Part]) -> None:
    seals = [(entry, entry.seal) for entry in entries if entry.seal]
    places = {seal: entry.number for entry, seal in seals}
    witnessed = {part.seal.request for part in parts}
    replied = {part.seal.without_secret for part in parts}
    sound = [seal for _, seal in seals if not seal.broken]
    answered = {seal.request for seal in sound if seal.reply}
    revealed = {seal.request for seal in sound if seal.seed}
    leaked = {seal.request for seal in sound if seal.stage == "recovery"}
    # The first request with each lock, and the first reply to it, are the ones that count.
    counting: dict[tuple[str, bool], Seal] = {}
    for entry, seal in seals:
        progress.report(1)
        entry.flags += memory.objections(seal, parts)
        for known in counting.values():
            entry.flags += flags.disagreements(known, seal)
            if known.request not in revealed:
                entry.flags += flags.asked_again(known, seal)
        if not flags.has_fault(entry.flags):
            counting.setdefault((seal.lock, bool(seal.reply)), seal)
        if seal.reply and seal.request in leaked:
            entry.flags.append(flag("secret-posted"))
        if seal.reply and seal.request not in places and seal.request not in witnessed:
            entry.flags.append(flag("no-request"))
        if seal.stage == "reveal":
            if seal.without_secret not in places and seal.without_secret not in replied:
                entry.flags.append(flag("no-reply"))
            if max(places.get(seal.request, 0), places.get(seal.without_secret, 0)) > entry.number:
                entry.flags.append(flag("out-of-order"))
        elif seal.stage == "reply" and seal.request not in revealed:
            entry.flags.append(flag("open"))
        elif seal.stage == "request" and seal not in answered:
            entry.flags.append(flag("waiting"))
