"""What every dice screen asks, whichever game it shows."""
