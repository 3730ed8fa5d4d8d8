"""Finds the same cards again after the camera or the table was knocked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.fitting import sides
from calibration.plane import Points, project

Homography = NDArray[Any]

SAME_SPOT = 0.16  # card widths
_FOLLOWED_PX = 480
_LEAST_CORNERS = 12
_TURNS = np.radians([quarter + degrees for quarter in (0, 90, 180, 270) for degrees in range(-20, 21, 4)])


@dataclass(frozen=True, eq=False)
class Knock:
    homography: Homography  # from the picture before to the picture after
    cards: int  # that it accounts for


def find_knock(
    before_px: Points, after_px: Points, agreement: Callable[[Homography], float] | None = None
) -> Knock | None:
    """How the picture moved, if most cards now in view are earlier ones that all moved together.

    A few cards can fit in several ways. Then the `agreement` of the pictures themselves decides.
    """
    if min(len(before_px), len(after_px)) < 2:
        return None
    width = float(np.median(sides(after_px)[:, 0]))
    fits: dict[tuple[float, ...], tuple[float, Knock]] = {}
    for guess in _guesses(before_px, after_px, width):
        for reach in (0.6, 0.4, 0.25):
            earlier, later, _ = _pairs(project(guess, before_px), after_px, reach * width)
            if len(earlier) < 2:
                break
            guess = _fitted(before_px[earlier], later)
        else:
            _, _, errors = _pairs(project(guess, before_px), after_px, SAME_SPOT * width)
            # No grid is dealt exactly, so a fit that is one column out is a looser fit.
            fit = np.exp(-((errors / width / 0.08) ** 2)).sum()
            travel = np.linalg.norm(project(guess, before_px) - before_px, axis=2).mean() / width
            score = fit * (1 - 0.1 * np.tanh(travel / 4))
            if len(errors) >= max(2, 0.6 * min(len(before_px), len(after_px))):
                alike = tuple((project(guess, before_px[0]) / width).round().ravel())
                if score > fits.get(alike, (0.0,))[0]:
                    fits[alike] = score, Knock(guess, len(errors))
    ranked = sorted(fits.values(), key=lambda each: -each[0])
    likely = [knock for score, knock in ranked[:6] if score > 0.4 * ranked[0][0]]
    if agreement and len(likely) > 1:
        return max(likely, key=lambda knock: agreement(knock.homography))
    return likely[0] if likely else None


def follow_picture(before: NDArray[Any], after: NDArray[Any]) -> Homography | None:
    """How the picture moved, by its corners alone. For small knocks, when few cards are left."""
    if before.shape != after.shape:
        return None
    scale = _FOLLOWED_PX / max(before.shape)
    old, new = (
        cv2.cvtColor(
            cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY
        )
        for bgr in (before, after)
    )
    corners = cv2.goodFeaturesToTrack(old, 300, 0.03, 6)
    if corners is None:
        return None
    moved, followed, _ = cv2.calcOpticalFlowPyrLK(old, new, corners, corners.copy(), maxLevel=4)
    corners, moved = corners[followed == 1] / scale, moved[followed == 1] / scale
    if len(corners) < _LEAST_CORNERS:
        return None
    motion, agree = cv2.estimateAffinePartial2D(corners, moved, ransacReprojThreshold=1.5 / scale)
    if motion is None or agree.sum() < max(_LEAST_CORNERS, 0.3 * len(corners)):
        return None
    return np.vstack([motion, (0, 0, 1)])


def _guesses(before: Points, after: Points, width: float) -> Iterator[Homography]:
    """For each likely turn, the shifts that bring the most centres together."""
    zoom = width / np.median(sides(before)[:, 0])
    zoom = 1 if abs(zoom - 1) < 0.08 else zoom
    votes = []
    for turn in _TURNS:
        matrix = zoom * np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        shifts = (after.mean(axis=1)[:, None] - before.mean(axis=1) @ matrix.T).reshape(-1, 2)
        cells = ((shifts - shifts.min(axis=0)) / (width / 4)).astype(int)
        counts = np.zeros(cells.max(axis=0) + 1, np.float32)
        np.add.at(counts, tuple(cells.T), 1)
        support = cv2.GaussianBlur(counts, (5, 5), 1, borderType=cv2.BORDER_CONSTANT)[tuple(cells.T)]
        for _ in range(3):
            shift = shifts[support.argmax()]
            votes.append((support.max(), np.vstack([np.column_stack([matrix, shift]), (0, 0, 1)])))
            support[np.abs(shifts - shift).max(axis=1) < 0.7 * width] = 0
    yield np.eye(3)
    yield from (guess for _, guess in sorted(votes, key=lambda vote: -vote[0])[:20])


def _pairs(moved: Points, after: Points, reach: float) -> tuple[NDArray[Any], Points, NDArray[Any]]:
    """The cards with another in reach, that one's corners in the same order, and how far off they are."""
    nearest = np.linalg.norm(moved.mean(axis=1)[:, None] - after.mean(axis=1), axis=2).argmin(axis=1)
    orders = np.stack([np.roll(after[nearest], turn, axis=1) for turn in range(4)])
    errors = np.linalg.norm(orders - moved, axis=3).mean(axis=2)
    close = np.flatnonzero(errors.min(axis=0) < reach)
    return close, orders[errors.argmin(axis=0)[close], close], errors.min(axis=0)[close]


def _fitted(before: Points, after: Points) -> Homography:
    source, target = before.reshape(-1, 2), after.reshape(-1, 2)
    if len(before) >= 6:
        homography, _ = cv2.findHomography(source, target)
        if homography is not None:
            return homography
    # Too few cards to fix a perspective: turn, scale and shift only.
    old, new = source @ (1, 1j), target @ (1, 1j)
    turn = np.vdot(old - old.mean(), new - new.mean()) / np.vdot(old - old.mean(), old - old.mean())
    shift = new.mean() - turn * old.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])
