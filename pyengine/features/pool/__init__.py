"""The D6 pool's four kinds of roll."""

from pyengine.links.registry import register

register("pool", f"{__name__}.basic", game=True)
register("opposed", f"{__name__}.opposed", game=True)
register("coop", f"{__name__}.coop", game=True)
register("task", f"{__name__}.task", game=True)
