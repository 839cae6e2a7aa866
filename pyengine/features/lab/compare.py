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
from pyengine.features.lab.charts.lines import LineChart, sample
from pyengine.features.lab.charts.svg import THEME, Drawing
from pyengine.features.lab.views import Entry, Line, Lines
from pyengine.links import replay as links
from pyengine.links.mode import Values, headed
from pyengine.links.params import Json
from pyengine.words import counted, listed, printable, signed

MOST_RESULTS = 2_500
_LETTERS = "ABCDEF"
_CROWDED = 40
"""A chart with more results than this leaves out the ends that hardly ever come."""
_TRIMMED = "The chart leaves out the rarest results. The table and the CSV have them."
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

    def entries(self) -> list[Entry]:
        return [
            {"letter": _LETTERS[at], "link": link, "name": _name(link), "sample": sample(at, THEME)}
            for at, link in enumerate(self.links)
        ]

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

    def _line_chart(self, results: Sequence[int]) -> LineChart:
        lines = []
        for series in self.series:
            low, high = min(series.odds.weights), max(series.odds.weights)
            chances = zip(results, self._read(series, results), strict=True)
            lines.append(
                [
                    (result, float(chance))
                    for result, chance in chances
                    if chance is not None and (self.reading != "exactly" or low <= result <= high)
                ]
            )
        usual = [end for series in self.series for end in usual_range(series.odds)]
        ends = usual if len(results) > _CROWDED else results
        measure, *others = {series.measure for series in self.series}
        return LineChart(
            lines, min(ends), max(ends), "Result" if others else sentence_case(measure)
        )

    def lines(self) -> Lines:
        results = _results(self.series)
        chart = self._line_chart(results)
        first, last = results.index(chart.low), results.index(chart.high)
        lines = [self._line(series, results) for series in self.series]
        texts = ("/".join(figure) for line in lines for figure in line["figures"])
        return {
            "plot": chart.plot(THEME),
            "labels": [signed(result) for result in results],
            "first": first,
            "places": [chart.across(result) for result in results[first : last + 1]],
            "start": sum(map(results.index, usual_range(self.series[0].odds))) // 2,
            "lines": lines,
            "trimmed": _TRIMMED if last - first + 1 < len(results) else "",
            "cut": amounts.CUT_NOTE if any("…" in text for text in texts) else "",
        }

    def _line(self, series: Series, results: Sequence[int]) -> Line:
        progress.report(1)
        texts = ("" if each is None else self._shown(each) for each in self._read(series, results))
        figures = [amounts.lines_of(text) for text in texts]
        return {"measure": series.measure, "facts": self._facts(series), "figures": figures}

    def _facts(self, series: Series) -> list[str]:
        low, high = min(series.odds.weights), max(series.odds.weights)
        facts = {
            f"Mean {series.measure}": amounts.shown(series.mean, "number", exact=self.exact),
            "Spread": two_places(sqrt(series.variance)),
            "Range": f"{signed(low)} " + (f"to {signed(high)}" if series.endless is None else "up"),
        }
        if series.goal:
            facts[series.goal[0]] = self._shown(series.goal[1])
        return [f"{name} {'/'.join(amounts.lines_of(text))}" for name, text in facts.items()]

    def drawing(self) -> Drawing:
        results = _results(self.series)
        chart = self._line_chart(results)
        legend = [
            (f"{entry['letter']}: {entry['name']}", " · ".join(self._facts(series)))
            for entry, series in zip(self.entries(), self.series, strict=True)
        ]
        whole = (chart.low, chart.high) == (results[0], results[-1])
        return chart.drawing(legend, [] if whole else [_TRIMMED])

    def _shown(self, chance: Fraction | float) -> str:
        return amounts.shown(chance, "chance", exact=self.exact)

    def sheet(self) -> sheets.Table:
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
        return [corner, *names], zip(labels, *columns, strict=True)


def _name(link: str) -> str:
    game, values = links.read_game(link)
    result = game.resolve(values)
    # With no input to set, as in a formula, the setting says it all.
    is_plain = not (game.skill or game.choosers)
    name = result["setting"] if is_plain else f"{result['title']}, {result['setting']}"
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
