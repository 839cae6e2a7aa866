"""Requests from the dice screens."""

from pyengine.errors import InputError
from pyengine.features.roll.qr import qr
from pyengine.links import grammar
from pyengine.links import replay as links
from pyengine.links.params import Json
from pyengine.links.registry import mode_named


def open_link(link: str) -> Json:
    """A link's result; or, for a bad link, the values that can be kept and every problem."""
    try:
        result = links.resolve(link)
    except InputError as error:
        parts = grammar.split(link)
        kept, problems = mode_named(parts.mode).salvage(parts)
        found = [problem.as_json() for problem in problems or [error]]
        return {"result": None, "setup": kept, "problems": found}
    return {"result": result, "setup": result.get("setup"), "problems": []}


def throw(link: str) -> Json:
    return links.resolve(links.with_fresh_seed(link))


REQUESTS = {
    "open": open_link,
    "throw": throw,
    "resolve": links.resolve,
    "forecast": links.forecast,
    "odds": links.odds_view,
    "qr": qr,
}
