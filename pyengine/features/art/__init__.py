"""The 2D6 table and its minimalist variant."""

from pyengine.links.registry import register

register("art", f"{__name__}.action", game=True)
register("mini", f"{__name__}.mini", game=True)
