"""The grid: one figure for every row and column. The ruling and difficulty views build on it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from pyengine import progress
from pyengine.errors import InputError
from pyengine.explain.explanation import sentence_case
from pyengine.explain.house_rules import house_rules
from pyengine.features.lab import amounts, params
from pyengine.features.lab.charts.table import Axis, FigureTable, Reading, lay_out
from pyengine.features.lab.specs import MOST_ROWS, spec_of
from pyengine.links.grid import Amount, Column, Remark, Spot, Unit
from pyengine.links.mode import Values
from pyengine.links.params import Json
from pyengine.links.registry import mode_named
from pyengine.words import plus, signed

if TYPE_CHECKING:
    from pyengine.features.lab.charts.svg import Drawing
    from pyengine.features.lab.sheets import Table


class Cell(NamedTuple):
    """A figure under the link's rulings, and under the defaults if the view compares the two."""

    amount: Amount
    before: Amount = None


class Grid:
    """A checked set-up. Cells are numbered row by row, and each is computed when asked for."""

    def __init__(self, values: Values, quick: bool = False) -> None:
        self.values = values
        self.spec = spec_of(values)
        self.figure = params.figure_of(values)
        self.exact = values["show"] == "fraction"
        self.rows = self._rows()
        self.places = [(row, column) for row in self.rows for column in self.spec.columns]
        self.figure.check(values, self.rows)
        self._estimates = quick and not self.exact
        self._mode = mode_named(self.figure.mode)

    def _rows(self) -> Sequence[Any]:
        span, usual = self.spec.span, self.spec.usual_rows
        if span is None:
            return usual
        low, high = (
            usual[at]
            if self.values[end] is None
            else span.check(end, self.values[end], f"{word} {self.spec.row}")
            for at, end, word in ((0, "low", "From"), (-1, "high", "To"))
        )
        if not 1 <= high - low + 1 <= MOST_ROWS:
            takes = f"A grid takes 1 to {MOST_ROWS} rows, rising"
            raise InputError("high", "range", f"{takes}, not {signed(low)} to {signed(high)}.")
        return range(low, high + 1)

    @property
    def title(self) -> str:
        return self.figure.title(self.values)

    @property
    def setting(self) -> str:
        bonus = self.values["bonus"]
        dice = f", {plus(bonus)} bonus {'die' if abs(bonus) == 1 else 'dice'}" if bonus else ""
        unit = ", in seconds" if self.exact and self.figure.unit == "time" else ""
        return f"{self.spec.name}, {self._axes()}{dice}{unit}"

    def _axes(self) -> str:
        return "by " + " and ".join(filter(None, (self.spec.row, self.spec.across)))

    @property
    def house_rules(self) -> list[str]:
        return house_rules(self.values) + self.spec.own_rules(self.values)

    def _row_words(self, row: Any) -> str:
        return self.spec.row and f"{self.spec.row} {self.spec.row_label(row)}"

    def where(self, index: int) -> str:
        row, column = self.places[index]
        return " and ".join(filter(None, (self._row_words(row), column.words)))

    def _spot(self, index: int, lab: Values) -> Spot:
        row, column = self.places[index]
        return Spot(lab, row, column.value, not self._estimates)

    def link(self, index: int) -> str:
        """The set-up of the roll in a cell."""
        return self._mode.write(self.figure.roll(self._spot(index, self.values)))

    def _amount(self, index: int, lab: Values) -> Amount:
        spot = self._spot(index, lab)
        try:
            return self.figure.read(self._mode.defaults | self.figure.roll(spot), spot)
        except InputError as error:
            message = f"At {self.where(index)}: {error.message}"
            raise InputError(error.field, error.code, message) from None

    def compute(self, index: int) -> Cell:
        return Cell(self._amount(index, self.values))

    @cached_property
    def cells(self) -> list[Cell]:
        cells = []
        for index in range(len(self.places)):
            with progress.part(index, len(self.places)):
                cells.append(self.compute(index))
        return cells

    @property
    def is_whole(self) -> bool:
        """The page sets `cells` to those counted so far."""
        return len(self.cells) == len(self.places)

    def finding(self) -> tuple[int | None, str]:
        """The cell to point out, if any, and a sentence on the whole."""
        return None, ""

    def remark(self) -> Remark | None:
        return self.spec.remark(self.values)

    def _reading(self, index: int, cell: Cell) -> Reading:
        text = amounts.shown(cell.amount, self.figure.unit, exact=self.exact)
        return Reading(self.link(index), text, None if cell.amount is None else float(cell.amount))

    def _shading(self) -> tuple[Unit, str]:
        """What the colours measure, and the words for that in the key."""
        return self.figure.unit, ""

    def table(self) -> FigureTable:
        spec, (unit, key_unit) = self.spec, self._shading()
        rows: Axis = {
            "name": sentence_case(spec.row),
            "heads": [{"label": spec.row_label(row), "note": ""} for row in self.rows],
        }
        columns: Axis = {
            "name": sentence_case(spec.across),
            "heads": [{"label": each.label, "note": each.note} for each in spec.columns],
        }
        readings = [self._reading(index, cell) for index, cell in enumerate(self.cells)]
        marked = self.finding()[0] if self.is_whole else None
        return lay_out(
            rows, columns, readings, unit, good=self.figure.good, marked=marked, key_unit=key_unit
        )

    def drawing(self) -> "Drawing":
        from pyengine.features.lab.charts.table_files import heat_map

        return heat_map(self.table(), self.finding()[1])

    def _by_row(self, items: Sequence[Any]) -> list[list[Any]]:
        width = len(self.spec.columns)
        return [list(items[at : at + width]) for at in range(0, len(items), width)]

    def _place(self, index: int) -> Json:
        row, column = self.places[index]
        return {"row": row, "column": column.value, "link": self.link(index)}

    def forecast(self) -> Json:
        return {
            "rows": list(self.rows),
            "columns": [column.value for column in self.spec.columns],
            "cells": self._by_row([amounts.stored(cell.amount) for cell in self.cells]),
            "links": self._by_row([self.link(index) for index in range(len(self.cells))]),
        }

    def _sheet_entry(self, cell: Cell) -> str:
        return amounts.for_sheet(cell.amount, self.figure.unit, exact=self.exact)

    def _sheet_measure(self) -> str:
        unit = {"chance": "" if self.exact else " (%)", "number": "", "time": " (seconds)"}
        return self.title + unit[self.figure.unit]

    def sheet(self) -> "Table":
        corner = self._sheet_measure() + (self.spec.row and f" by {self.spec.row}")
        entries = self._by_row([self._sheet_entry(cell) for cell in self.cells])
        return (
            [corner, *map(self._heading, self.spec.columns)],
            [[str(row), *line] for row, line in zip(self.rows, entries, strict=True)],
        )

    def _heading(self, column: Column) -> str:
        is_bare = column.label.lstrip("+−").isdigit()
        return sentence_case(column.words) if is_bare else column.label
