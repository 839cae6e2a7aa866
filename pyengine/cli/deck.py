"""`sixfold deck`: check a deck list against copy limits by rarity."""

import argparse
import json
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from pyengine.cli import deck_lookup
from pyengine.deck import export, rate, read_deck, read_rarities, scryfall
from pyengine.deck.cards import MOST_BYTES
from pyengine.deck.draws import NEEDS, STARTS, WANTED_COPIES
from pyengine.deck.export import FORMATS
from pyengine.deck.ratings import PRINTINGS
from pyengine.deck.readers.pile import URL_HINT
from pyengine.deck.rules import LIMIT, RULES
from pyengine.errors import InputError
from pyengine.features.deck import words
from pyengine.features.deck.mode import LEAGUE, MODE, deck_link
from pyengine.features.deck.report import Report, limits_from
from pyengine.limits import check_text
from pyengine.links import replay as links
from pyengine.links.mode import Values
from pyengine.links.params import read_number
from pyengine.words import printable, quote

_COUNTED_WANT = re.compile(r"([0-9]+)x? +(.+)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exits 0 for within, 1 for over or unknown, and 2 for bad input. Unless --offline, card "
        f"names are sent to Scryfall. {words.CREDITS}"
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="a deck list in any usual format, or - for standard input")
    rule = parser.add_mutually_exclusive_group().add_argument
    rule("--rule", choices=tuple(RULES), help="the limits to judge by (default: rarity)")
    rule("--limits", metavar="C,U,R,M", help="a league's own limits, such as 4,2,1,1")
    rule("--league", metavar="LINK", help="take the limits from a league's link")
    add("--printing", choices=PRINTINGS, help="which printing sets a rarity (default: lowest)")
    add("--rarities", metavar="CSV", help="a table with the columns name,rarity")
    add("--offline", action="store_true", help="ask Scryfall nothing; the cache is still used")
    add(
        "--want",
        action="append",
        metavar="CARD",
        help='print the chance of holding a card by each turn; repeat it, or give "2 Name"',
    )
    add("--need", choices=NEEDS, default="all", help="hold all wanted cards (default), or any")
    add("--start", choices=STARTS, default="play", help="on the play (default), or on the draw")
    add("--seed", help="deal a sample hand from this seed")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print the result as JSON")
    output("--trim", choices=FORMATS, help="print only the list, trimmed to fit")
    output("--link", action="store_true", help="print only the deck's link")


def run(arguments: argparse.Namespace) -> int:
    values = _values(arguments)
    if arguments.file == arguments.rarities == "-":
        message = "Standard input can hold the deck or the rarities, not both."
        raise InputError("rarities", "conflict", message)
    deck = read_deck(_read("deck", arguments.file))
    given = arguments.rarities is not None
    table = read_rarities(_read("rarities", arguments.rarities)) if given else None
    cache, printing = deck_lookup.load_cache(), values["printing"]
    ratings = rate(deck, table=table, cache=cache, printing=printing)
    if not arguments.offline:
        deck_lookup.look_up(scryfall.plan(deck, ratings, cache, time.time(), printing), cache)
        ratings = rate(deck, table=table, cache=cache, printing=printing)
    report = Report(deck, ratings, values)
    odds = report.odds() if values["want"] else None
    if arguments.json:
        summary = words.summary(report.checked)
        print(json.dumps({"summary": summary, **report.as_json(), "odds": odds}))
    elif arguments.trim:
        print(export(report.trimmed, arguments.trim, cache), end="")
        print(words.trimming(report.checked, report.trimmed), file=sys.stderr)
    elif arguments.link:
        print(deck_link(report))
    else:
        print("\n".join(printable(line) for line in _for_people(report)))
    return 0 if report.checked.verdict == "within" else 1


def _values(arguments: argparse.Namespace) -> Values:
    values = MODE.defaults | {
        "rule": arguments.rule,
        "need": arguments.need,
        "start": arguments.start,
    }
    if arguments.league is not None:
        mode, league = links.read(arguments.league)
        if mode is not MODE:
            message = f"league takes a deck link, not one of the mode {mode.name}."
            raise InputError("league", "choice", message)
        values |= {name: league[name] for name in LEAGUE}
    if arguments.limits is not None:
        numbers = arguments.limits.split(",")
        values["limits"] = [
            read_number("limits", each, LIMIT, "each of limits") for each in numbers
        ]
    if arguments.seed is not None:
        values["seed"] = check_text("seed", arguments.seed)
    if arguments.want:
        values["want"], values["copies"] = map(list, zip(*map(_want, arguments.want), strict=True))
    values["printing"] = arguments.printing or values["printing"]
    limits_from(values)
    return values


def _want(text: str) -> tuple[str, int]:
    if counted := _COUNTED_WANT.fullmatch(check_text("want", text)):
        return counted[2], read_number("want", counted[1], WANTED_COPIES, "a wanted card's count")
    return text, 1


def _read(field: str, name: str) -> bytes:
    """A file's bytes, up to one past the limit, so that an endless one is refused at once."""
    if name.lower().startswith(("http://", "https://", "www.")):
        raise InputError(field, "url", URL_HINT)
    try:
        if name == "-":
            return sys.stdin.buffer.read(MOST_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        message = f"The file “{printable(name)}” cannot be read: {error.strerror}."
        raise InputError(field, "unreadable", message) from None


def _for_people(report: Report) -> Iterator[str]:
    deck, checked = report.deck, report.checked
    yield f"{words.HEADLINES[checked.verdict]}. {words.summary(checked)}"
    yield words.league_summary(checked.limits, report.values["printing"])
    yield f"{deck.title}: " * bool(deck.title) + words.size(deck)
    for verdict, heading in words.GROUPS.items():
        if cards := [each for each in checked.cards if each.verdict == verdict]:
            yield from ("", f"{heading}:")
            yield from (f"  {words.card_in_words(each)}" for each in cards)
    if deck.unread:
        yield from ("", "Not read:")
        yield from (
            f"  Line {each.line}, {quote(each.text)}: {each.reason}" for each in deck.unread
        )
    yield ""
    yield " | ".join(
        f"{words.RULE_TITLES[rule]}: {words.tally(each).lower()}"
        for rule, each in report.under.items()
    )
    if checked.freed:
        yield words.trimming(checked, report.trimmed)
        yield words.variety(checked)
    yield from words.remarks(checked)
    if report.values["want"]:
        odds_view = report.odds_view()
        before, after = odds_view["charts"]
        yield from ("", odds_view["notes"][0]["text"] + ":")
        yield f"  {'':7}  {before['title']:>9}  {after['title']:>9}"
        for then, now in zip(before["bars"], after["bars"], strict=True):
            yield f"  {then['label']:7}  {then['percent']:>9}  {now['percent']:>9}"
    if report.values["seed"]:
        yield from ("", f"Sample hand: {words.hand_in_words(report.hand())}.")
