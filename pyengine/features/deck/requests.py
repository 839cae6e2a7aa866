"""What the deck screen asks. It keeps the text, the choices and the cache, and hands them in."""

import base64
from dataclasses import asdict, replace
from functools import lru_cache

from pyengine.deck import RARITIES, RULES, Deck, export, rate, read_deck, read_rarities, scryfall
from pyengine.deck.cache import Cache, Facts
from pyengine.deck.draws import MOST_WANTS, WANTED_COPIES
from pyengine.deck.export import FORMATS
from pyengine.deck.names import card_key
from pyengine.deck.packing import unpack
from pyengine.deck.readers.text import check_size, lines_of
from pyengine.deck.rules import LIMIT
from pyengine.dice import fresh_seed
from pyengine.errors import InputError
from pyengine.features.deck import words as explain
from pyengine.features.deck.mode import MODE, deck_link, league_link
from pyengine.features.deck.report import Report
from pyengine.links import grammar
from pyengine.links.mode import Values
from pyengine.links.params import Json
from pyengine.words import printable

# Each tap on a rarity checks the same text again.
_read_deck = lru_cache(maxsize=1)(read_deck)


def describe() -> Json:
    """What the controls offer, and the small print."""
    return {
        "rules": [
            {"name": name, "title": explain.RULE_TITLES[name], "limits": limits.numbers}
            for name, limits in RULES.items()
        ],
        "league": explain.LEAGUE_TITLE,
        "rarities": RARITIES,
        "limit": asdict(LIMIT),
        "copies": asdict(WANTED_COPIES),
        "mostWants": MOST_WANTS,
        "groups": explain.GROUPS,
        "rulings": explain.RULINGS,
        "credits": explain.CREDITS,
        "scryfall": {"api": scryfall.API, "gap": scryfall.GAP, "timeout": scryfall.TIMEOUT},
    }


def decode(data: str) -> str:
    """A deck file's text."""
    return "\n".join(lines_of(base64.b64decode(data), "deck"))


def table(data: str) -> Json:
    """A rarity table's rows."""
    return read_rarities(base64.b64decode(data))


def open_link(link: str) -> Json:
    """A link's values, and the text of its deck if it has one."""
    values = MODE.read(grammar.split(link))
    MODE.resolve(values)
    packed = values.pop("list")
    text = None
    if packed:
        deck, _ = unpack(packed)
        text = export(deck) + "".join(f"{printable(each.text)}\n" for each in deck.unread)
    return {"values": values, "packed": packed, "text": text}


def league(values: Values) -> Json:
    """The rule in words, and its link."""
    values = _checked(values)
    link = league_link(values)
    return {"link": link, "summary": MODE.resolve(MODE.read(grammar.split(link)))["summary"]}


def check(
    text: str | None,
    values: Values,
    now: float,
    packed: str | None = None,
    chosen: Json | None = None,
    rarities: Json | None = None,
    cache: object = None,
) -> Json:
    """Everything that the screen shows. With no `text`, the deck is the `packed` one."""
    values, known = _checked(values), Cache(cache)
    shared, carried = unpack(packed) if packed else (None, None)
    deck = shared if shared and text is None else _read_deck(text or "")
    ratings = rate(
        deck,
        chosen=_sound(chosen),
        table=_sound(rarities),
        carried=carried,
        cache=known,
        printing=values["printing"],
    )
    report = Report(deck, ratings, _still_wanted(values, deck))
    checked, shown = report.checked, report.as_json()
    for card, each in zip(shown["cards"], checked.cards, strict=True):
        card["key"], card["drawn"] = each.card.key, each.card.copies_in("main")
        card["standing"], card["origin"] = explain.standing(each), explain.origin(each)
    plan = scryfall.plan(deck, ratings, known, now, values["printing"])
    return shown | {
        "headline": explain.HEADLINES[checked.verdict],
        "summary": explain.summary(checked),
        "size": explain.size(deck),
        "tallies": {rule: explain.tally(each) for rule, each in report.under.items()},
        "tally": explain.tally(checked),
        "trimming": explain.trimming(checked, report.trimmed),
        "variety": explain.variety(checked),
        "exports": {form: export(report.trimmed, form, known) for form in FORMATS},
        "odds": _odds(report) if deck.library else None,
        "lookup": _lookup(plan) if plan.requests else None,
        **_link(report),
    }


def _checked(values: Values) -> Values:
    """Values from the page pass the same checks as a link's."""
    return MODE.read(grammar.split(MODE.write(values)))


def _sound(stored: Json | None) -> dict[str, str]:
    """Damage to what the device stored must not stop every check."""
    return {name: rarity for name, rarity in (stored or {}).items() if rarity in RARITIES}


def _still_wanted(values: Values, deck: Deck) -> Values:
    """Without the wanted cards that an edit has taken out of the library."""
    drawn = {entry.key for entry in deck.entries if entry.zone == "main"}
    names = values["want"] or []
    wants = zip(names, values["copies"] or [1] * len(names), strict=False)
    kept = {name: copies for name, copies in wants if card_key(name) in drawn}
    return values | {"want": list(kept) or None, "copies": list(kept.values()) or None}


def _odds(report: Report) -> Json:
    odds_view = report.odds_view()
    return {
        "want": [asdict(want) for want in report.wants()],
        "title": odds_view["notes"][0]["text"],
        "charts": odds_view["charts"],
    }


def _link(report: Report) -> Json:
    try:
        return {"link": deck_link(report), "noLink": None}
    except InputError as error:
        return {"link": None, "noLink": error.message}


def _lookup(plan: scryfall.Plan) -> Json:
    return {
        "requests": [_request(each) for each in plan.requests],
        "notice": explain.lookup_notice(plan.cards),
        "cutShort": explain.lookup_cut_short(plan.left_out) if plan.left_out else None,
    }


def _request(request: scryfall.Request) -> Json:
    return {
        "path": request.path,
        "body": request.body,
        "weight": request.open_questions,
        "context": asdict(request),
    }


def refusal(cache: object, now: float) -> str | None:
    """Why no request may be sent just now, if none may."""
    wait = scryfall.seconds_to_wait(Cache(cache), now)
    return explain.lookup_problem("busy", wait) if wait else None


def reply(context: Json, status: int, body: str, retry: str, cache: object, now: float) -> Json:
    """Read Scryfall's reply to a request: the new cache, and what to ask next."""
    pending = {key: Facts(**facts) for key, facts in context["pending"].items()}
    request, known = replace(scryfall.Request(**context), pending=pending), Cache(cache)
    outcome = scryfall.read_reply(request, scryfall.Reply(status, body, retry), known, now)
    wait = scryfall.seconds_to_wait(known, now)
    return {
        "cache": known.as_json(),
        "requests": [_request(each) for each in outcome.requests],
        "problem": outcome.problem and explain.lookup_problem(outcome.problem, wait),
    }


REQUESTS = {
    "describe": describe,
    "admit": check_size,
    "decode": decode,
    "table": table,
    "open": open_link,
    "league": league,
    "check": check,
    "refusal": refusal,
    "reply": reply,
    "seed": fresh_seed,
}
