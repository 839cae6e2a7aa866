"""How many copies a deck may hold: the rules, and the cards that are exempt from them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeGuard

from pyengine.deck.cards import RARITIES, Rarity
from pyengine.deck.names import card_key
from pyengine.limits import Span

LIMIT = Span(0, 99)


@dataclass(frozen=True)
class Limits:
    """The most copies of one card that a deck may hold, for each rarity."""

    common: int
    uncommon: int
    rare: int
    mythic: int

    def __post_init__(self) -> None:
        for limit in self.numbers:
            LIMIT.check("limits", limit, "each of limits")

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return self.common, self.uncommon, self.rare, self.mythic

    def of(self, rarity: Rarity) -> int:
        return self.numbers[RARITIES.index(rarity)]


RULES = {"rarity": Limits(4, 3, 2, 1), "four": Limits(4, 4, 4, 4), "singleton": Limits(1, 1, 1, 1)}

Exemption = int | Literal["any"]
"""A card's own limit, which holds under every rule."""

_BASIC_LANDS = ("Plains", "Island", "Swamp", "Mountain", "Forest", "Wastes")
# Arena exports a list in the player's language, card names included.
_TRANSLATED_LANDS = (
    *("Plaine", "Île", "Marais", "Montagne", "Forêt"),
    *("Pianura", "Isola", "Palude", "Montagna", "Foresta"),
    *("Llanura", "Isla", "Pantano", "Montaña", "Bosque"),
    *("Planície", "Ilha", "Montanha", "Floresta"),
    *("Ebene", "Insel", "Sumpf", "Gebirge", "Wald"),
    *("平地", "島", "沼", "山", "森"),
)
_ANY_NUMBER = (
    *_BASIC_LANDS,
    *(f"Snow-Covered {land}" for land in _BASIC_LANDS),
    *_TRANSLATED_LANDS,
    "Relentless Rats",
    "Shadowborn Apostle",
    "Rat Colony",
    "Persistent Petitioners",
    "Dragon's Approach",
    "Slime Against Humanity",
    "Templar Knight",
    "Hare Apparent",
    "Tempest Hawk",
    "Cid, Timeless Artificer",
    "Sphinx's Approach",
)
EXEMPTIONS: dict[str, Exemption] = {
    **dict.fromkeys(map(card_key, _ANY_NUMBER), "any"),
    card_key("Seven Dwarves"): 7,
    card_key("Nazgûl"): 9,
}

_OWN_LIMIT = re.compile(r"A deck can have (?:(any number of)|(?:up to|only) (\w+)) cards? named")
_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS)} | {
    str(number): number for number in range(LIMIT.high + 1)
}


def exemption_in(type_line: str, rules_text: str) -> Exemption | None:
    """The limit that a card's own text gives it, if any."""
    if {"Basic", "Land"} <= set(type_line.split()):
        return "any"
    found = _OWN_LIMIT.search(rules_text)
    if not found:
        return None
    return "any" if found[1] else _NUMBERS.get(found[2])


def is_exemption(value: object) -> TypeGuard[Exemption]:
    return value == "any" or (type(value) is int and value in LIMIT)
