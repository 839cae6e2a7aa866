"""Requests from the dice screens."""

from pyengine.features.roll.qr import qr
from pyengine.links import replay
from pyengine.links.game import Game
from pyengine.links.mode import Values
from pyengine.links.opening import Opened, opened
from pyengine.links.result import Result


def _result(game: Game, values: Values) -> Result:
    return game.replay(values)


def open_link(link: str) -> Opened[Result]:
    return opened(link, _result)


def throw(link: str) -> Opened[Result]:
    """The same set-up with new dice."""
    return open_link(replay.with_fresh_seed(link))


REQUESTS = {
    "open": open_link,
    "throw": throw,
    "resolve": replay.resolve,
    "forecast": replay.forecast,
    "odds": replay.odds_view,
    "qr": qr,
}
