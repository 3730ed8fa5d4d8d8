"""Finding the cards in one picture, with nothing known of the deck or the table."""
