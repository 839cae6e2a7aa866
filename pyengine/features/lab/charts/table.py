"""A grid's figures laid out as a table, which is shown as a heat map or as bars."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from pyengine.features.lab import amounts
from pyengine.features.lab.charts.shades import Scale, Shade
from pyengine.links.grid import Unit


class Head(TypedDict):
    label: str
    note: str


class Axis(TypedDict):
    name: str
    heads: list[Head]


class Reading(NamedTuple):
    """What a cell says. `size` is for drawing, and None where a task never ends."""

    link: str
    text: str
    size: float | None
    detail: str = ""


class TableCell(TypedDict):
    """`lines` is the figure, or the two lines of a fraction. `link` opens the cell's roll."""

    link: str
    lines: list[str]
    size: float | None
    detail: str
    shade: Shade | None
    marked: bool


class ColourKey(TypedDict):
    shades: list[Shade]
    ends: list[list[str]]
    unit: str


class FigureTable(TypedDict):
    """`cells` has a list for each head of `down`, with None for what is not yet counted."""

    down: Axis
    across: Axis
    cells: list[list[TableCell | None]]
    key: ColourKey
    note: str


def lay_out(
    rows: Axis,
    columns: Axis,
    readings: Sequence[Reading],
    unit: Unit,
    *,
    good: bool,
    marked: int | None,
    key_unit: str,
) -> FigureTable:
    """Lay out the first cells, given row by row. The shorter axis goes across, to fit a phone."""
    sized = sorted((each.size, each.text) for each in readings if each.size is not None)
    scale = Scale(unit, good, [size for size, _ in sized])
    ends = ["0%", "100%"] if unit == "chance" else [text for _, text in sized[:1] + sized[-1:]]

    def cell(index: int) -> TableCell | None:
        if index >= len(readings):
            return None
        link, text, size, detail = readings[index]
        return {
            "link": link,
            "lines": amounts.lines_of(text),
            "size": size,
            "detail": detail,
            "shade": None if size is None else scale.shade(size),
            "marked": index == marked,
        }

    height, width = len(rows["heads"]), len(columns["heads"])
    cells = [[cell(row * width + column) for column in range(width)] for row in range(height)]
    if height < width:
        rows, columns, cells = columns, rows, [list(each) for each in zip(*cells, strict=True)]
    return {
        "down": rows,
        "across": columns,
        "cells": cells,
        "key": {"shades": scale.key(), "ends": list(map(amounts.lines_of, ends)), "unit": key_unit},
        "note": amounts.cut_note(each.text for each in readings),
    }
