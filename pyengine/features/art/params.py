"""The parameters, result and forecast that the two 2D6 modes share."""

from dataclasses import replace
from fractions import Fraction

from pyengine.art import table
from pyengine.explain.chances import exact_odds
from pyengine.explain.series import Series
from pyengine.links.params import Json, Keyword, Number

RATING = Number("rating", table.RATING, 0)
DOUBLES = (
    Keyword("ones", table.ONES, table.ONES[0]),
    Keyword("sixes", table.SIXES, table.SIXES[0]),
)
SLOTS = [("", 2)]
_CHAIN_LISTED = 4 * sum(table.DOUBLE_SIXES)


def roll_json(result: table.ActionResult) -> Json:
    return {"dice": list(result.dice), "total": result.total, "outcome": result.outcome}


def forecast_json(column: table.Table) -> Json:
    return {"odds": exact_odds(column.odds()), "modifier": column.modifier}


def total_series(column: table.Table) -> Series:
    outcomes = column.odds()
    goal = "Success or better", outcomes.chance("success") + outcomes.chance("critical")
    # A chain is listed up to the top band, so put that far enough out for a chart.
    rows = list(replace(column, bands=(column.modifier + _CHAIN_LISTED,)).totals())
    found = Series.of("total", {row.total: row.chance for row in rows}, goal)
    if not rows[-1].or_more:
        return found
    # An endless chain is a geometric number of double 6s, and then any other pair.
    step = sum(table.DOUBLE_SIXES)
    last_pair = {row.total: row.chance for row in rows if row.total < column.modifier + step}
    again = 1 - sum(last_pair.values(), Fraction())
    pair = Series.of("total", last_pair)
    mean = pair.mean + step * again / (1 - again)
    spread = pair.variance + step**2 * again / (1 - again) ** 2
    return found._replace(mean=mean, variance=spread, endless=rows[-1].total)
