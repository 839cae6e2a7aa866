"""SVG as text. A file stands alone: its own colours, a title, and no styles or scripts."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from pyengine.words import printable

_MARGIN = 24
_LETTER_WIDTH = 0.58


class Palette(NamedTuple):
    card: str
    ink: str
    muted: str
    line: str
    series: Sequence[str]


PAPER = Palette(
    "#fffbf2",
    "#241f19",
    "#61574a",
    "#d9ccb2",
    ("#0067a5", "#c65200", "#00805c", "#b0488c", "#241f19", "#8f7400"),
)
"""A file is always drawn on light paper."""

THEME = Palette(
    "var(--card)",
    "var(--ink)",
    "var(--muted)",
    "var(--line)",
    [f"var(--dark-series-{index}, {colour})" for index, colour in enumerate(PAPER.series)],
)
"""The page's colours, which follow its theme."""


class Drawing(NamedTuple):
    """A chart's markup and size, and the notes that go under it in a file."""

    body: str
    width: float
    height: float
    notes: Sequence[str]


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. `stroke_width` stands for `stroke-width`, and `class_` for `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_written(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def _written(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else escape(printable(str(value)))


def text(words: str, **attributes: object) -> str:
    return tag("text", _written(words), **attributes)


def moved(x: float, y: float, *children: str, **attributes: object) -> str:
    return tag("g", *children, transform=f"translate({x:.1f} {y:.1f})", **attributes)


class Column:
    """Things set one under another. `y` is the foot of the last."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.y = 0.0
        self.markup = ""

    def write(self, words: str, fill: str, size: int = 13) -> None:
        for line in wrap(words, int(self.width / (size * _LETTER_WIDTH))):
            self.y += size * 1.4
            self.markup += text(line, y=self.y, font_size=size, fill=fill)


def as_file(title: str, subtitles: Sequence[str], drawing: Drawing) -> str:
    page = Column(drawing.width)
    page.write(title, PAPER.ink, size=20)
    for line in subtitles:
        page.write(line, PAPER.muted)
    chart = moved(0, page.y + 16, drawing.body)
    page.y += drawing.height + 24
    for note in drawing.notes:
        page.write(note, PAPER.ink)
    width, height = (round(side + 2 * _MARGIN) for side in (page.width, page.y))
    whole = tag(
        "svg",
        tag("title", _written(title)),
        tag("rect", width="100%", height="100%", fill=PAPER.card),
        moved(_MARGIN, _MARGIN, page.markup, chart),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="system-ui, sans-serif",
        font_size=13,
        fill=PAPER.ink,
    )
    return f"{whole}\n"
