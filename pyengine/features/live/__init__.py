"""Playing live: invites, who holds a seat, and which packets count. The page only carries them."""

from pyengine.links.registry import register

register("join", f"{__name__}.invite")
