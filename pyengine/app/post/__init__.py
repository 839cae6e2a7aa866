"""Play by post: asked and sealed rolls, posts to paste, and checks on what others posted."""
