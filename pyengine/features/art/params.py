"""The parameters, result and forecast that the two 2D6 modes share."""

from pyengine.art import table
from pyengine.explain.chances import exact_odds
from pyengine.links.params import Json, Keyword, Number

RATING = Number("rating", table.RATING, 0)
DOUBLES = (
    Keyword("ones", table.ONES, table.ONES[0]),
    Keyword("sixes", table.SIXES, table.SIXES[0]),
)
SLOTS = [("", 2)]


def roll_json(result: table.ActionResult) -> Json:
    return {"dice": list(result.dice), "total": result.total, "outcome": result.outcome}


def forecast_json(column: table.Table) -> Json:
    return {"odds": exact_odds(column.odds()), "modifier": column.modifier}
