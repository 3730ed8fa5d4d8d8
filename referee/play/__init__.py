"""From what happened to the cards to tries, their outcomes and flags."""
