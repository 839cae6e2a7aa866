"""Text lists: what each line is, and which zone each card falls in."""

import re
from dataclasses import dataclass
from typing import Literal

from pyengine.deck.cards import COMMANDER_DECK, paced
from pyengine.deck.names import card_key
from pyengine.deck.readers.card_line import CardLine, copies_on, read_card_line
from pyengine.deck.readers.headings import (
    DECORATION,
    MISSPELT_CARDS,
    heading_words,
    is_group,
    place_named,
)
from pyengine.deck.readers.pile import Pile, Place, Unreadable, name_in, title_in
from pyengine.words import listed, quote, some_of

_TITLE = re.compile(r"(?://\s{0,4})?(?:deck ?name|name|title)\s{0,4}[:=]", re.IGNORECASE)
_DETAIL = re.compile(
    r"LAYOUT\b|(?i:(?:author|creator|format|date|description|comments?|notes?|sep)\s{0,4}[:=])"
)
_ABOUT = ("about", "metadata")
_ABOUT_TITLE = re.compile(r"name\s", re.IGNORECASE)
_FORGE_DETAIL = re.compile(r"[A-Za-z ]{1,30}=")
_OWN_HEADING = re.compile(r"[^\W\d][^:]*:|\[[^\]]*\]|={2,}.*|\*\*.*\*\*")
_TALLIED = re.compile(r"[^\W\d][^()]*\([0-9]{1,3}\):?")
_TALLY = re.compile(r"[0-9]+")
_MOST_NAMED = 5
_MOST_COMMANDERS = 2
_LONGEST_HEADING = 60
_CARD_OR_HEADING = (
    "If this is a card, write it as “4 Name”. If it is a heading, its number does not match the "
    "cards below it."
)
_RULE_MARKS = " \t-=_*~,;"

_Kind = Literal["blank", "detail", "comment", "zone", "group", "card", "unread"]


@dataclass
class _Line:
    """A heading has a `tally` if it could also be a card with that count."""

    number: int
    text: str
    kind: _Kind
    place: Place = "main"
    card: CardLine | None = None
    reason: str = ""
    tally: int | None = None


def read_list(texts: list[str], pile: Pile) -> None:
    lines = _classify(texts, pile)
    _settle_tallied(lines, pile)
    _take_title(lines, pile)
    _take_bare_headings(lines, pile)
    _place_cards(lines, pile)
    # Any words can be a bare name, so a file of other things must not pass as a list of them.
    counted = any(line.card and line.card.copies for line in lines)
    if not counted and len(pile.unread) > len(pile.entries):
        pile.entries.clear()


def _classify(texts: list[str], pile: Pile) -> list[_Line]:
    lines = []
    about = False
    for number, raw in enumerate(paced(texts), 1):
        text = raw.strip()
        words = heading_words(text)
        line = _Line(number, text, "detail")
        if not text.strip(_RULE_MARKS):
            line.kind = "blank"
        elif title := _TITLE.match(text) or (_ABOUT_TITLE.match(text) if about else None):
            pile.title = title_in(text[title.end() :])
        elif words in _ABOUT:
            about = True
        elif number == 1 and words in ("name", "card name") and len(texts) > 1:
            pass  # The header of a spreadsheet with one column.
        elif not (_DETAIL.match(text) or (about and _FORGE_DETAIL.match(text))):
            about = False
            _classify_content(line, words)
        lines.append(line)
    return lines


def _classify_content(line: _Line, words: str) -> None:
    text = line.text
    short = len(text) <= _LONGEST_HEADING
    if place := place_named(words):
        line.kind, line.place = "zone", place
    elif is_group(words):
        line.kind = "group"
    elif text.startswith(("//", "#")) and not text.lower().startswith("#v1/"):
        line.kind = "comment"
    elif short and _TALLIED.fullmatch(text):
        line.kind, line.tally = "group", int(_TALLY.findall(text)[-1])
    elif short and _OWN_HEADING.fullmatch(text):
        line.kind, line.tally = "group", copies_on(text.strip(DECORATION))
    else:
        try:
            line.kind, line.card = "card", read_card_line(text)
            name_in(line.card.name)
        except Unreadable as reason:
            line.kind, line.card, line.reason = "unread", None, str(reason)
    if words in MISSPELT_CARDS and not text.startswith(("//", "#")):
        line.tally = next(map(int, _TALLY.findall(text)), None)


def _settle_tallied(lines: list[_Line], pile: Pile) -> None:
    """Such a line is a heading if its tally fits the cards below it.

    People forget to update a tally, so `Words (12)` need only stand apart from the cards above.
    """
    headings = []
    below: list[int] = []
    for at, line in reversed(list(enumerate(lines))):
        if line.tally is not None:
            apart = at == 0 or lines[at - 1].kind not in ("card", "unread")
            stale = apart and line.kind == "group" and _TALLIED.fullmatch(line.text)
            if below and (stale or line.tally in (sum(below), len(below))):
                headings.append(line)
            else:
                line.kind, line.reason = "unread", _CARD_OR_HEADING
        if line.card:
            if lines[at + 1 : at + 2] and lines[at + 1].kind == "blank":
                below = []
            below.append(line.card.copies or 1)
        elif line.kind in ("zone", "group"):
            below = []
    _note_headings(headings[::-1], pile)


