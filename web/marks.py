"""What to mark on the live picture of a game, in table coordinates."""

import re
from dataclasses import dataclass, replace
from math import dist

from referee.observations import Point
from referee.reports import FlagPlace, FlagView, View

OVER_IT_WIDTHS = 0.8


@dataclass(frozen=True)
class Label:
    word: str
    number: int
    at: Point
    out: tuple[float, ...] = (0, 0)  # it stands beyond that place, in this direction


def flagged(view: View) -> list[FlagPlace]:
    flags = [] if view.finished else [*view.flags, *still_astray(view)]
    return [place for flag in flags for place in _flagged(flag, view)]


def labels(view: View) -> list[Label]:
    return _edge_labels(view) or _spot_labels(view)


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


def _edge_labels(view: View) -> list[Label]:
    grid = sorted((counts(name), at) for name, at in view.spots if len(counts(name)) == 2)
    found = []
    for axis, word in enumerate(("row", "col")):
        lines: dict[int, list[Point]] = {}
        for numbers, at in grid:
            lines.setdefault(numbers[axis], []).append(at)
        longest = max(lines.values(), key=len, default=[])
        if len(longest) > 1:
            first, last = longest[0], longest[-1]
            out = tuple((a - b) / dist(first, last) for a, b in zip(first, last, strict=True))
            found += [Label(word, number, line[0], out) for number, line in lines.items()]
    return found


def _spot_labels(view: View) -> list[Label]:
    places = flagged(view)
    belongs_here = [place.at for place in places if place.lies_at and len(places) == 1]
    keep_clear = belongs_here + [card.at for card in view.cards if card.lies == "up"]
    return [
        Label("", counts(name)[0], at)
        for name, at in view.spots
        if len(counts(name)) == 1 and all(dist(at, other) > OVER_IT_WIDTHS for other in keep_clear)
    ]
