"""The strokes that are drawn over the live picture and over the footage."""

import math
from collections.abc import Iterable

from markupsafe import Markup

Spot = tuple[float, float]  # in the drawing's own units


def line(spots: Iterable[Spot]) -> str:
    return "M" + "L".join(map(_pair, spots))


def polygon(corners: Iterable[Spot]) -> str:
    return line(corners) + "z"


def bow(start: Spot, through: Spot, end: Spot) -> str:
    return f"M{_pair(start)}Q{_pair(through)} {_pair(end)}"


def arrowhead(coming_from: Spot, tip: Spot, length: float) -> str:
    back = math.atan2(coming_from[1] - tip[1], coming_from[0] - tip[0])
    one, other = (
        (tip[0] + length * math.cos(back + turn), tip[1] + length * math.sin(back + turn))
        for turn in (-0.55, 0.55)
    )
    return line([one, tip, other])


def stroke(kind: str, path: str) -> Markup:
    """A dark casing keeps the line visible on any cloth."""
    return Markup('<g class="{0}"><path class="casing" d="{1}"/><path d="{1}"/></g>').format(kind, path)


def text(kind: str, at: Spot, size: float, words: object, turn: int = 0) -> Markup:
    return Markup(
        '<text class="{}" transform="translate({}) rotate({})" font-size="{:.0f}">{}</text>'
    ).format(kind, _pair(at), turn, size, words)


def middle(spots: Iterable[Spot]) -> Spot:
    xs, ys = zip(*spots, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _pair(spot: Spot) -> str:
    return f"{spot[0]:.1f} {spot[1]:.1f}"
