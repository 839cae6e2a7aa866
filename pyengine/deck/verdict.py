"""A deck against the limits, and the same deck cut to fit them."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Literal

from pyengine.deck.cards import Card, Deck, Zone, paced
from pyengine.deck.ratings import Rating, Ratings, rate
from pyengine.deck.rules import RULES, Limits
from pyengine.limits import check_choice

Verdict = Literal["over", "unknown", "within"]
_WORST_FIRST: tuple[Verdict, ...] = ("over", "unknown", "within")
_CUT_FIRST: tuple[Zone, ...] = ("sideboard", "main", "companion", "commander")


@dataclass(frozen=True)
class CardCheck:
    """One card's standing.

    `limit` is None if it has none or it is unknown. `excess` counts the copies that are surely too
    many, and `verdict` is "unknown" when a missing or disputed rarity could matter.
    """

    card: Card
    rating: Rating
    limit: int | None
    excess: int
    verdict: Verdict

    @property
    def over(self) -> bool:
        return self.verdict == "over"


@dataclass(frozen=True)
class Check:
    """A deck's standing. `cards` has those over their limit first, then those in doubt."""

    deck: Deck
    limits: Limits
    cards: tuple[CardCheck, ...]

    @cached_property
    def over(self) -> tuple[CardCheck, ...]:
        return tuple(card for card in self.cards if card.over)

    @cached_property
    def in_doubt(self) -> tuple[CardCheck, ...]:
        return tuple(card for card in self.cards if card.verdict == "unknown")

    @property
    def verdict(self) -> Verdict:
        if self.over:
            return "over"
        return "unknown" if self.in_doubt or self.deck.unread else "within"

    @property
    def freed(self) -> int:
        """The slots that trimming frees."""
        return sum(card.excess for card in self.over)

    @property
    def distinct_after(self) -> int:
        """The distinct cards that trimming leaves. Only a limit of 0 removes one."""
        return len(self.cards) - sum(each.excess == each.card.copies for each in self.over)

    @property
    def new_cards(self) -> tuple[int, int]:
        """The fewest and the most new cards that fill the freed slots, exempt ones aside."""
        most_copies = max(self.limits.numbers)
        return (-(-self.freed // most_copies), self.freed) if most_copies else (0, 0)


def check(deck: Deck, rule: str | Limits = "rarity", ratings: Ratings | None = None) -> Check:
    """Judge a deck by a rule's name or a league's `Limits`. `ratings` come from `rate`."""
    limits = rule if isinstance(rule, Limits) else RULES[check_choice("rule", rule, tuple(RULES))]
    ratings = rate(deck) if ratings is None else ratings
    cards = [
        _check_card(card, ratings.get(card.key) or Rating(), limits)
        for card in paced(list(deck.cards.values()))
    ]
    cards.sort(key=lambda card: (_WORST_FIRST.index(card.verdict), -card.excess))
    return Check(deck, limits, tuple(cards))


def _check_card(card: Card, rating: Rating, limits: Limits) -> CardCheck:
    possible = _possible_limits(rating, limits)
    if rating.source == "link" and rating.rival:
        possible += _possible_limits(rating.rival, limits)
    least, most = min(possible), max(possible)
    excess = int(max(0, card.copies - most))
    verdict: Verdict = "over" if excess else "unknown" if card.copies > least else "within"
    return CardCheck(card, rating, int(most) if least == most < inf else None, excess, verdict)


def _possible_limits(rating: Rating, limits: Limits) -> tuple[float, ...]:
    if rating.exemption is not None:
        return (inf if rating.exemption == "any" else rating.exemption,)
    return (limits.of(rating.rarity),) if rating.rarity else limits.numbers


def trim(checked: Check) -> Deck:
    """The deck without the copies that are surely too many.

    Ruling: they leave the sideboard first, then the main deck, and the commander last.
    """
    excess = {each.card.key: each.excess for each in checked.over}
    entries = checked.deck.entries
    kept = [entry.copies for entry in entries]
    for zone in _CUT_FIRST:
        for at in reversed(range(len(entries))):
            key = entries[at].key
            if entries[at].zone == zone and excess.get(key):
                cut = min(excess[key], kept[at])
                kept[at] -= cut
                excess[key] -= cut
    left = (
        entry if copies == entry.copies else replace(entry, copies=copies)
        for entry, copies in zip(entries, kept, strict=True)
        if copies
    )
    return Deck(tuple(left), title=checked.deck.title)
