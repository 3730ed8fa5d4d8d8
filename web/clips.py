"""Lays a clip out for the page's player, in the footage's own pixels."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import pairwise
from math import dist
from urllib.parse import urlencode

from flask import render_template, url_for
from markupsafe import Markup

from web import svg, wording
from web.footage import Clip
from web.snapshots import Share
from web.svg import Spot

LONGEST_HOLD_S = 0.4  # nothing moved between two frames that are further apart
END_HOLD_S = 1.2
ROOM_FOR_HANDS_WIDTHS = 2
RING_SCALE = 1.2


def lay_out(clip: Clip) -> dict[str, object]:
    def pixels(shares: Iterable[Share]) -> list[Spot]:
        return [(x * clip.size[0], y * clip.size[1]) for x, y in shares]

    game = clip.again.game
    cards = [list(map(pixels, frame.rings)) for frame in clip.frames]
    holds = [min(later.t - frame.t, LONGEST_HOLD_S) for frame, later in pairwise(clip.frames)]
    paths = [
        svg.stroke("path", svg.line(spots) + svg.arrowhead(spots[-2], spots[-1], clip.size[0] / 50))
        for spots in map(pixels, clip.paths)
    ]
    return {
        "html": render_template("sheets/footage.html", clip=clip, paths=paths),
        "size": clip.size,
        "focus": _focus([corners for ringed in cards for corners in ringed], clip.size),
        "frames": [
            {
                "url": url_for("footage.frame", number=frame.number, game=game),
                "time": f"{wording.clock(frame.t)}.{int(frame.t * 10) % 10}",
                "hold_ms": round(1000 * hold),
                "rings": Markup().join(map(_ring, ringed)),
            }
            for frame, ringed, hold in zip(clip.frames, cards, [*holds, END_HOLD_S], strict=False)
        ],
        "again": urlencode({name: value for name, value in asdict(clip.again).items() if value is not None}),
        "secrecy": clip.secrecy,
        "secrecy_url": url_for("footage.secrecy", game=game),
    }


def _ring(corners: list[Spot]) -> Markup:
    x, y = svg.middle(corners)
    return svg.stroke(
        "ring", svg.polygon((x + RING_SCALE * (cx - x), y + RING_SCALE * (cy - y)) for cx, cy in corners)
    )


def _focus(cards: list[list[Spot]], whole: tuple[int, int]) -> dict[str, object]:
    """What a close-up must keep in view."""
    if not cards:
        return {"middle": [side / 2 for side in whole], "size": whole}
    room = ROOM_FOR_HANDS_WIDTHS * min(dist(*cards[0][:2]), dist(*cards[0][1:3]))
    axes = list(zip(*(corner for corners in cards for corner in corners), strict=True))
    return {
        "middle": [(min(axis) + max(axis)) / 2 for axis in axes],
        "size": [min(side, max(axis) - min(axis) + 2 * room) for side, axis in zip(whole, axes, strict=True)],
    }
