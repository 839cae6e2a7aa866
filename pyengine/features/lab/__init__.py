"""The odds lab. It asks the dice modes for every figure, so it cannot disagree with a roll."""

from pyengine.links.registry import register

register("lab", f"{__name__}.mode")
