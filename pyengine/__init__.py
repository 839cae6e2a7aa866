"""Sixfold's rules: two six-sided-dice games with exact odds, and links that replay a roll.

`resolve` and `forecast` take a link. `pyengine.pool` and `pyengine.art` need none.
"""

from pyengine.app.links import forecast, resolve
from pyengine.errors import InputError

__all__ = ["InputError", "forecast", "resolve"]
