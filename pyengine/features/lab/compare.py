"""Up to six set-ups side by side, read as exactly, at least or at most."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import sqrt

from pyengine import progress
from pyengine.errors import InputError
from pyengine.explain.chances import exact_odds
from pyengine.explain.explanation import sentence_case
from pyengine.explain.series import Series
from pyengine.explain.spread import two_places, usual_range
from pyengine.features.lab import amounts, sheets
from pyengine.links import replay as links
from pyengine.links.mode import Values, headed
from pyengine.links.params import Json
from pyengine.words import counted, listed, printable, signed

MOST_RESULTS = 2_500
_LETTERS = "ABCDEF"
_TITLES = {
    "exactly": "Chance of exactly each result",
    "at-least": "Chance of at least each result",
    "at-most": "Chance of at most each result",
}


class Comparison:
    def __init__(self, values: Values) -> None:
        self.links: list[str] = values["setups"] or []
        self.reading: str = values["reading"]
        self.exact = values["show"] == "fraction"
        self.title = _TITLES[self.reading]
        self.setting = f"{counted(len(self.links), 'set-up')} compared"
        self.house_rules: list[str] = []

    def entries(self) -> list[Json]:
        """Each set-up's letter, link and name."""
        return [
            {"letter": letter, "link": link, "name": _name(links.resolve(link))}
            for letter, link in zip(_LETTERS, self.links, strict=False)
        ]

    def layout(self) -> Json:
        return {"entries": self.entries()}

    @cached_property
    def series(self) -> list[Series]:
        found = []
        for index, link in enumerate(self.links):
            game, values = links.read_game(link)
            try:
                with progress.part(index, len(self.links)):
                    found.append(game.series(values))
            except InputError as error:
                message = f"Set-up {_LETTERS[index]}: {error.message}"
                raise InputError("setups", error.code, message) from None
        return found

    def _read(self, series: Series, results: Sequence[int]) -> Iterator[Fraction | None]:
        """The chance at each result, or None past the point to which an endless one is listed."""
        weights, total, below = series.odds.weights, series.odds.total, 0
        for result in results:
            ways = weights.get(result, 0)
            read = {"exactly": ways, "at-least": total - below, "at-most": below + ways}
            below += ways
            known = series.endless is None or result < series.endless + (self.reading == "at-least")
            yield Fraction(read[self.reading], total) if known else None

    def forecast(self) -> Json:
        results = _results(self.series)
        return {
            "results": results,
            "series": [
                {
                    "link": link,
                    "measure": series.measure,
                    "odds": exact_odds(series.odds),
                    "endless": series.endless,
                    "mean": str(series.mean),
                    "variance": str(series.variance),
                    "chances": list(map(amounts.stored, self._read(series, results))),
                }
                for link, series in zip(self.links, self.series, strict=True)
            ],
        }

    def view(self) -> Json:
        results = _results(self.series)
        measure, *others = {series.measure for series in self.series} or {"result"}
        return {
            "results": results,
            "labels": [signed(result) for result in results],
            "axis": "Result" if others else sentence_case(measure),
            "series": [self._series_view(series, results) for series in self.series],
        }

    def _series_view(self, series: Series, results: Sequence[int]) -> Json:
        progress.report(1)
        chances = list(self._read(series, results))
        low, high = min(series.odds.weights), max(series.odds.weights)
        facts = {
            f"Mean {series.measure}": amounts.shown(series.mean, "number", exact=self.exact),
            "Spread": two_places(sqrt(series.variance)),
            "Range": f"{signed(low)} " + (f"to {signed(high)}" if series.endless is None else "up"),
        }
        if series.goal:
            facts[series.goal[0]] = self._shown(series.goal[1])
        return {
            "measure": series.measure,
            "facts": facts,
            "low": low,
            "high": high,
            "usual": usual_range(series.odds),
            "shares": [None if chance is None else float(chance) for chance in chances],
            "texts": ["" if chance is None else self._shown(chance) for chance in chances],
        }

    def _shown(self, chance: Fraction) -> str:
        return amounts.shown(chance, "chance", exact=self.exact)

    def sheet(self) -> str:
        results = _results(self.series)
        columns = [
            [
                *(
                    "" if chance is None else amounts.for_sheet(chance, "chance", exact=self.exact)
                    for chance in self._read(series, results)
                ),
                amounts.for_sheet(series.mean, "number", exact=self.exact),
                amounts.for_sheet(Fraction(sqrt(series.variance)), "number"),
            ]
            for series in self.series
        ]
        names = [f"{entry['letter']}: {entry['name']}" for entry in self.entries()]
        labels = [*map(str, results), "Mean", "Standard deviation"]
        corner = self.title + ("" if self.exact else " (%)")
        return sheets.as_csv([corner, *names], zip(labels, *columns, strict=True))


def _name(result: Json) -> str:
    name = (
        result["setting"] if result["mode"] == "free" else f"{result['title']}, {result['setting']}"
    )
    if result["house_rules"]:
        name += f" ({listed(result['house_rules'])})"
    return printable(headed(result["setup"], name))


def _results(found: Sequence[Series]) -> list[int]:
    """Every whole number within the range of any of them."""
    results: set[int] = set()
    for series in found:
        results.update(range(min(series.odds.weights), max(series.odds.weights) + 1))
    if len(results) > MOST_RESULTS:
        results = {result for series in found for result in series.odds.weights}
    if len(results) > MOST_RESULTS:
        message = f"A comparison takes up to {MOST_RESULTS:,} results in all, not {len(results):,}."
        raise InputError("setups", "too-large", message)
    return sorted(results)
