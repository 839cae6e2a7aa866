"""One object under the drill: what it has left, how that looks, and what it gave and cost.

Figures are worked out exactly and become floats last, so they are the same on every platform.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pyengine.errors import InputError
from pyengine.field.growth import KINDS, Kind
from pyengine.field.tuning import DEFAULT_TUNING, Tuning
from pyengine.limits import Span, check_choice
from pyengine.words import quote

Rules = Literal["proposal", "original"]
RULES: tuple[Rules, ...] = ("proposal", "original")
State = Literal["alive", "husk", "gone"]

STROKES = Span(0, 100_000)
"""How many strokes one object can be given, misses included."""
_SIZES = Span(1, 1000)


@dataclass(frozen=True)
class Look:
    """What a renderer needs, each from 0 to 1. The defaults are those of a whole object."""

    saturation: float = 1.0
    width: float = 1.0
    wilt: float = 0.0
    damage: float = 0.0


@dataclass(frozen=True)
class Ledger:
    """What one stage of mining takes and gives."""

    strokes: int
    energy: int
    gathered: Fraction


@dataclass(frozen=True)
class Wear:
    """An object after some strokes.

    `hits` counts those that landed, and `cleared` is the share of its husk that is knocked down.
    """

    state: State
    remaining: float
    look: Look
    cleared: float
    hits: int
    gathered: Fraction
    energy: int


def look(
    kind: Kind,
    remaining: float | Fraction,
    tuning: Tuning = DEFAULT_TUNING,
    rules: Rules = "proposal",
) -> Look:
    """How an object looks with the share `remaining`, from 1 to 0, of its resource left."""
    check_choice("kind", kind, KINDS)
    if type(remaining) is bool or not isinstance(remaining, int | float | Fraction):
        message = f"remaining takes a number from 0 to 1, not {quote(repr(remaining))}."
        raise InputError("remaining", "format", message)
    if not 0 <= remaining <= 1:
        raise InputError("remaining", "range", "remaining takes a number from 0 to 1.")
    if check_choice("rules", rules, RULES) == "original" or remaining == 1:
        return Look()
    spent = 1 - Fraction(remaining)
    shown = spent + spent * (1 - spent) * tuning.early / 100
    saturation = float(1 - shown * tuning.drain / 100)
    if kind == "mineral":
        return Look(saturation, damage=float(shown * tuning.crack / 100))
    return Look(saturation, float(1 - shown * tuning.thin / 100), float(shown * tuning.wilt / 100))


def ledger(tuning: Tuning = DEFAULT_TUNING, size: int = 100) -> tuple[Ledger, Ledger]:
    """The price and yield of emptying an object, then of clearing its husk.

    `size` is in percent of the average object.
    """
    strokes = max(1, (tuning.strokes * _SIZES.check("size", size) + 50) // 100)
    holds = strokes * tuning.harvest
    return (
        Ledger(strokes, strokes * tuning.energy, Fraction(holds)),
        Ledger(tuning.clear, tuning.clear * tuning.energy, Fraction(holds * tuning.scrap, 100)),
    )


def strike(
    kind: Kind,
    strokes: int,
    tuning: Tuning = DEFAULT_TUNING,
    rules: Rules = "proposal",
    size: int = 100,
) -> Wear:
    """A whole object after `strokes` strokes. Those after it is gone miss, and change nothing."""
    STROKES.check("strokes", strokes)
    mining, clearing = ledger(tuning, size)
    mined = min(strokes, mining.strokes)
    lifetime = mining.strokes + (clearing.strokes if rules == "proposal" else 0)
    hits = min(strokes, lifetime)
    state: State = "gone" if hits == lifetime else "husk" if mined == mining.strokes else "alive"
    remaining = Fraction(mining.strokes - mined, mining.strokes)
    gathered = Fraction(mined * tuning.harvest)
    if hits - mined == clearing.strokes:
        gathered += clearing.gathered
    return Wear(
        state=state,
        remaining=float(remaining),
        look=look(kind, remaining, tuning, rules),
        cleared=(hits - mined) / clearing.strokes,
        hits=hits,
        gathered=gathered,
        energy=hits * tuning.energy,
    )


def life(
    kind: Kind, tuning: Tuning = DEFAULT_TUNING, rules: Rules = "proposal", size: int = 100
) -> tuple[Wear, ...]:
    """An object after each stroke, from none until it is gone."""
    last = strike(kind, STROKES.high, tuning, rules, size).hits
    return tuple(strike(kind, strokes, tuning, rules, size) for strokes in range(last + 1))
