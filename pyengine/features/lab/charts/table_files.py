"""A table of figures drawn for a file: as a heat map, or as bars beside a wanted chance."""

from math import ceil

from pyengine.features.lab.charts.svg import PAPER, Drawing, moved, tag, text
from pyengine.features.lab.charts.table import FigureTable, Head, TableCell

_LETTER = 8.5
_CELL_HEIGHT, _LEAST_WIDTH = 42, 432
_BAR_TOP, _BAR_HEIGHT, _BAR_WIDTH = 24, 32, 320
_BAR, _NEAREST_BAR, _WANTED = "#62b39f", "#16403a", "#ad3c12"


def _room(texts: list[str]) -> float:
    return 16 + _LETTER * max(map(len, texts))


def _words(heads: list[Head]) -> list[str]:
    return [words for head in heads for words in (head["label"], head["note"])]


def heat_map(table: FigureTable, finding: str) -> Drawing:
    down, across = table["down"], table["across"]
    figures = [line for row in table["cells"] for cell in row if cell for line in cell["lines"]]
    left = _room([down["name"], *_words(down["heads"])])
    top = 58 if across["heads"][0]["note"] else 44
    wide = max(ceil(_LEAST_WIDTH / len(across["heads"])), _room(figures + _words(across["heads"])))
    width = left + wide * len(across["heads"])
    body = [
        text(down["name"], y=34, fill=PAPER.muted),
        text(across["name"], x=(left + width) / 2, y=14, text_anchor="middle", fill=PAPER.muted),
    ]
    for column, head in enumerate(across["heads"]):
        body.append(_head(head, left + (column + 0.5) * wide, 34, "middle"))
    for row, (head, cells) in enumerate(zip(down["heads"], table["cells"], strict=True)):
        y = top + (row + 0.5) * _CELL_HEIGHT
        body.append(_head(head, 0, y + (-3 if head["note"] else 5), "start"))
        for column, cell in enumerate(filter(None, cells)):
            body.append(moved(left + (column + 0.5) * wide, y, _cell(cell, wide)))
    unit = table["key"]["unit"]
    notes = finding, unit and f"Changes are in {unit}.", table["note"]
    return Drawing("".join(body), width, top + _CELL_HEIGHT * len(down["heads"]), notes)


def _head(head: Head, x: float, y: float, anchor: str) -> str:
    label = text(head["label"], font_weight=700)
    note = text(head["note"], y=14, font_size=11, fill=PAPER.muted)
    return moved(x, y, label, note, text_anchor=anchor)


def _cell(cell: TableCell, wide: float) -> str:
    shade = cell["shade"]
    fill, ink = (shade["fill"], shade["ink"]) if shade else (PAPER.line, PAPER.ink)
    box = tag(
        "rect",
        x=1.5 - wide / 2,
        y=1.5 - _CELL_HEIGHT / 2,
        width=wide - 3,
        height=_CELL_HEIGHT - 3,
        rx=6,
        fill=fill,
        stroke=PAPER.ink if cell["marked"] else "none",
        stroke_width=3,
    )
    above, *below = cell["lines"]
    figure = text(above, y=-4 if below else 4.5)
    if below:
        half = 4 * max(map(len, cell["lines"]))
        figure += tag("path", d=f"M{-half} 0H{half}", stroke=ink) + text(below[0], y=13)
    return box + tag("g", figure, text_anchor="middle", fill=ink)


def bars(table: FigureTable, finding: str, wanted: int) -> Drawing:
    """Of a table with one column of chances. `wanted` is in percent."""
    names = [f"{head['label']} {head['note']}" for head in table["down"]["heads"]]
    cells = [cell for (cell,) in table["cells"] if cell]
    figures = ["/".join(cell["lines"]) for cell in cells]
    left, height = _room(names), _BAR_TOP + _BAR_HEIGHT * len(cells)
    body = []
    for row, (name, cell, figure) in enumerate(zip(names, cells, figures, strict=True)):
        place = {"x": left, "y": 6, "height": 20, "rx": 4}
        fill = _NEAREST_BAR if cell["marked"] else _BAR
        parts = (
            text(name, y=20),
            tag("rect", **place, width=_BAR_WIDTH, fill=PAPER.line, opacity="0.5"),
            tag("rect", **place, width=_BAR_WIDTH * (cell["size"] or 0), fill=fill),
            text(figure, x=left + _BAR_WIDTH + 10, y=20),
        )
        weight = 700 if cell["marked"] else 400
        body.append(moved(0, _BAR_TOP + row * _BAR_HEIGHT, *parts, font_weight=weight))
    line = tag("path", d=f"M0 20V{height}", stroke=_WANTED, stroke_width=2, stroke_dasharray="5 3")
    label = text(f"{wanted}%", y=14, text_anchor="middle", fill=_WANTED)
    body.append(moved(left + _BAR_WIDTH * wanted / 100, 0, line, label))
    width = left + _BAR_WIDTH + _room(figures)
    return Drawing("".join(body), width, height, (finding, table["note"]))
