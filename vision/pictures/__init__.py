"""Picture cards: whether two faces are the same, and a number for each."""
