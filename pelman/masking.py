"""Pictures of the table that cannot give a card away.

A face may be in a hand or half turned, where the tracker knows nothing of it. So faces are not
painted out. Backs are painted in, on a plain cloth, and no other pixel of the frame is kept.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Points
from vision.frames.frame import Image
from vision.nets.crops import flatten, grown
from vision.scene import Outline, Scene

# A back is compared with the others in this many cells each way: a cell is about an index wide.
CELLS = 10
# An outline is a pixel or two off, so only this much of a card is compared, and its rim is painted plain.
INNER = 0.86
# Levels, of 255, by which a cell of one back may differ from another's. Paper on a back differs by more.
LIKE_WITHIN = 48
CLOTH_BGR = (64, 80, 64)
BLANK_CARD_BGR, BLANK_EDGE_BGR = (150, 150, 150), (100, 100, 100)


@dataclass(frozen=True, eq=False)
class Masked:
    bgr: Image  # as large as the frame
    pictured: frozenset[int]  # the cards whose backs show; the others in play are blank


def backs_only(bgr: Image, scene: Scene) -> Masked:
    in_play = [outline for outline in scene.outlines if outline.lies != "gone"]
    backs = _look_alike(bgr, [outline for outline in in_play if outline.lies == "down" and outline.clear])
    masked = np.empty_like(bgr)
    cloth = _colour_round(bgr, backs, 1.12) if backs else CLOTH_BGR
    cv2.rectangle(masked, (0, 0), bgr.shape[1::-1], cloth, cv2.FILLED)
    keep = np.zeros(bgr.shape[:2], np.uint8)
    for outline in in_play:
        cv2.fillConvexPoly(masked, _whole(outline.corners_px), BLANK_CARD_BGR, cv2.LINE_AA)
        cv2.polylines(masked, [_whole(outline.corners_px)], True, BLANK_EDGE_BGR, 1, cv2.LINE_AA)
    for outline in backs:
        rim = _colour_round(bgr, [outline], (1 + INNER) / 2)
        cv2.fillConvexPoly(masked, _whole(outline.corners_px), rim, cv2.LINE_AA)
        cv2.fillConvexPoly(keep, _whole(grown(outline.corners_px, INNER)), 255)
    faces = [outline.corners_px for outline in in_play if outline.lies == "up"]
    for corners in (*faces, *scene.other_faces_px):
        cv2.fillConvexPoly(keep, _whole(grown(corners, 1.15)), 0)
    cv2.copyTo(bgr, keep, masked)
    return Masked(masked, frozenset(outline.card for outline in backs))


def _look_alike(bgr: Image, backs: list[Outline]) -> list[Outline]:
    """Those that look like another of them: a check on the tracker that owes nothing to it."""
    if len(backs) < 2:
        return []
    cells = np.stack([_cells(bgr, outline.corners_px) for outline in backs])
    turned = np.stack([np.rot90(cells, quarters, axes=(1, 2)) for quarters in range(4)])
    alike = []
    for index, outline in enumerate(backs):
        differences = np.abs(turned - cells[index]).max(axis=(2, 3, 4)).min(axis=0)
        if np.delete(differences, index).min() <= LIKE_WITHIN:
            alike.append(outline)
    return alike


def _cells(bgr: Image, corners_px: Points) -> Image:
    # Warping samples single pixels, so a fine pattern has to be averaged afterwards.
    flat = flatten(bgr, grown(corners_px, INNER), (6 * CELLS, 6 * CELLS))
    return cv2.resize(flat, (CELLS, CELLS), interpolation=cv2.INTER_AREA).astype(np.int16)


def _colour_round(bgr: Image, outlines: list[Outline], factor: float) -> tuple[int, ...]:
    """The usual colour along outlines grown by a factor, coarsely."""
    corners = np.array([grown(outline.corners_px, factor) for outline in outlines])
    sides = np.roll(corners, 1, axis=1) - corners
    x, y = _whole(np.array([corners + sides * share for share in (0.25, 0.5, 0.75)])).reshape(-1, 2).T
    colours = bgr[y.clip(0, bgr.shape[0] - 1), x.clip(0, bgr.shape[1] - 1)]
    return tuple(int(level) // 4 * 4 for level in np.median(colours, axis=0))


def _whole(corners_px: Points) -> Points:
    return np.rint(corners_px).astype(np.int32)
