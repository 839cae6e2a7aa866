"""A game of your own: written once as data, then rolled and counted exactly."""

from pyengine.games.file import read_rules
from pyengine.games.mistakes import Mistake
from pyengine.games.presets import PRESETS, preset
from pyengine.games.rules import Rules
from pyengine.games.setup import GameResult, HandResult, SetUp

__all__ = [
    "PRESETS",
    "GameResult",
    "HandResult",
    "Mistake",
    "Rules",
    "SetUp",
    "preset",
    "read_rules",
]
