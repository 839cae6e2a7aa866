"""A deck link. With `list` it is a judged deck; without, a league's limits."""

from contextlib import suppress

from pyengine.deck.draws import NEEDS, STARTS, WANTED_COPIES
from pyengine.deck.packing import pack, unpack
from pyengine.deck.ratings import PRINTINGS
from pyengine.deck.rules import LIMIT, RULES
from pyengine.errors import InputError
from pyengine.features.deck import words
from pyengine.features.deck.report import Report, limits_from
from pyengine.limits import LINK_LENGTH
from pyengine.links.grammar import decode
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Keyword, Numbers, Param, Text, Texts
from pyengine.words import printable, quote

_TITLE = "Deck check"
_CHAT_ROOM = 1_800


class _Packed(Param):
    """A packed deck, kept as given: another zlib may pack the same deck into other bytes."""

    def takes(self) -> str:
        return "a deck, packed by the deck checker"

    def read(self, encoded: str) -> str:
        return decode(self.name, encoded)

    def write(self, value: str) -> str:
        return value[:-1] + "%2C" if value.endswith(",") else value


def _resolve(values: Values) -> Json:
    limits = limits_from(values)
    rule = words.league_summary(limits, values["printing"])
    heading = {"title": _TITLE, "setting": words.limits_in_words(limits), "house_rules": []}
    rulings = [{"text": text, "ruling": True} for text in words.RULINGS]
    if values["list"] is None:
        if values["want"] or values["copies"]:
            raise InputError("list", "missing", "list is missing, and wanted cards need a deck.")
        return {"summary": rule, "steps": rulings, "roll": None, **heading}
    report = _report(values)
    if values["want"] or values["copies"]:
        report.odds()  # A link that wants a card which the deck lacks is refused here too.
    checked, roll = report.checked, report.as_json()
    said = [
        rule,
        words.size(report.deck),
        *(f"{words.card_in_words(each)}." for each in (*checked.over, *checked.in_doubt)),
        *(f"Line {each.line:,} was not read: {quote(each.text)}" for each in report.deck.unread),
        *roll["remarks"],
        words.trimming(checked, report.trimmed),
    ]
    if roll["hand"]:
        said.append(f"Sample hand: {words.hand_in_words(report.hand())}.")
    steps = [{"text": printable(text), "ruling": False} for text in said]
    return {"summary": words.summary(checked), "steps": steps + rulings, "roll": roll, **heading}


def _report(values: Values) -> Report:
    if values["list"] is None:
        raise InputError("list", "missing", "list is missing, and the odds need a deck.")
    return Report(*unpack(values["list"]), values)


def _tidy(values: Values) -> Values:
    defaults = {
        "rule": "rarity",
        "limits": list(RULES["rarity"].numbers),
        "copies": [1] * len(values["want"] or ()),
    }
    return {name: None if value == defaults.get(name) else value for name, value in values.items()}


MODE = Mode(
    "deck",
    _TITLE,
    (
        Text("seed"),
        Texts("want"),
        Numbers("copies", WANTED_COPIES),
        Keyword("need", NEEDS, "all"),
        Keyword("start", STARTS, "play"),
        Keyword("rule", tuple(RULES)),
        Numbers("limits", LIMIT).titled("League limits"),
        Keyword("printing", PRINTINGS, "lowest"),
        _Packed("list").titled("Deck"),
    ),
    _resolve,
    lambda values: _report(values).odds(),
    _tidy,
    lambda values: _report(values).odds_view(),
)
LEAGUE = ("rule", "limits", "printing")
"""The parameters that make up a league's rule."""


def deck_link(report: Report) -> str:
    """The link that replays a report. Raises `InputError` if the deck is too large for one."""
    try:
        return MODE.write(report.values | {"list": _packed(report)})
    except InputError as error:
        if error.field not in ("list", "link"):
            raise
        message = f"This list is too large for a link, which takes {LINK_LENGTH:,} characters."
        raise InputError("list", "too-large", message) from None


def _packed(report: Report) -> str:
    """With printings, for a league that goes by them, if the link still fits a chat message."""
    plain = pack(report.deck, report.ratings)
    if len(plain) > _CHAT_ROOM:
        return plain
    with suppress(InputError):
        printed = pack(report.deck, report.ratings, printings=True)
        if len(printed) <= _CHAT_ROOM or report.values["printing"] == "listed":
            return printed
    return plain


def league_link(values: Values) -> str:
    return MODE.write({name: values[name] for name in LEAGUE})
