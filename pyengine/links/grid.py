"""What a game tells the odds lab about a grid that is made for it.

A feature lists such grids as `GRIDS` in its `grid` module. A game needs none: the lab makes a grid
from the inputs and outcomes of any set-up.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypedDict

from pyengine.limits import Span
from pyengine.links.mode import Values
from pyengine.links.params import Number, Param
from pyengine.words import signed

Unit = Literal["chance", "number", "time"]
Amount = Fraction | float | None
"""A chance, a number, or a time in seconds. A float is an estimate, and None never ends."""


class Column(NamedTuple):
    """`label` heads it, `note` goes under that, and `words` names it in a sentence."""

    value: int | str
    label: str
    note: str
    words: str


class Spot(NamedTuple):
    """One cell: the lab's values, its row and column, and whether an estimate will not do."""

    lab: Values
    row: Any
    column: Any
    exact: bool


def _unchecked(lab: Values, rows: Sequence[Any]) -> None:
    pass


class Plot(NamedTuple):
    """One figure to plot. `roll` gives a cell's set-up, a link of `mode`, and `read` its amount.

    `uses` lists the lab's parameters that only it needs, and `good` says if more is welcome.
    """

    name: str
    title: Callable[[Values], str]
    mode: str
    roll: Callable[[Spot], Values]
    read: Callable[[Values, Spot], Amount]
    unit: Unit = "chance"
    uses: tuple[str, ...] = ()
    good: bool = True
    check: Callable[[Values, Sequence[Any]], None] = _unchecked


class Remark(TypedDict):
    """Why a grid looks odd, and a change to the lab's values that a button offers."""

    text: str
    button: str
    patch: Values


class Band(TypedDict):
    """`figure` is one in which a move of the band's top shows."""

    name: str
    tone: str
    figure: str


class Bands(TypedDict):
    """The parameter `bands` has, for each column in turn, the top of each band but the last."""

    columns: list[str]
    outcomes: list[Band]


@dataclass(frozen=True, kw_only=True)
class GridSpec:
    """`row` is what the rows count, and `span` is None if those are choices and not numbers.

    `character` is the lab's parameter for the one row in which a difficulty is picked. `settings`
    and `options` are more of the lab's parameters: `uses` names the options that every figure
    needs, and `rulings` has those that are house rules, each with a grid in which it shows.
    """

    name: str
    row: str
    span: Span | None
    usual_rows: Sequence[Any]
    row_label: Callable[[Any], str] = signed
    across: str
    columns: tuple[Column, ...]
    figures: Mapping[str, Plot]
    reminder: str = ""
    character: Number | None = None
    settings: tuple[Number, ...] = ()
    options: tuple[Param, ...] = ()
    uses: tuple[str, ...] = ()
    rulings: Mapping[str, Values] = field(default_factory=dict)
    bands: Bands | None = None
    own_rules: Callable[[Values], list[str]] = lambda _: []
    remark: Callable[[Values], Remark | None] = lambda _: None
