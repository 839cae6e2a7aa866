"""One card, many spellings."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("'‘’‚ʼ`´\"“”„,.®™", "") | dict.fromkeys("-‐‑‒–—−", " ") | {"æ": "ae", "꞉": ":"}
)
_STRAIGHT = str.maketrans(dict.fromkeys("‘’ʼ`´", "'") | dict.fromkeys("“”", '"'))


def whole_name(name: str) -> str:
    """The name with straight quotes, and without the `A-` of Arena's rebalanced cards."""
    name = name.strip().translate(_STRAIGHT)
    return name[2:] if name[:2] in ("A-", "a-") else name


def front_face(name: str) -> str:
    """`Fire` for `Fire // Ice`, `Fire/Ice` or `Fire /// Ice`."""
    return whole_name(name).partition("/")[0].strip()


def card_key(name: str) -> str:
    """What all spellings of a card share: its front face, with no case, accents or punctuation."""
    face = front_face(name).casefold().translate(_PUNCTUATION)
    if not face.isascii():
        face = _ACCENTS.sub("", unicodedata.normalize("NFKD", face)).casefold()
    return " ".join(face.split())
