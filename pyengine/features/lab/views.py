"""The shapes in which the lab answers the page."""

from typing import TypedDict

from pyengine.features.lab.amounts import Stored
from pyengine.features.lab.charts.table import FigureTable
from pyengine.links.grid import Remark

Kept = list[tuple[Stored, Stored]]
"""The cells counted so far, which the page hands back to go on from."""


class Entry(TypedDict):
    """A set-up being compared. `sample` is SVG for a piece of its line."""

    letter: str
    link: str
    name: str
    sample: str


class Line(TypedDict):
    """`figures` has one for each result: a line of text, or the two of a fraction."""

    measure: str
    facts: list[str]
    figures: list[list[str]]


class Lines(TypedDict):
    """A comparison. `plot` is SVG, and `labels` names every result.

    The results from number `first` on are drawn at `places` across, from 0 to 1, and the cursor
    starts at number `start`. `trimmed` and `cut` are notes, or empty.
    """

    plot: str
    labels: list[str]
    first: int
    places: list[float]
    start: int
    lines: list[Line]
    trimmed: str
    cut: str


class Answer(TypedDict):
    """The figures so far. `done` runs from 0 to 1, and the finding and remark come last."""

    done: float
    kept: Kept
    table: FigureTable | None
    lines: Lines | None
    finding: str
    remark: Remark | None


class LabView(TypedDict):
    """`rounded` is the word for figures that are not shown as fractions."""

    link: str
    view: str
    heading: str
    title: str
    setting: str
    summary: str
    houseRules: list[str]
    reminder: str
    rounded: str
    entries: list[Entry]
    answer: Answer
