"""The odds lab. It asks the dice modes for every figure, so it cannot disagree with a roll."""
