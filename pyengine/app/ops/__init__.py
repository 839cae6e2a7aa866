"""What the page can ask. The request "deck.check" calls `OPS["check"]` of the module `deck`."""
