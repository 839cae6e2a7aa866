"""Odds as people read them: a few headline figures, bar charts, facts and notes."""

from fractions import Fraction
from typing import Any, NotRequired, TypedDict

from pyengine.distribution import Distribution


class Figure(TypedDict):
    """One chance. `exact` is a fraction, or None for an estimate.

    `share` is for drawing, and `tick` is a shorter label for a chart's axis.
    """

    key: str
    label: str
    tone: str
    percent: str
    exact: str | None
    share: float
    tick: NotRequired[str]


class Chart(TypedDict):
    """A distribution; or with `rows`, separate chances that have names."""

    title: str
    bars: list[Figure]
    rows: NotRequired[bool]


class Note(TypedDict):
    text: str
    warning: bool


class OddsView(TypedDict):
    """The odds of a set-up, ready to show. The first chart holds the bar of a result."""

    headline: list[Figure]
    charts: list[Chart]
    notes: list[Note]
    extra: NotRequired[dict[str, Any]]


def percent(chance: Fraction | float) -> str:
    """To one decimal place. Only an exact certainty reads 100%, and only an impossibility 0%."""
    if chance == 0:
        return "0%"
    if chance == 1 and not isinstance(chance, float):
        return "100%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths < 1:
        return "<0.1%"
    return ">99.9%" if tenths > 999 else f"{tenths // 10}.{tenths % 10}%"


def figure(label: str, chance: Fraction | float, tone: str, key: str = "") -> Figure:
    return {
        "key": key or label,
        "label": label,
        "tone": tone,
        "percent": percent(chance),
        "exact": None if isinstance(chance, float) else str(chance),
        "share": float(chance),
    }


def note(text: str, *, warning: bool = False) -> Note:
    return {"text": text, "warning": warning}


def exact_odds(odds: Distribution[Any]) -> dict[str, str]:
    """Each result with its chance in lowest terms, as a forecast gives them."""
    return {str(result): str(chance) for result, chance in odds.chances().items()}
