"""Finding links in pasted text: a chat log, a forum page, or the Markdown or BBCode behind it."""

import re

from pyengine.errors import InputError

TEXT_LENGTH = 500_000
MOST_LINKS = 500

_PLAIN = r"[^\s<>\[\]()\"|*`#]"
# A link written by hand may hold marks that otherwise end one: `5d6>3`, `a*b`, `Climb(wall)&`.
_BY_HAND = rf">(?=[0-9])|\*(?=[^\W_])|\({_PLAIN}{{0,200}}\)(?=&|[^\W_])"
_LINK = re.compile(
    rf"(?:#|(?<![\w/#]))(v[0-9]{{1,9}}/[a-z]{{1,20}}/?\?(?:{_PLAIN}|{_BY_HAND})*)", re.IGNORECASE
)
_CLOSING = ".,;:!?'_~’”»。、\\"
_SPACE = re.compile(r"\s")


def find_links(text: str) -> dict[str, int]:
    """Each link's fragment, in order of first sight, with how often it appears."""
    if len(text) > TEXT_LENGTH:
        message = f"The text takes up to {TEXT_LENGTH:,} characters, not {len(text):,}."
        raise InputError("text", "too-long", message)
    found: dict[str, int] = {}
    last, end = "", 0
    for match in _LINK.finditer(text):
        link = "#" + _trimmed(match[1].replace("\\&", "&"))
        # [url=X]X[/url] and [X](X) are one mention.
        if link != last or _SPACE.search(text, end, match.start()):
            found[link] = found.get(link, 0) + 1
        last, end = link, match.end()
    if not found:
        message = "There is no link in this text. A roll's link has #v1/ in it."
        raise InputError("text", "empty", message)
    if len(found) > MOST_LINKS:
        message = f"The text takes up to {MOST_LINKS} different links, not {len(found):,}."
        raise InputError("text", "count", message)
    return found


def _trimmed(link: str) -> str:
    """Leave out the punctuation of the sentence around a link."""
    bare = link.rstrip(_CLOSING)
    last = bare.rpartition("&")[2].rpartition("?")[2].lower()
    explodes = last.startswith("formula=") and link.startswith("!", len(bare))
    return bare + "!" if explodes else bare
