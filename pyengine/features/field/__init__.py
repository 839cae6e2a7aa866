"""The depletion field."""

from pyengine.links.registry import register

register("field", f"{__name__}.mode")
