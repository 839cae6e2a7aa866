"""Play by post: asked and sealed rolls, posts to paste, and checks on what others posted."""

from pyengine.links.registry import register

register("batch", f"{__name__}.batch")
register("ask", f"{__name__}.ask")
register("seal", f"{__name__}.seal")
