"""From evidence to what happened to the cards. It never sees a picture."""
