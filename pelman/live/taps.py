"""A tap on the picture, which adds a card to the deal or drops one."""

from dataclasses import replace

import cv2
import numpy as np

from referee.settings import Refused
from vision.scene import Hints, Scene, Share

MOST_TAPS = 200
# How near a tap must be to an earlier one to take it back, where no outline is there to tell.
SAME_TAP_WITHIN_CARD_WIDTHS = 0.6
SAME_TAP_WITHIN_SHARE = 0.04


def toggled(hints: Hints, at: Share, scene: Scene, size: tuple[int, int]) -> Hints:
    """A tap drops the card under it or adds one, and a second tap there takes the first back."""

    def within(share: Share, corners_px: np.ndarray) -> bool:
        spot = (share[0] * size[0], share[1] * size[1])
        return cv2.pointPolygonTest(corners_px.astype(np.float32), spot, measureDist=False) >= 0

    def near(share: Share) -> bool:
        if scene.plane is None:
            return bool(np.linalg.norm(np.subtract(share, at)) < SAME_TAP_WITHIN_SHARE)
        first, second = scene.plane.to_table(np.array([share, at]) * size)
        return bool(np.linalg.norm(first - second) < SAME_TAP_WITHIN_CARD_WIDTHS)

    card = next((each.corners_px for each in scene.outlines if within(at, each.corners_px)), None)
    if card is None:
        dropped = tuple(share for share in hints.dropped if not near(share))
        added = hints.added if dropped != hints.dropped or any(map(near, hints.added)) else (*hints.added, at)
    else:
        added = tuple(share for share in hints.added if not within(share, card))
        x, y = card.mean(axis=0) / size
        dropped = hints.dropped if added != hints.added else (*hints.dropped, (float(x), float(y)))
    if len(added) + len(dropped) > MOST_TAPS:
        raise Refused(f"At most {MOST_TAPS} cards can be added or dropped. Limit the playing area instead.")
    return replace(hints, added=added, dropped=dropped)
