"""The grid: one figure for every row and column. The ruling and difficulty views build on it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pyengine import progress
from pyengine.art.table import COLUMNS, check_bands
from pyengine.errors import InputError
from pyengine.explain.explanation import sentence_case
from pyengine.explain.house_rules import house_rules
from pyengine.features.art.words import COLUMN_NAMES
from pyengine.features.lab import amounts, params, sheets
from pyengine.features.lab.amounts import Amount
from pyengine.features.lab.games import GAMES, USUAL_BANDS, Column, bands_of, roll_values
from pyengine.links.mode import Values
from pyengine.links.params import Json
from pyengine.links.registry import mode_named
from pyengine.pool.rules import check_pool, dice_thrown
from pyengine.pool.task import LADDER
from pyengine.words import duration, listed, plus, signed

MOST_ROWS = 21
# One task's work grows as its goal to the fifth power times the square of its dice.
_MOST_TASK_WORK = 50**5 * 50**2
# Its fractions grow as goal times dice, and the difference of two must still be printable.
_MOST_TASK_SIZE = 2_500


class Cell(NamedTuple):
    """A figure under the link's rulings, and under the defaults if the view compares the two."""

    amount: Amount
    before: Amount = None


class Grid:
    """A checked set-up. Cells are numbered row by row, and each is computed when asked for."""

    def __init__(self, values: Values) -> None:
        self.values = values
        self.game = GAMES[values["game"]]
        self.figure = params.figure_of(values)
        self.exact = values["show"] == "fraction"
        self.rows = self._rows()
        self.places = [(row, column) for row in self.rows for column in self.game.columns]
        self._mode = mode_named(self.figure.mode)
        self._check()

    def _rows(self) -> range:
        low, high = (
            getattr(self.game.usual_rows, end)
            if self.values[end] is None
            else self.game.span.check(end, self.values[end])
            for end in ("low", "high")
        )
        if not 1 <= high - low + 1 <= MOST_ROWS:
            takes = f"low and high take 1 to {MOST_ROWS} rows, rising"
            raise InputError("high", "range", f"{takes}, not {signed(low)} to {signed(high)}.")
        return range(low, high + 1)

    def _check(self) -> None:
        values = self.values
        if len(values["bands"]) != len(USUAL_BANDS):
            takes = f"bands takes {len(USUAL_BANDS)} numbers, three tops for each column in turn"
            raise InputError("bands", "count", f"{takes}, not {len(values['bands'])}.")
        for column in COLUMNS:
            check_bands(bands_of(column, values["bands"]))
        if values["step"] not in LADDER:
            takes = f"step takes a time on the ladder ({', '.join(map(str, LADDER))} seconds)"
            raise InputError("step", "choice", f"{takes}, not {values['step']}.")
        if "bonus" in self.game.uses:
            for row in self.rows:
                check_pool(row, values["bonus"])
        if self.figure.mode == "task":
            goal, dice = values["goal"], [dice_thrown(row + values["bonus"]) for row in self.rows]
            work = goal**5 * sum(count**2 for count in dice)
            if work > _MOST_TASK_WORK or goal * max(dice) > _MOST_TASK_SIZE:
                message = "These tasks are too large to chart. Lower the goal or the skills."
                raise InputError("goal", "too-large", message)

    @property
    def title(self) -> str:
        return self.figure.title.format_map(
            {name: signed(value) for name, value in self.values.items() if isinstance(value, int)}
            | {"step": duration(self.values["step"])}
        )

    @property
    def setting(self) -> str:
        bonus = self.values["bonus"]
        dice = f", {plus(bonus)} bonus {'die' if abs(bonus) == 1 else 'dice'}" if bonus else ""
        unit = ", in seconds" if self.exact and self.figure.unit == "time" else ""
        return f"{self.game.name}, {self._axes()}{dice}{unit}"

    def _axes(self) -> str:
        return f"by {self.game.row} and {self.game.across}"

    @property
    def house_rules(self) -> list[str]:
        moved = [
            f"{COLUMN_NAMES[column]} bands end at {listed([signed(top) for top in tops])}"
            for column, usual in COLUMNS.items()
            if tuple(tops := bands_of(column, self.values["bands"])) != usual
        ]
        return house_rules(self.values) + moved

    def where(self, index: int) -> str:
        row, column = self.places[index]
        return f"{self.game.row} {self.game.row_label(row)} and {column.words}"

    def link(self, index: int) -> str:
        """The set-up of the roll in a cell."""
        return self._mode.write(self._roll(index, self.values))

    def _roll(self, index: int, lab: Values) -> Values:
        row, column = self.places[index]
        return self._mode.defaults | roll_values(self._mode.name, lab, row, column.value)

    def _amount(self, index: int, lab: Values) -> Amount:
        return self.figure.read(self._mode.forecast(self._roll(index, lab)), lab)

    def compute(self, index: int) -> Cell:
        return Cell(self._amount(index, self.values))

    @cached_property
    def cells(self) -> list[Cell]:
        cells = []
        for index in range(len(self.places)):
            with progress.part(index, len(self.places)):
                cells.append(self.compute(index))
        return cells

    def shown(self, amount: Amount) -> str:
        return amounts.shown(amount, self.figure.unit, exact=self.exact)

    def layout(self) -> Json:
        """All that the page can draw before any cell is computed."""
        return {
            "down": sentence_case(self.game.row),
            "across": sentence_case(self.game.across),
            "rows": [self.game.row_label(row) for row in self.rows],
            "columns": [{"label": each.label, "note": each.note} for each in self.game.columns],
            "unit": self.figure.unit,
            "good": self.figure.good,
            "reminder": self.game.reminder,
        }

    def view(self, index: int, cell: Cell) -> Json:
        """A cell for the page. `size` is for drawing, and `kept` is what `conclude` takes back."""
        return {
            "link": self.link(index),
            "text": self.shown(cell.amount),
            "size": None if cell.amount is None else float(cell.amount),
            "kept": [amounts.stored(cell.amount), amounts.stored(cell.before)],
        }

    def finding(self) -> tuple[int | None, str]:
        """The cell to point out, if any, and a sentence on the whole."""
        return None, ""

    def _by_row(self, items: Sequence[Any]) -> list[list[Any]]:
        width = len(self.game.columns)
        return [list(items[at : at + width]) for at in range(0, len(items), width)]

    def _place(self, index: int) -> Json:
        row, column = self.places[index]
        return {"row": row, "column": column.value, "link": self.link(index)}

    def forecast(self) -> Json:
        return {
            "rows": list(self.rows),
            "columns": [column.value for column in self.game.columns],
            "cells": self._by_row([amounts.stored(cell.amount) for cell in self.cells]),
            "links": self._by_row([self.link(index) for index in range(len(self.cells))]),
        }

    def _sheet_entry(self, cell: Cell) -> str:
        return amounts.for_sheet(cell.amount, self.figure.unit, exact=self.exact)

    def _sheet_measure(self) -> str:
        unit = {"chance": "" if self.exact else " (%)", "number": "", "time": " (seconds)"}
        return self.title + unit[self.figure.unit]

    def sheet(self) -> str:
        corner = f"{self._sheet_measure()} by {self.game.row}"
        entries = self._by_row([self._sheet_entry(cell) for cell in self.cells])
        return sheets.as_csv(
            [corner, *map(self._heading, self.game.columns)],
            ([str(row), *line] for row, line in zip(self.rows, entries, strict=True)),
        )

    def _heading(self, column: Column) -> str:
        return sentence_case(column.words) if column.label[0] in "+−" else column.label
