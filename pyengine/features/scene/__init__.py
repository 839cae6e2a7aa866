"""Play: the screen on which a whole scene is run."""
