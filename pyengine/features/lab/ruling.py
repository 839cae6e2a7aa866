"""What does this ruling change? The grid under the link's house rules, less the grid without."""

from fractions import Fraction
from math import inf

from pyengine import progress
from pyengine.features.lab import amounts, params
from pyengine.features.lab.charts.table import Reading
from pyengine.features.lab.grid import Cell, Grid
from pyengine.links.grid import Remark, Unit
from pyengine.links.params import Json
from pyengine.words import counted


def _change(cell: Cell) -> Fraction | float:
    """Infinite where a task ends under only one of the two sets of rules."""
    if cell.amount == cell.before:
        return Fraction()
    if cell.amount is None or cell.before is None:
        return inf if cell.amount is None else -inf
    return cell.amount - cell.before


def _endless(change: Fraction | float) -> str:
    return "never ends" if change > 0 else "now ends"


class RulingGrid(Grid):
    @property
    def title(self) -> str:
        return f"Change in the {super().title[0].lower()}{super().title[1:]}"

    def compute(self, index: int) -> Cell:
        usual = self.values | {name: params.DEFAULTS[name] for name in self.spec.rulings}
        with progress.part(0, 2):
            before = self._amount(index, usual)
        with progress.part(1, 2):
            return Cell(self._amount(index, self.values), before)

    def _reading(self, index: int, cell: Cell) -> Reading:
        change, link, journey = _change(cell), self.link(index), self._journey(cell)
        if abs(change) == inf:
            return Reading(link, _endless(change), None, journey)
        text = amounts.shown_change(change, self.figure.unit, exact=self.exact)
        return Reading(link, text, float(change), journey)

    def _journey(self, cell: Cell) -> str:
        before, after = (
            amounts.shown(each, self.figure.unit) for each in (cell.before, cell.amount)
        )
        return f"from {before} to {after}"

    def _shading(self) -> tuple[Unit, str]:
        points = self.figure.unit == "chance" and not self.exact
        return "number", "percentage points" if points else ""

    def finding(self) -> tuple[int | None, str]:
        if not self.house_rules:
            return None, "No ruling is switched yet. Switch one to see what it changes."
        sizes = [max(change, -change) for change in map(_change, self.cells)]
        largest = max(sizes)
        if not largest:
            if other := self._band_shows_in():
                return (
                    None,
                    f"This figure stays the same, but {self.spec.figures[other].name} changes.",
                )
            return None, "That changes nothing in this grid."
        index, equals = sizes.index(largest), sizes.count(largest) - 1
        text = f"The largest change is at {self.where(index)}: {self._journey(self.cells[index])}"
        text += f", with as much in {counted(equals, 'other cell')}." if equals else "."
        return index, f"{text} It changes {sum(map(bool, sizes))} of {len(self.cells)} cells."

    def _band_shows_in(self) -> str | None:
        """The figure that a moved band changes in these rows, if any."""
        bands = self.spec.bands if self.spec.own_rules(self.values) else None
        for band in bands["outcomes"] if bands else ():
            if any(map(_change, RulingGrid(self.values | {"figure": band["figure"]}).cells)):
                return band["figure"]
        return None

    def remark(self) -> Remark | None:
        if any(map(_change, self.cells)):
            return None
        switched = [
            name for name in self.spec.rulings if self.values[name] != params.DEFAULTS[name]
        ]
        patches = [self.spec.rulings[name] for name in switched]
        if other := self._band_shows_in():
            patches.insert(0, {"figure": other})
        patch = next((each for each in patches if self.values | each != self.values), None)
        return {"text": "", "button": "Show where it matters", "patch": patch} if patch else None

    def forecast(self) -> Json:
        index, text = self.finding()
        changes = [
            str(change) if abs(change) != inf else None for change in map(_change, self.cells)
        ]
        return super().forecast() | {
            "before": self._by_row([amounts.stored(cell.before) for cell in self.cells]),
            "changes": self._by_row(changes),
            "largest": None if index is None else self._place(index) | {"change": changes[index]},
            "finding": text,
        }

    def _sheet_entry(self, cell: Cell) -> str:
        change = _change(cell)
        if abs(change) == inf:
            return _endless(change)
        return amounts.for_sheet(change, self.figure.unit, exact=self.exact)

    def _sheet_measure(self) -> str:
        return super()._sheet_measure().replace("(%)", "(percentage points)")
