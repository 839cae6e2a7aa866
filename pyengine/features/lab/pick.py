"""Pick a difficulty: one row of the grid, and the column nearest to a wanted chance."""

from fractions import Fraction

from pyengine.explain.chances import percent
from pyengine.features.lab.grid import Grid
from pyengine.links.params import Json

_FAR = Fraction(1, 10)


class Pick(Grid):
    def _rows(self) -> range:
        row = self.values[self.game.row]
        return range(row, row + 1)

    def _axes(self) -> str:
        row = self.game.row_label(self.rows[0])
        return f"{self.game.row} {row}, aiming for {self.values['target']}%"

    def _nearest(self) -> tuple[int, Fraction, Fraction]:
        """The nearest cell, the easiest among equals; its chance; and how far off that is."""
        chances = [cell.amount or Fraction() for cell in self.cells]
        gaps = [abs(chance - Fraction(self.values["target"], 100)) for chance in chances]
        index = gaps.index(min(gaps))
        return index, chances[index], gaps[index]

    def finding(self) -> tuple[int | None, str]:
        index, chance, gap = self._nearest()
        target, column = self.values["target"], self.game.columns[index]
        text = f"The nearest to {target}% is {column.words}, at {percent(chance)}."
        return index, text + (" Nothing comes within 10 points." if gap > _FAR else "")

    def forecast(self) -> Json:
        index, chance, _ = self._nearest()
        nearest = self._place(index) | {"chance": str(chance)}
        return super().forecast() | {"nearest": nearest, "finding": self.finding()[1]}
