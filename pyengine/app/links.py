"""What a link says: its result, and its odds."""

from pyengine.app import grammar
from pyengine.app.mode import Mode, Values
from pyengine.app.modes import mode_named
from pyengine.app.params import Json
from pyengine.errors import InputError


def read(link: str) -> tuple[Mode, Values]:
    parts = grammar.split(link)
    mode = mode_named(parts.mode)
    return mode, mode.read(parts)


def resolve(link: str) -> Json:
    """Replay a link. `roll` is None for a set-up. Bad input raises `InputError`."""
    mode, values = read(link)
    answer = mode.resolve(values)
    return {"link": mode.write(values), "mode": mode.name, **answer}


def forecast(link: str) -> Json:
    """The exact odds of a link's set-up. Bad input raises `InputError`."""
    mode, values = read(link)
    if mode.forecast is None:
        raise InputError("mode", "no-forecast", f"The mode {mode.name} has no odds to forecast.")
    grammar.check_length(mode.write(values))
    return mode.forecast(values)
