"""Links in, plain data out. Nothing here names a feature: features register their modes."""
