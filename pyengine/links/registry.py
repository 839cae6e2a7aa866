"""Every mode, by the name that its links carry."""

from importlib import import_module

from pyengine.errors import InputError
from pyengine.links.mode import Mode
from pyengine.words import listed, quote

MODES: dict[str, str] = {}
"""The module that holds each mode, as `MODE`."""

GAMES: list[str] = []
"""The modes that are a `Game`, and so roll wherever dice do."""


def register(name: str, module: str, *, game: bool = False) -> None:
    """Make a mode known. Its module is imported when a link first names it."""
    MODES[name] = module
    if game:
        GAMES.append(name)


def mode_named(name: str) -> Mode:
    if name not in MODES:
        message = f"The link's mode is {quote(name)}; it takes {listed(tuple(MODES), 'or')}."
        raise InputError("mode", "unknown", message)
    mode: Mode = import_module(MODES[name]).MODE
    return mode
