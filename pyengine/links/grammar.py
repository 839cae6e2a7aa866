"""The text of a link: `#v1/<mode>?<name>=<value>&...`, read generously and written one way."""

import re
from dataclasses import dataclass

from pyengine.errors import InputError
from pyengine.limits import LINK_LENGTH
from pyengine.words import quote

VERSION = "v1"

_AMPERSAND = re.compile(r"&(?:amp;)*", re.IGNORECASE)
_ESCAPES = re.compile(r"(?:%[0-9a-fA-F]{2})+")
_STRAY_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")
_UNSAFE = re.compile(r"[^A-Za-z0-9-]+")
_ROUTE = re.compile(r"(v[0-9]+)/([^/]+)/?")


@dataclass(frozen=True)
class Parts:
    """A link taken apart. Names are in lower case; values are still percent-encoded."""

    mode: str
    pairs: tuple[tuple[str, str], ...]


def check_length(link: str) -> str:
    if len(link) > LINK_LENGTH:
        message = f"A link takes up to {LINK_LENGTH:,} characters, not {len(link):,}."
        raise InputError("link", "too-long", message)
    return link


def split(link: str) -> Parts:
    """Take apart a whole URL or its fragment, leaving out tracking parameters."""
    if not isinstance(link, str):
        raise InputError("link", "format", f"A link is text, not {quote(repr(link))}.")
    text = check_length(link).strip()
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1].strip()
    if not _ROUTE.fullmatch(text.partition("?")[0].lower()):
        text = text.partition("#")[2] or text
    route, _, query = text.partition("?")
    found = _ROUTE.fullmatch(route.lower())
    if not found:
        message = f"The link must look like #{VERSION}/pool?skill=3&rd=4, not {quote(text)}."
        raise InputError("link", "format", message)
    if found[1] != VERSION:
        message = f"The link's version is {quote(found[1])}, and this release reads {VERSION}."
        raise InputError("version", "unknown", message)
    pieces = (piece.partition("=") for piece in _AMPERSAND.split(query) if piece)
    pairs = ((name.lower(), value) for name, _, value in pieces)
    return Parts(found[2], tuple(pair for pair in pairs if not _is_tracking(pair[0])))


def _is_tracking(name: str) -> bool:
    return name.startswith("utm_") or name in ("fbclid", "gclid")


def join(parts: Parts) -> str:
    """The fragment, with its `#`. It ends in a letter or digit, so that chat apps keep it whole."""
    query = "&".join(f"{name}={value}" for name, value in parts.pairs)
    if query.endswith("-"):
        query = query[:-1] + "%2D"
    return check_length(f"#{VERSION}/{parts.mode}" + (f"?{query}" if query else ""))


def decode(field: str, value: str) -> str:
    if "%" not in value:
        return value
    if _STRAY_PERCENT.search(value):
        message = f"{field} holds a % that starts no escape; write a percent sign as %25."
        raise InputError(field, "format", message)
    try:
        return _ESCAPES.sub(lambda run: bytes.fromhex(run[0].replace("%", "")).decode(), value)
    except UnicodeDecodeError:
        message = f"{field} is not percent-encoded UTF-8; the link may have been cut short."
        raise InputError(field, "format", message) from None


def encode(text: str) -> str:
    """Escape everything but letters, digits and `-`."""
    return _UNSAFE.sub(lambda run: "%" + run[0].encode().hex("%").upper(), text)
