"""A deck's check as plain data, the same for a link, the command and the page."""

from dataclasses import asdict
from fractions import Fraction
from typing import TypedDict

from pyengine.deck.cards import RARITIES, Deck, Rarity, paced
from pyengine.deck.draws import TURNS, Dealt, Want, cards_seen, chances_by_turn, deal
from pyengine.deck.names import card_key
from pyengine.deck.ratings import Ratings, Source
from pyengine.deck.rules import RULES, Exemption, Limits
from pyengine.deck.verdict import CardCheck, Verdict, check, trim
from pyengine.errors import InputError
from pyengine.explain.chances import Chart, OddsView, figure, note
from pyengine.features.deck import words
from pyengine.links.mode import Values
from pyengine.links.params import Json


class CardStanding(TypedDict):
    name: str
    copies: int
    rarity: Rarity | None
    limit: int | None
    over: bool
    verdict: Verdict
    excess: int
    source: Source | None
    exemption: Exemption | None


def limits_from(values: Values) -> Limits:
    """The limits that a link's `rule` or `limits` set."""
    numbers = values["limits"]
    if numbers is None:
        return RULES[values["rule"] or "rarity"]
    if values["rule"]:
        raise InputError("limits", "conflict", "Give either rule or limits, not both.")
    if len(numbers) != len(RARITIES):
        message = (
            f"limits takes four numbers, for common, uncommon, rare and mythic, not {len(numbers)}."
        )
        raise InputError("limits", "too-few" if len(numbers) < 4 else "too-many", message)
    return Limits(*numbers)


class Report:
    """A deck judged with a link's values."""

    def __init__(self, deck: Deck, ratings: Ratings, values: Values) -> None:
        self.deck = deck
        self.ratings = ratings
        self.values = values
        limits = limits_from(values)
        self.under = {rule: check(deck, rule, ratings) for rule in RULES}
        same = (each for each in self.under.values() if each.limits == limits)
        self.checked = next(same, None) or check(deck, limits, ratings)
        self.trimmed = trim(self.checked)

    def as_json(self) -> Json:
        deck, checked = self.deck, self.checked
        return {
            "verdict": checked.verdict,
            "title": deck.title or None,
            "main": deck.main,
            "sideboard": deck.sideboard,
            "limits": asdict(checked.limits),
            "cards": [card_standing(each) for each in paced(checked.cards)],
            "unread": [asdict(each) for each in deck.unread],
            "remarks": words.remarks(checked),
            "rules": {
                rule: {"verdict": each.verdict, "over": len(each.over), "freed": each.freed}
                for rule, each in self.under.items()
            },
            "trimmed": {
                "freed": checked.freed,
                "main": self.trimmed.main,
                "sideboard": self.trimmed.sideboard,
            },
            "distinct": {
                "before": len(checked.cards),
                "after": checked.distinct_after,
                "refilled": [checked.distinct_after + new for new in checked.new_cards],
            },
            "hand": [asdict(card) for card in self.hand()] if self.values["seed"] else None,
        }

    def hand(self) -> list[Dealt]:
        return deal(self.deck, self.values["seed"], self.trimmed)

    def wants(self) -> list[Want]:
        """The cards asked for; else the library's card that loses the most copies."""
        names, copies = self.values["want"] or [], self.values["copies"]
        if copies is not None and len(copies) != len(names):
            message = (
                f"copies takes a number for each card in want: {len(names)}, not {len(copies)}."
            )
            raise InputError(
                "copies", "too-few" if len(copies) < len(names) else "too-many", message
            )
        if names:
            known = (self.deck.cards.get(card_key(name)) for name in names)
            spelt = (card.name if card else name for card, name in zip(known, names, strict=True))
            return list(map(Want, spelt, copies or [1] * len(names)))
        drawn = [each for each in self.checked.cards if each.card.copies_in("main")]
        return [Want(max(drawn, key=self._interest).card.name)] if drawn else []

    def _interest(self, each: CardCheck) -> tuple[int, bool, int]:
        before, left = each.card.copies_in("main"), self.trimmed.cards.get(each.card.key)
        return before - (left.copies_in("main") if left else 0), not each.rating.exemption, before

    def odds(self) -> Json:
        """The chance of holding the wanted cards by each turn, before and after trimming."""
        wants, need, start = self.wants(), self.values["need"], self.values["start"]
        before, after = (
            chances_by_turn(self.deck, wants, need=need, start=start, trimmed=trimmed)
            for trimmed in (None, self.trimmed)
        )
        turns = range(1, TURNS + 1)
        return {
            "want": [asdict(want) for want in wants],
            "need": need,
            "start": start,
            "library": self.deck.library,
            "turns": [
                {
                    "turn": turn,
                    "seen": min(cards_seen(turn, start), self.deck.library),
                    "before": str(then),
                    "after": str(now),
                }
                for turn, then, now in zip(turns, before, after, strict=True)
            ],
        }

    def odds_view(self) -> OddsView:
        """The odds ready to show: one chart of the deck as listed, and one of it trimmed."""
        odds = self.odds()
        title = words.holding(self.wants(), odds["need"], odds["start"])
        charts: list[Chart] = [
            {
                "title": label,
                "bars": [
                    figure(f"Turn {turn['turn']}", Fraction(turn[when]), "plain")
                    for turn in odds["turns"]
                ],
            }
            for when, label in words.STAGES.items()
        ]
        return {"headline": [], "charts": charts, "notes": [note(title)]}


def card_standing(each: CardCheck) -> CardStanding:
    return {
        "name": each.card.name,
        "copies": each.card.copies,
        "rarity": each.rating.rarity,
        "limit": each.limit,
        "over": each.over,
        "verdict": each.verdict,
        "excess": each.excess,
        "source": each.rating.source,
        "exemption": each.rating.exemption,
    }
