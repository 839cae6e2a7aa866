"""A comparison's line chart. Each line has its own marker and dashes as well as its colour.

Places across are in percent, so one drawing fits any width while its text keeps its size.
"""

from collections.abc import Sequence
from math import ceil, floor, log10

from pyengine.features.lab.charts.svg import PAPER, Column, Drawing, Palette, moved, tag, text
from pyengine.words import signed

Points = Sequence[tuple[int, float]]
"""A line's results, each with its chance."""

_MARKERS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-5 4.8 3.6h-9.6z",
    "M0-5.2 5.2 0 0 5.2-5.2 0z",
    "M0 5-4.8-3.6h9.6z",
    "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z",
)
_DASHES = ("none", "7 4", "2 4", "10 4 2 4", "4 4", "14 4")
_WIDTH, _HEIGHT, _LEFT, _FOOT = 620, 240, 50, 40
# Ticks and markers are spaced for a phone.
_NARROWEST, _MOST_MARKERS = 280, 22
_SLACK = 1e-9


def sample(index: int, palette: Palette) -> str:
    """A short piece of a line, 32 wide, centred on 0."""
    colour = palette.series[index]
    line = tag(
        "path", d="M-16 0H16", stroke=colour, stroke_width=2, stroke_dasharray=_DASHES[index]
    )
    return line + tag("path", d=_MARKERS[index], fill=colour)


class LineChart:
    """Lines over the results from `low` to `high`, which `axis` names."""

    def __init__(self, lines: Sequence[Points], low: int, high: int, axis: str) -> None:
        self.lines = [[point for point in line if low <= point[0] <= high] for line in lines]
        self.low, self.high, self.axis = low, high, axis
        tallest = max(share for line in self.lines for _, share in line) or 1
        self.step = _round_step(tallest / 5)
        self.levels = ceil(tallest / self.step - _SLACK)

    def across(self, result: int) -> float:
        """Where a result stands, from 0 to 1."""
        return (result - self.low) / (self.high - self.low) if self.high > self.low else 0.5

    def _x(self, result: int) -> str:
        return f"{self.across(result):.2%}"

    def _y(self, share: float) -> float:
        return _HEIGHT * (1 - share / (self.step * self.levels))

    def plot(self, palette: Palette) -> str:
        """The inside of an `svg` that is 240 high. Its labels stand outside, left and below."""
        lines = (self._line(index, palette) for index in range(len(self.lines)))
        return self._axes(palette) + "".join(lines)

    def _axes(self, palette: Palette) -> str:
        marks = []
        for level in range(self.levels + 1):
            y, colour = self._y(level * self.step), palette.line if level else palette.muted
            marks.append(tag("line", x2="100%", y1=y, y2=y, stroke=colour))
            marks.append(text(f"{100 * level * self.step:.3g}%", x=-10, y=y + 4, text_anchor="end"))
        room = 10 + 8 * max(len(str(self.low)), len(str(self.high)))
        every = round(_round_step(max(1, (self.high - self.low) * room / _NARROWEST)))
        for result in range(ceil(self.low / every) * every, self.high + 1, every):
            x = self._x(result)
            marks.append(tag("line", x1=x, x2=x, y1=_HEIGHT, y2=_HEIGHT + 4, stroke=palette.muted))
            marks.append(text(signed(result), x=x, y=_HEIGHT + 17))
        marks.append(text(self.axis, x="50%", y=_HEIGHT + 35))
        return tag("g", *marks, fill=palette.muted, font_size=12, text_anchor="middle")

    def _line(self, index: int, palette: Palette) -> str:
        points, colour = self.lines[index], palette.series[index]
        corners = (f"{_WIDTH * self.across(at):.1f},{self._y(share):.1f}" for at, share in points)
        line = tag(
            "polyline",
            points=" ".join(corners),
            fill="none",
            stroke=colour,
            stroke_width=2,
            stroke_linejoin="round",
            stroke_dasharray=_DASHES[index],
            vector_effect="non-scaling-stroke",
        )
        box = f"0 0 {_WIDTH} {_HEIGHT}"
        stretched = tag("svg", line, viewBox=box, preserveAspectRatio="none", overflow="visible")
        crowding = len({at for each in self.lines for at, _ in each}) / _MOST_MARKERS
        marker = tag("path", d=_MARKERS[index], fill=colour, stroke=palette.card)
        markers = (
            tag("svg", marker, x=self._x(at), y=self._y(share), overflow="visible")
            for at, share in points[:: 1 if crowding <= 1 else ceil(2 * crowding)]
        )
        return tag("g", stretched, *markers, class_="series")

    def drawing(self, legend: Sequence[tuple[str, str]], notes: Sequence[str]) -> Drawing:
        """For a file. `legend` has each line's name and its facts."""
        plot = tag(
            "svg", self.plot(PAPER), x=_LEFT, y=10, width=_WIDTH, height=_HEIGHT, overflow="visible"
        )
        names = Column(_WIDTH)
        names.y = _HEIGHT + _FOOT + 10
        for index, (name, facts) in enumerate(legend):
            names.y += 6
            plot += moved(16, names.y + 14, sample(index, PAPER))
            names.write(name, PAPER.ink)
            names.write(facts, PAPER.muted)
        return Drawing(plot + moved(_LEFT, 0, names.markup), _LEFT + _WIDTH + 10, names.y, notes)


def _round_step(least: float) -> float:
    """The least of 1, 2, 5, 10, 20 and so on, at any scale, that is no smaller than this."""
    power = 10.0 ** floor(log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least * (1 - _SLACK))
