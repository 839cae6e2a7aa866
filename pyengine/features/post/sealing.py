"""The arithmetic of a sealed roll. Every hash is SHA-256 of UTF-8 text, in lower-case hex.

lock = hash("SECRET:SET-UP")        the GM posts this first, and keeps the secret
seed = hash("LOCK:REPLY:SECRET")    known to the GM after the reply, and to all after the reveal
"""

import os
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Literal, TypedDict

PART_DIGITS = 32
LOCK_DIGITS = 64
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_GROUPS, _CODE_GROUP = 3, 4

Stage = Literal["request", "reply", "recovery", "reveal"]


class Codes(TypedDict):
    """The request's code is on all three posts, and the reply's on the last two."""

    request: str
    reply: str | None


def _hash(*parts: str) -> str:
    return sha256(":".join(parts).encode()).hexdigest()


def lock_of(setup: str, secret: str) -> str:
    return _hash(secret, setup)


def fresh_part() -> str:
    """A secret or a reply: 128 bits from the system's secure source."""
    return os.urandom(PART_DIGITS // 2).hex()


def _code(*parts: str) -> str:
    """Sixty bits of a hash, to compare by eye."""
    letters = "".join(_CODE_LETTERS[byte % 32] for byte in bytes.fromhex(_hash("code", *parts)))
    starts = range(0, _CODE_GROUPS * _CODE_GROUP, _CODE_GROUP)
    return "-".join(letters[start : start + _CODE_GROUP] for start in starts)


@dataclass(frozen=True)
class Seal:
    """What one link says of a sealed roll. `setup` is the game's canonical link without dice."""

    setup: str
    lock: str
    reply: str | None = None
    secret: str | None = None

    @classmethod
    def fresh(cls, setup: str) -> "Seal":
        secret = fresh_part()
        return cls(setup, lock_of(setup, secret), secret=secret)

    @property
    def stage(self) -> Stage:
        if self.secret:
            return "reveal" if self.reply else "recovery"
        return "reply" if self.reply else "request"

    @property
    def broken(self) -> bool:
        return self.secret is not None and lock_of(self.setup, self.secret) != self.lock

    @property
    def seed(self) -> str | None:
        return _hash(self.lock, self.reply, self.secret) if self.reply and self.secret else None

    @property
    def request(self) -> "Seal":
        return Seal(self.setup, self.lock)

    @property
    def without_secret(self) -> "Seal":
        return replace(self, secret=None)

    @property
    def codes(self) -> Codes:
        return {
            "request": _code(self.lock, self.setup),
            "reply": self.reply and _code(self.lock, self.reply, self.setup),
        }
