"""How well a picture shows its cards: light, glare, focus and framing. `quads` is N x 4 x 2, in pixels."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.plane import Plane, Points

Picture = NDArray[Any]  # 8-bit BGR

# Focus is judged with a card this wide, about as the reader sees it, and on this many cards.
FOCUS_WIDTH_PX = 64
FOCUS_CARDS = 12
SMOOTHING_PX = 0.8  # enough to quieten noise, which would pass for sharpness
REBLUR_PX = 2.0
# Fainter than this an edge may be only a soft shadow, as round a white card on a white table.
FAINTEST_EDGE_LEVELS = 30

# Levels of a pixel's darkest colour. A lift is that of a card's ink over the other cards'.
WHITENED_LEVEL = 215
FADED_INK_LEVEL = 150
HIDDEN_LIFT = 80
BURNT_LEVEL = 245
BURNT_SHARE = 0.25  # more than a white border
FRINGE_LIFT = 35  # twice what a lamp at one end of the table does to dark ink

# Colours nearer than this cannot tell a card from the table.
DISTINCT_LEVELS = 25
LEAST_SHARE_IN_VIEW = 0.12


def highlight_level(bgr: Picture, quads: Points) -> float:
    """The brightest that the deal, or with none the whole picture, gets in any colour."""
    area = _around(bgr, quads.reshape(-1, 2), margin_px=0.03 * max(bgr.shape)) if len(quads) else bgr
    step = max(1, max(area.shape) // 200)
    return float(np.percentile(area[::step, ::step].max(axis=2), 99.5)) if area.size else 255.0


def has_glare(bgr: Picture, quads: Points) -> bool:
    """A face is white too, but its ink stays dark in at least one colour, where glare lifts everything."""
    levels = _colours_at(bgr, _spots_on(quads, count=24, reach=0.9)).min(axis=2)
    ink = levels.min(axis=1).astype(int)
    lift = ink - np.percentile(ink, 25)
    hidden = (np.median(levels, axis=1) >= WHITENED_LEVEL) & (ink >= FADED_INK_LEVEL) & (lift >= HIDDEN_LIFT)
    # Cards in the thick of it may not have been found at all, but those round them are burnt on one side.
    burnt = (levels >= BURNT_LEVEL).mean(axis=1) >= BURNT_SHARE
    fringe = burnt & (lift >= FRINGE_LIFT)
    return bool(hidden.any() or (fringe.sum() > 1 and burnt.mean() <= 0.5))


def blur_card_widths(bgr: Picture, quads: Points, widths_px: Points) -> float | None:
    """The blur's standard deviation on a typical card; None where no edge is strong enough to tell."""
    step = -(-len(quads) // FOCUS_CARDS)
    blurs = [_blur(bgr, quad, width) for quad, width in zip(quads[::step], widths_px[::step], strict=True)]
    known = [blur for blur in blurs if blur is not None]
    return float(np.median(known)) if len(known) * 2 >= len(blurs) else None


def cards_past_the_edge(bgr: Picture, quads: Points, plane: Plane) -> int:
    """Counts the places where a row runs on out of the picture, since part of a card is not found as one."""
    on_table = plane.to_table(quads)
    centres = on_table.mean(axis=1)
    cores = _spots_on(on_table, count=12, reach=0.75)
    # Just outside the cards is the table, or where they touch, their white borders.
    rims = _spots_on(on_table, count=12, reach=1.15)[:, np.r_[:12, -12:0, 0:144:12, 11:144:12]]
    table = _colours_at(bgr, plane.to_pixels(rims)).mean(axis=1)
    usual_table = np.median(table, axis=0)
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    count = 0
    for card, neighbour in np.argwhere((apart > 0.5) & (apart < plane.card_height + 0.7)):
        step = centres[card] - centres[neighbour]
        if np.linalg.norm(centres - centres[card] - step, axis=1).min() < 0.9:
            continue
        beyond = plane.to_pixels(cores[card] + step)
        in_view = _in_view(bgr, beyond)
        if (
            in_view.mean() < LEAST_SHARE_IN_VIEW
            or _in_view(bgr, plane.to_pixels(on_table[card] + step)).all()
        ):
            continue
        own = _colours_at(bgr, plane.to_pixels(cores[card][in_view])).mean(axis=0)
        next_in_row = _colours_at(bgr, beyond[in_view]).mean(axis=0)
        from_table = np.linalg.norm(own - [table[card], usual_table], axis=1).min()
        count += bool(from_table > DISTINCT_LEVELS and np.linalg.norm(own - next_in_row) < from_table / 3)
    return count


def _blur(bgr: Picture, quad: Points, width_px: float) -> float | None:
    """Blurring again flattens a sharp edge far more than a soft one, whatever its contrast."""
    patch = _around(bgr, quad, margin_px=0.15 * width_px)
    scale = min(1.0, FOCUS_WIDTH_PX / width_px)
    if min(patch.shape[:2]) * scale < 16:
        return None
    grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    smooth = cv2.GaussianBlur(small, (0, 0), SMOOTHING_PX)
    if np.ptp(np.percentile(smooth, (2, 98))) < FAINTEST_EDGE_LEVELS:
        return None
    flattening = _steepest(smooth) / _steepest(cv2.GaussianBlur(smooth, (0, 0), REBLUR_PX))
    variance = REBLUR_PX**2 / max(flattening**2 - 1, 0.01) - SMOOTHING_PX**2
    return float(np.sqrt(max(variance, 0)) / (width_px * scale))


def _steepest(grey: Picture) -> float:
    return float(np.percentile(np.hypot(*np.gradient(grey)), 99)) + 1e-6


def _around(bgr: Picture, points: Points, margin_px: float) -> Picture:
    left, top = np.maximum(points.min(axis=0) - margin_px, 0).astype(int)
    right, bottom = np.maximum(points.max(axis=0) + margin_px, 0).astype(int)
    return bgr[top:bottom, left:right]


def _spots_on(quads: Points, count: int, reach: float) -> Points:
    """A square lattice on each card, row by row, out to a share of the way to its edges."""
    u, v = (axis.ravel() for axis in np.meshgrid(*[0.5 + np.linspace(-reach, reach, count) / 2] * 2))
    spots: Points = np.column_stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v]) @ quads
    return spots


def _in_view(bgr: Picture, pixels: Points) -> NDArray[Any]:
    return np.asarray(((pixels >= 0) & (pixels < bgr.shape[1::-1])).all(axis=-1))


def _colours_at(bgr: Picture, pixels: Points) -> Picture:
    inside = np.clip(pixels, 0, np.array(bgr.shape[1::-1]) - 1).astype(int)
    colours: Picture = bgr[inside[..., 1], inside[..., 0]]
    return colours
