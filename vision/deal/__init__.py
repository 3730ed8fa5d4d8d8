"""Finding the deal, until its first try is over."""
