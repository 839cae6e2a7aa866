"""Results and odds put into the games' own words."""
