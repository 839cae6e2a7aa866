"""Designers' games: playing one, and the workshop in which one is written."""

from pyengine.links.registry import register

register("game", f"{__name__}.mode", game=True)