def _take_bare_headings(lines: list[_Line], pile: Pile) -> None:
    """Where groups have headings and cards have counts, bare words that open a block head it."""
    bare = [at for at, line in enumerate(lines) if line.card and line.card.copies is None]
    if any(line.kind == "group" for line in lines) and all(_opens_block(lines, at) for at in bare):
        for at in bare:
            lines[at].kind, lines[at].card = "group", None
        _note_headings([lines[at] for at in bare], pile)


def _opens_block(lines: list[_Line], at: int) -> bool:
    line, below = lines[at], lines[at + 1].card if at + 1 < len(lines) else None
    apart = at == 0 or lines[at - 1].kind == "blank"
    return apart and line.card == CardLine(line.text) and bool(below and below.copies)


def _note_headings(headings: list[_Line], pile: Pile) -> None:
    if headings:
        first = [f"{quote(line.text)} (line {line.number:,})" for line in headings[:_MOST_NAMED]]
        named = some_of(len(headings), first)
        pile.notes.append(f"Read as a heading, not a card: {named}.")


def _take_title(lines: list[_Line], pile: Pile) -> None:
    """Bare words at the top, set apart from a list whose cards all have counts, are its title."""
    cards = [line for line in lines if line.card]
    bare = [line for line in cards if line.card and line.card.copies is None]
    if not bare or len(bare) > 3 or len(bare) == len(cards) or cards[: len(bare)] != bare:
        return
    last = bare[-1].number
    if lines[last].kind == "card" or any(line.kind in ("zone", "group") for line in lines[:last]):
        return
    names = {card_key(line.card.name) for line in cards[len(bare) :] if line.card}
    for line in bare:
        if not line.card or line.card != CardLine(line.text) or card_key(line.text) in names:
            return
    for line in bare:
        line.kind, line.card = "detail", None
        pile.title = pile.title or title_in(line.text)
        pile.notes.append(
            f"Line {line.number:,}, {quote(line.text)}, is read as a title. "
            "If it is a card, put a count before it."
        )


def _sideboard_from(lines: list[_Line]) -> int | None:
    """Where a blank line starts the sideboard: only in a list of two blocks and no headings."""
    starts: list[int] = []
    apart, headed = True, False
    for line in lines:
        # A comment that opens a later block heads it, as `//Ramp` does.
        headed = headed or (line.kind == "comment" and apart and bool(starts))
        if line.kind in ("zone", "group"):
            return None
        if line.card and (headed or line.card.place in ("sideboard", "aside")):
            return None
        if line.card and apart:
            starts.append(line.number)
        apart = line.kind == "blank" or (apart and not line.card)
    if len(starts) != 2:
        return None
    first = (line.card for line in lines[: starts[1] - 1] if line.card)
    return None if all(card.place in ("commander", "companion") for card in first) else starts[1]


def _take_commanders(lines: list[_Line], second_from: int, pile: Pile) -> bool:
    """Ruling: of two blocks that make 100 cards, one of a card or two holds the commanders."""
    halves = lines[: second_from - 1], lines[second_from - 1 :]
    few, rest = sorted(([line.card for line in half if line.card] for half in halves), key=_copies)
    singles = len(few) == _copies(few) <= _MOST_COMMANDERS
    placed = any(card.place for card in (*few, *rest))
    if placed or not singles or _copies(few) + _copies(rest) != COMMANDER_DECK:
        return False
    for card in few:
        card.place = "commander"
    names = listed([quote(card.name) for card in few])
    pile.notes.append(
        f"Read as a Commander deck of {COMMANDER_DECK}, led by {names}. "
        "For a sideboard, put the heading Sideboard above it."
    )
    return True


def _copies(cards: list[CardLine]) -> int:
    return sum(card.copies or 1 for card in cards)


def _place_cards(lines: list[_Line], pile: Pile) -> None:
    sideboard_from = _sideboard_from(lines)
    if sideboard_from and _take_commanders(lines, sideboard_from, pile):
        sideboard_from = None
    place: Place = "main"
    # Groups belong to a zone that opens with one. After loose cards, a group is the main deck's.
    empty, grouped = True, False
    # A commander's or companion's zone ends with its block, and so does one of `SB:` lines.
    brief = False
    for line in lines:
        if line.number == sideboard_from:
            place = "sideboard"
        if line.kind == "zone":
            place, empty, grouped = line.place, True, False
            brief = place in ("commander", "companion")
        elif line.kind == "group":
            grouped = grouped or empty
            if not grouped or place in ("commander", "companion"):
                place = "main"
        elif line.kind in ("blank", "comment") and not empty and brief:
            place = "main"
        elif line.kind == "unread":
            pile.skip(line.number, line.text, line.reason)
        elif card := line.card:
            empty = False
            if place == "sideboard":
                brief = line.text.lower().startswith("sb:")
            if card.place == "sideboard" and line.text.lower().startswith("sideboard"):
                place, brief = "sideboard", False  # A heading with its first card on the same line.
            copies = 1 if card.copies is None else card.copies
            try:
                zone = card.place or place
                pile.add(card.name, copies, zone, card.edition, card.number, card.rarity)
            except Unreadable as reason:
                pile.skip(line.number, line.text, reason)
