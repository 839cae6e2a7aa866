"""A device's own part in sealed rolls: what it keeps, and what it makes of a link."""

from dataclasses import dataclass, replace

from pyengine import progress
from pyengine.errors import InputError
from pyengine.features.post import flags
from pyengine.features.post import seal as seal_mode
from pyengine.features.post.flags import Flag
from pyengine.features.post.sealing import Seal, fresh_part
from pyengine.features.post.setups import SetUp, terms
from pyengine.limits import LINK_LENGTH, check_text
from pyengine.links import replay as links
from pyengine.links.mode import heading
from pyengine.links.params import Json

FORMAT = 1
_ROLES = ("gm", "player")


@dataclass(frozen=True)
class Part:
    """One kept record. Only the GM's holds the secret before the reveal."""

    seal: Seal
    role: str
    revealed: bool = False

    @classmethod
    def from_json(cls, record: object) -> "Part":
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise InputError("seals", "format", "It is damaged, or from a newer release.")
        digits = {param.name: param for param in seal_mode.MODE.own}
        lock, reply, secret = (
            None if record.get(key) is None else digits[name].read(check_text(name, record[key]))
            for key, name in (("id", "lock"), ("reply", "reply"), ("secret", "secret"))
        )
        setup = check_text("setup", record.get("setup", ""), LINK_LENGTH)
        role, revealed = record.get("role"), record.get("revealed") is True
        own = secret if role == "gm" else reply
        if not (lock and own) or role not in _ROLES or (revealed and not (reply and secret)):
            raise InputError("seals", "format", "Part of it is missing.")
        seal = Seal(setup, lock, reply, secret)
        if seal.broken:
            raise InputError("seals", "broken-seal", "Its secret does not fit its lock.")
        return cls(seal, role, revealed)

    def as_json(self) -> Json:
        seal = self.seal
        return {
            "format": FORMAT,
            "id": seal.lock,
            "name": f"Sealed roll {seal.codes['request']}",
            "setup": seal.setup,
            "reply": seal.reply,
            "secret": seal.secret,
            "role": self.role,
            "revealed": self.revealed,
        }

    @property
    def public(self) -> Seal:
        return self.seal if self.revealed else self.seal.without_secret

    @property
    def turn(self) -> str:
        if self.revealed:
            return "done"
        if self.role == "player":
            return "await-reveal"
        return "reveal" if self.seal.reply else "await-reply"


def parts_from(records: list[object]) -> list[Part]:
    """The records that can be read. `listing` reports the others."""
    parts = []
    for record in records:
        try:
            parts.append(Part.from_json(record))
        except InputError:
            continue
    return parts


def start(setup: SetUp) -> Part:
    """The GM's first step."""
    setup.preview()
    part = Part(Seal.fresh(setup.link), "gm")
    links.resolve(seal_mode.link_of(part.public))
    return part


def read_seal(link: str) -> Seal:
    mode, values = links.read(link)
    if mode is not seal_mode.MODE:
        raise InputError("mode", "choice", f"This is a {mode.name} link, not a sealed roll.")
    return seal_mode.seal_of(values)


def answer(link: str) -> Part:
    """The player's step."""
    return Part(replace(read_seal(link).request, reply=fresh_part()), "player")


def objections(seen: Seal, parts: list[Part]) -> list[Flag]:
    """What this device knows against a link."""
    found = [one for part in parts for one in flags.disagreements(part.seal, seen)]
    if not any(part.seal.lock == seen.lock and part.revealed for part in parts):
        waiting = (part.seal for part in parts if part.turn == "await-reveal")
        found += [one for seal in waiting for one in flags.asked_again(seal, seen)]
    return found


def view(link: str, parts: list[Part]) -> Json:
    """Where a sealed roll stands, given this link and all that the device remembers.

    `turn` is the next step here. `keep` is a record to store before asking again. `link` is fit for
    the address bar, and `recovery` is not.
    """
    seen = read_seal(link)
    own = next((part for part in parts if part.seal.lock == seen.lock), None)
    found = objections(seen, parts) + [flags.flag("broken-seal")] * seen.broken
    public = seen.request if seen.stage == "recovery" else seen
    part = own
    if flags.has_fault(found):
        turn, shown = "refused", seen.without_secret
    else:
        part = _learn(own, seen)
        public = shown = part.public if part else seen
        turn = part.turn if part else {"request": "reply", "reply": "watch"}.get(seen.stage, "done")
        found += [flags.flag("not-witnessed")] * (turn == "done" and not part)
    result = links.resolve(seal_mode.link_of(shown))
    holds_secret = part is not None and part.turn in ("await-reply", "reveal")
    return {
        "turn": turn,
        "role": part and part.role,
        "link": seal_mode.link_of(public),
        "result": result,
        "flags": flags.distinct(found),
        "keep": part.as_json() if part and part != own else None,
        "remembered": own and seal_mode.link_of(own.public),
        "recovery": seal_mode.link_of(replace(part.seal, reply=None))
        if part and holds_secret
        else None,
    }


def _learn(own: Part | None, seen: Seal) -> Part | None:
    """Add what an honest link tells to the device's part. The first reply seen is kept."""
    if seen.stage == "reveal":
        return own and Part(seen, own.role, revealed=True)
    if own is None:
        return Part(seen, "gm") if seen.stage == "recovery" else None
    return replace(own, seal=replace(own.seal, reply=own.seal.reply or seen.reply))


def listing(records: list[Json]) -> list[Json]:
    """A line for each kept record."""
    rows = []
    for index, record in enumerate(records):
        progress.report(index / len(records))
        try:
            part = Part.from_json(record)
            result = links.resolve(seal_mode.link_of(part.public))
        except InputError as error:
            about = f"This device's record cannot be read. {error}"
            row = {"turn": "damaged", "link": None, "name": "", "about": about, "code": None}
        else:
            row = {
                "turn": part.turn,
                "link": result["link"],
                "name": heading(result["setup"]),
                "about": result["verdict"] or terms(result),
                "code": result["codes"]["request"],
            }
        rows.append(row | {"id": record.get("id")})
    return rows
