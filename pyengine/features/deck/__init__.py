"""The deck checker."""

from pyengine.links.registry import register

register("deck", f"{__name__}.mode")
