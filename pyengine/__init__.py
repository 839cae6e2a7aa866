"""Sixfold's rules: two six-sided-dice games with exact odds, and links that replay a roll.

`resolve` and `forecast` take a link. `pyengine.pool` and `pyengine.art` need none.
"""

from pyengine import features as features
from pyengine.errors import InputError
from pyengine.links.replay import forecast, resolve

__all__ = ["InputError", "forecast", "resolve"]
