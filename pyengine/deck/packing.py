"""A judged deck as a short run of letters, digits, `-` and `,`, for a link.

It is JSON, compressed with zlib, in Base64 with `-` and `,` as the last two digits and no padding:
`[version, title, names, standings, unread]`. A standing is the card's copies in each of `ZONES`,
its rarity's place in `RARITIES` or null, and its exemption. Printings are left out, since the
rarities are settled.
"""

import base64
import json
import zlib

from pyengine.deck.cards import (
    COPIES,
    MOST_LINES,
    RARITIES,
    ZONES,
    Deck,
    Entry,
    Unread,
    paced,
)
from pyengine.deck.names import card_key
from pyengine.deck.ratings import Rating, Ratings
from pyengine.deck.rules import is_exemption
from pyengine.errors import InputError
from pyengine.limits import TEXT_LENGTH

VERSION = 1
MOST_UNPACKED = 200_000

_LAST_DIGITS = b"-,"
_UNREAD_REASON = "It could not be read when the deck was shared."


def pack(deck: Deck, ratings: Ratings) -> str:
    """Pack a deck with the rarities and exemptions that it is judged by."""
    standings = []
    for card in paced(list(deck.cards.values())):
        rating = ratings[card.key]
        copies = [card.copies_in(zone) for zone in ZONES]
        if max(copies) > COPIES.high:
            message = f"A deck link takes up to {COPIES.high:,} copies of a card."
            raise InputError("list", "too-large", message)
        rarity = RARITIES.index(rating.rarity) if rating.rarity else None
        standings.append([*copies, rarity, rating.exemption])
    names = [card.name for card in deck.cards.values()]
    unread = [[each.line, each.text] for each in deck.unread]
    text = json.dumps(
        [VERSION, deck.title, names, standings, unread], ensure_ascii=False, separators=(",", ":")
    )
    data = _within_limit(text.encode(errors="replace"))
    return base64.b64encode(zlib.compress(data, 9), _LAST_DIGITS).decode().rstrip("=")


def _within_limit(data: bytes) -> bytes:
    if len(data) > MOST_UNPACKED:
        message = f"A link's list unpacks to at most {MOST_UNPACKED:,} bytes; this one is larger."
        raise InputError("list", "too-large", message)
    return data


def unpack(packed: str) -> tuple[Deck, dict[str, Rating]]:
    """The deck and its ratings. Never more than `MOST_UNPACKED` bytes are unpacked."""
    try:
        compressed = base64.b64decode(packed + "=" * (-len(packed) % 4), _LAST_DIGITS, True)
        stream = zlib.decompressobj()
        data = _within_limit(stream.decompress(compressed, MOST_UNPACKED + 1))
        _require(stream.eof and not stream.unused_data)
        return _read(json.loads(data.decode()))
    except InputError:
        raise
    except (ValueError, TypeError, zlib.error, RecursionError):
        message = "list is not a packed deck; the link may have been cut short or changed."
        raise InputError("list", "format", message) from None


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _read(data: object) -> tuple[Deck, dict[str, Rating]]:
    match data:
        case [int(version), *_] if version > VERSION:
            message = f"list is packed by a newer release; this one reads format {VERSION}."
            raise InputError("list", "version", message)
        case [1, str(title), list(names), list(standings), list(lines)] if names:
            _require(_is_plain(title))
        case _:
            raise ValueError
    entries, ratings = [], {}
    for name, (*copies, rarity, exemption) in zip(names, standings, strict=True):
        _require(isinstance(name, str) and _is_plain(name) and card_key(name))
        _require(all(type(count) is int and 0 <= count <= COPIES.high for count in copies))
        _require(any(copies) and card_key(name) not in ratings)
        _require(rarity is None or (type(rarity) is int and 0 <= rarity < len(RARITIES)))
        _require(exemption is None or is_exemption(exemption))
        zoned = zip(ZONES, copies, strict=True)
        entries += [Entry(name, count, zone) for zone, count in zoned if count]
        ratings[card_key(name)] = (
            Rating(exemption=exemption)
            if rarity is None
            else Rating(RARITIES[rarity], "link", exemption)
        )
    unread = []
    for line, text in lines:
        _require(type(line) is int and 0 < line <= MOST_LINES and isinstance(text, str))
        unread.append(Unread(line, text, _UNREAD_REASON))
    return Deck(tuple(entries), tuple(unread), title), ratings


def _is_plain(text: str) -> bool:
    return len(text) <= TEXT_LENGTH and text.isprintable()
