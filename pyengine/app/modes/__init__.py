"""The modes. Each is a module here with a `MODE`, imported when a link first names it."""

from importlib import import_module

from pyengine.app.mode import Mode
from pyengine.errors import InputError
from pyengine.words import listed, quote

GAMES = ("pool", "opposed", "coop", "task", "art", "mini")
DICE_MODES = (*GAMES, "free")
MODES = (*DICE_MODES, "batch", "ask", "seal", "character", "lab", "deck", "field")


def mode_named(name: str) -> Mode:
    if name not in MODES:
        message = f"The link's mode is {quote(name)}; it takes {listed(MODES, 'or')}."
        raise InputError("mode", "unknown", message)
    mode: Mode = import_module(f"{__name__}.{name}").MODE
    return mode
