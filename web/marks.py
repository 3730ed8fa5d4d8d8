"""What the page draws over the live picture of a game, in table coordinates."""

from referee.reports import View


def of_game(view: View | None) -> dict[str, object]:
    if view is None:
        return {"cards": [], "flagged": []}
    return {
        "cards": [vars(card) for card in view.cards],
        "flagged": [vars(place) for flag in view.flags for place in flag.places],
    }
