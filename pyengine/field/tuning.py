"""The numbers that a designer can turn."""

from dataclasses import dataclass

from pyengine.limits import Span

SPANS = {
    "thin": Span(0, 75),
    "wilt": Span(0, 100),
    "drain": Span(0, 100),
    "crack": Span(0, 100),
    "early": Span(-100, 100),
    "strokes": Span(2, 40),
    "harvest": Span(1, 100),
    "energy": Span(1, 20),
    "clear": Span(1, 40),
    "scrap": Span(0, 50),
    "watch": Span(1, 6),
}


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """Every number in the model. The default for `thin` is the author's; the rest are ours."""

    thin: int = 25
    """Percent of its width that a plant has lost as a husk."""
    wilt: int = 100
    """How far a plant has drooped as a husk, in percent."""
    drain: int = 100
    """Percent of its colour that an object has lost as a husk."""
    crack: int = 100
    """How cracked and pitted a mineral is as a husk, in percent."""
    early: int = 0
    """Above 0 the look changes most in the first strokes, and below 0 in the last."""
    strokes: int = 10
    """Strokes that empty an object of average size."""
    harvest: int = 10
    """What one stroke gathers from a living object."""
    energy: int = 1
    """What one stroke costs, on a living object or a husk."""
    clear: int = 5
    """Strokes that clear a husk."""
    scrap: int = 3
    """What a cleared husk yields, in percent of what the living object gave."""
    watch: int = 2
    """How many husks one drone watches."""

    def __post_init__(self) -> None:
        for name, span in SPANS.items():
            span.check(name, getattr(self, name))


DEFAULT_TUNING = Tuning()
