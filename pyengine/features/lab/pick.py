"""Pick a difficulty: one row of the grid, and the column nearest to a wanted chance."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from pyengine.explain.chances import percent
from pyengine.features.lab.grid import Grid
from pyengine.links.params import Json

if TYPE_CHECKING:
    from pyengine.features.lab.charts.svg import Drawing

_FAR = Fraction(1, 10)


class Pick(Grid):
    def _rows(self) -> Sequence[Any]:
        character = self.spec.character
        return [self.values[character.name]] if character else self.spec.usual_rows

    def _axes(self) -> str:
        row = self._row_words(self.rows[0]) or f"by {self.spec.across}"
        return f"{row}, aiming for {self.values['target']}%"

    def _nearest(self) -> tuple[int, Fraction, Fraction]:
        """The nearest cell, the easiest among equals; its chance; and how far off that is."""
        chances = [Fraction(cell.amount or 0) for cell in self.cells]
        gaps = [abs(chance - Fraction(self.values["target"], 100)) for chance in chances]
        index = gaps.index(min(gaps))
        return index, chances[index], gaps[index]

    def finding(self) -> tuple[int | None, str]:
        index, chance, gap = self._nearest()
        target, column = self.values["target"], self.spec.columns[index]
        text = f"The nearest to {target}% is {column.words}, at {percent(chance)}."
        return index, text + (" Nothing comes within 10 points." if gap > _FAR else "")

    def drawing(self) -> "Drawing":
        from pyengine.features.lab.charts.table_files import bars

        return bars(self.table(), self.finding()[1], self.values["target"])

    def forecast(self) -> Json:
        index, chance, _ = self._nearest()
        nearest = self._place(index) | {"chance": str(chance)}
        return super().forecast() | {"nearest": nearest, "finding": self.finding()[1]}
