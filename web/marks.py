"""What the page draws over the live picture of a game, in table coordinates."""

import re
from dataclasses import replace
from math import dist

from referee.observations import Point
from referee.reports import FlagPlace, FlagView, View

OVER_IT_WIDTHS = 0.8


def of_game(view: View | None) -> dict[str, object]:
    if view is None:
        return {"cards": [], "flagged": [], "labels": []}
    flags = [] if view.finished else [*view.flags, *still_astray(view)]
    flagged = [place for flag in flags for place in _flagged(flag, view)]
    marked = [place.at for place in flagged if place.lies_at and len(flagged) == 1]  # it says "Belongs here"
    return {
        "cards": [vars(card) for card in view.cards],
        "flagged": [vars(place) for place in flagged],
        "labels": _edge_labels(view) or _spot_labels(view, marked),
    }


def still_astray(view: View) -> list[FlagView]:
    """Flags that have left the screen, though a card of this deal is neither home nor allowed to lie."""
    lying = {card.at for card in view.cards if card.lies == "down"}
    return [flag for flag in view.past_flags if any(place.lies_at in lying for place in flag.places)]


def counts(name: str) -> tuple[int, ...]:
    """A place's row and column, or the number of its spot."""
    return tuple(map(int, re.findall(r"\d+", name)))


def _flagged(flag: FlagView, view: View) -> list[FlagPlace]:
    places = list(flag.places)
    if flag.kind == "swapped" and any(place.lies_at for place in places):
        # The card that gave the swap away has been turned where it lay, but the two go back together.
        lying = {card.card: card.at for card in view.cards if card.lies == "down"}
        places = [replace(place, lies_at=lying.get(place.card)) for place in places]
    return [place for place in places if flag.open or place.lies_at]


def _edge_labels(view: View) -> list[dict[str, object]]:
    """Each goes beyond the first place of its row or column, in the direction `out`."""
    grid = sorted((counts(name), at) for name, at in view.spots if len(counts(name)) == 2)
    labels: list[dict[str, object]] = []
    for axis, word in enumerate(("row", "col")):
        lines: dict[int, list[Point]] = {}
        for numbers, at in grid:
            lines.setdefault(numbers[axis], []).append(at)
        longest = max(lines.values(), key=len, default=[])
        if len(longest) > 1:
            out = [
                (a - b) / dist(longest[0], longest[-1]) for a, b in zip(longest[0], longest[-1], strict=True)
            ]
            labels += [{"word": word, "number": n, "at": line[0], "out": out} for n, line in lines.items()]
    return labels


def _spot_labels(view: View, marked: list[Point]) -> list[dict[str, object]]:
    keep_clear = marked + [card.at for card in view.cards if card.lies == "up"]
    return [
        {"word": "", "number": counts(name)[0], "at": at, "out": (0, 0)}
        for name, at in view.spots
        if len(counts(name)) == 1 and all(dist(at, other) > OVER_IT_WIDTHS for other in keep_clear)
    ]
