"""Links in, plain data out: the one door for the page and the command line."""
