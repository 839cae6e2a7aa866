"""Free dice, from a formula."""

from pyengine.links.registry import register

register("free", f"{__name__}.mode", game=True)
