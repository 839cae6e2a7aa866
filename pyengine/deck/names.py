"""One card, many spellings."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_CURLY_SINGLE = re.compile("[‘’ʼ`´]")
_CURLY_DOUBLE = re.compile("[“”„]")
_PUNCTUATION = re.compile("['\",.®™]")
_DASHES = re.compile("[-‐‑‒–—−]")

ARENA_EDITIONS = {"dom": "dar", "con": "conf"}
"""The sets whose code on Scryfall is not their code in Arena."""


def whole_name(name: str) -> str:
    """The name with straight quotes, and without the `A-` of Arena's rebalanced cards."""
    name = _CURLY_DOUBLE.sub('"', _CURLY_SINGLE.sub("'", name.strip()))
    return name[2:] if name[:2] in ("A-", "a-") else name


def front_face(name: str) -> str:
    """`Fire` for `Fire // Ice`, `Fire/Ice` or `Fire /// Ice`."""
    return whole_name(name).partition("/")[0].strip()


@lru_cache(maxsize=20_000)
def card_key(name: str) -> str:
    """What all spellings of a card share: its front face, with no case, accents or punctuation."""
    face = _DASHES.sub(" ", _PUNCTUATION.sub("", front_face(name).casefold()))
    if not face.isascii():
        face = _ACCENTS.sub("", unicodedata.normalize("NFKD", face)).casefold().replace("æ", "ae")
    return " ".join(face.split())
