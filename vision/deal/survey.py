"""Looks over the whole picture for the cards of a deal, before anything is known about them."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.fitting import sides
from calibration.plane import Points
from vision.evidence import CLEAR, Side
from vision.frames.frame import Frame, Image
from vision.likeness import log_levels, thumbnail
from vision.measure.decks import DeckReader
from vision.nets.crops import grown
from vision.nets.framer import Framed
from vision.nets.locator import CARD_PX
from vision.photos.company import one_table, sure_among
from vision.photos.finder import SMALLEST_PX, find_cards, overlap, scale_for, search_scales
from vision.photos.neighbours import in_gaps
from vision.photos.patterns import cells_among
from vision.scene import Hints, Share

EVERY = 0.38  # seconds between looks
_BUSY_EVERY = 1.0  # while a large deal is being laid: the play sees each card arrive, and for far less
A_LARGE_DEAL = 10
_STILL = 0.002  # the share of the picture that changed
_SEARCH_EVERY = 1.5  # at every scale, until there are cards enough to know their size
_SEARCH_PX = 900
_WIDTH_PX = 160  # of the picture that says whether anything has changed


@dataclass(frozen=True, eq=False)
class Lying:
    corners_px: Points
    side: Side
    design: Image


class Surveyor:
    def __init__(self, hints: Hints, deck: DeckReader) -> None:
        self._hints, self._deck = hints, deck
        self._looked_at = self._searched_at = self._surveyed_at = self._combed_at = -math.inf
        self._small: Image | None = None
        self._unsurveyed: Image = np.zeros((), bool)  # where it has changed since the last survey
        self._shape: tuple[int, ...] = ()
        self._found: list[Framed] = []
        self._lying: list[Lying] = []
        self._cells: set[Framed] = set()
        self._designs: dict[Framed, Image] = {}
        self._surveys = 0
        self._fruitless = 0  # surveys in a row that found the picture and its cards as they were

    def survey(self, frame: Frame) -> list[Lying] | None:
        """The cards that lie still and clear, or None if it is too soon to look again."""
        interval = frame.t - self._looked_at
        if interval < EVERY or min(frame.bgr.shape[:2]) < SMALLEST_PX:
            return None
        self._looked_at = frame.t
        changed = self._changes(frame.bgr)
        if not changed.any() and self._fruitless >= (1 if len(self._lying) >= 4 else 5):
            return self._lying
        is_busy = len(self._lying) >= A_LARGE_DEAL and changed.mean() > _STILL
        changed = self._unsurveyed = self._unsurveyed | changed
        if is_busy and frame.t - self._surveyed_at < _BUSY_EVERY:
            return [card for card in self._lying if not _is_touched(card, changed, frame.bgr)]
        self._surveyed_at, self._unsurveyed = frame.t, np.zeros_like(changed)
        before, self._surveys = self._found, self._surveys + 1
        is_due = frame.t - self._searched_at > _SEARCH_EVERY or (self._surveys < 3 and len(before) < 2)
        if len(self._lying) < 4 and is_due:
            self._searched_at, self._found = frame.t, search(frame.bgr, self._hints)
        elif before:
            self._found = self._find_again(frame, changed)
        time_lapse = 2 * EVERY < interval < math.inf
        clear = [card for card in self._found if card.in_view > CLEAR]
        still = [card for card in clear if time_lapse or card in before or _among(card.corners_px, before)]
        self._fruitless = 0 if changed.any() or len(self._found) > len(before) else self._fruitless + 1
        self._lying = self._sorted(frame.bgr, still)
        return self._lying

    def _changes(self, bgr: Image) -> Image:
        step = max(1, bgr.shape[1] // _WIDTH_PX // 4)
        size = (_WIDTH_PX, max(1, _WIDTH_PX * bgr.shape[0] // bgr.shape[1]))
        small = log_levels(cv2.resize(bgr[::step, ::step], size, interpolation=cv2.INTER_AREA))
        if self._small is None or self._shape != bgr.shape:
            self._small, self._shape = np.full_like(small, np.inf), bgr.shape
            self._found, self._lying, self._searched_at = [], [], -math.inf
            self._unsurveyed = np.zeros(small.shape[:2], bool)
        changed: Image = np.abs(small - self._small).max(axis=2) > 0.15
        self._small[changed] = small[changed]
        return changed

    def _find_again(self, frame: Frame, changed: Image) -> list[Framed]:
        bgr, is_still = frame.bgr, changed.mean() <= _STILL
        kept = [card for card in self._found if not _is_touched(card, changed, bgr)]
        scale = scale_for(np.array([card.corners_px for card in self._lying or self._found]))
        # The whole picture waits until the hands are still, and is not searched anew for every fidget.
        is_whole = is_still and (not changed.any() or frame.t - self._combed_at > _SEARCH_EVERY)
        self._combed_at = frame.t if is_whole else self._combed_at if is_still else -math.inf
        found = (
            find_cards(bgr, [scale], known=kept)[len(kept) :]
            if is_whole
            else _find_in(changed, bgr, scale, kept)
        )
        for card in sorted(found, key=lambda card: -card.in_view):
            if not _among(card.corners_px, kept, 0.3):
                kept.append(card)
        return kept + in_gaps(bgr, [card for card in kept if card.in_view > CLEAR]) if is_whole else kept

    def _sorted(self, bgr: Image, cards: list[Framed]) -> list[Lying]:
        cards = self._trusted([card for card in cards if is_wanted(card.corners_px, bgr, self._hints)], bgr)
        if not cards:
            return []
        designs = np.array([self._designs[card] for card in cards])
        lying = zip(cards, self._deck.sides_in_deal(cards, designs, self._hints.study), designs, strict=True)
        return [Lying(card.corners_px, side, design) for card, side, design in lying if side]

    def _trusted(self, cards: list[Framed], bgr: Image) -> list[Framed]:
        """Less the table's pattern. Each thing is judged once, for as long as it lies untouched."""
        fresh = [card for card in cards if card not in self._designs]
        if fresh:
            self._cells |= cells_among(fresh, bgr, [card for card in self._found if card not in fresh])
        self._cells &= set(cards)
        self._designs |= {card: thumbnail(bgr, card.corners_px) for card in fresh}
        self._designs = {card: self._designs[card] for card in cards}
        sure = sure_among(self._designs, self._cells)
        least = 0.95 if len(self._cells) >= 4 else 0.3
        likely = {card for card in cards if card.confidence > least} - self._cells
        return [card for card in cards if sure and (card in sure or card in likely)]


def _is_touched(card: Framed | Lying, changed: Image, bgr: Image) -> bool:
    outline = grown(card.corners_px, 1.3).clip(0) * _WIDTH_PX / bgr.shape[1]
    x, y, width, height = cv2.boundingRect(outline.astype(np.int32))
    return bool(changed[y : y + height, x : x + width].any())


def _find_in(changed: Image, bgr: Image, scale: float, known: list[Framed]) -> list[Framed]:
    box = np.array(cv2.boundingRect(changed.astype(np.uint8))) * bgr.shape[1] / _WIDTH_PX
    reach = 1.8 * CARD_PX / scale
    first, last = (box[:2] - reach).clip(0).astype(int), (box[:2] + box[2:] + reach).astype(int)
    within = [replace(card, corners_px=card.corners_px - first) for card in known]
    found = find_cards(bgr[first[1] : last[1], first[0] : last[0]], [scale], known=within)[len(known) :]
    cards = [replace(card, corners_px=card.corners_px + first) for card in found]
    return [card for card in cards if _is_touched(card, changed, bgr)]


def search(bgr: Image, hints: Hints) -> list[Framed]:
    cards = find_cards(bgr, search_scales(bgr, _SEARCH_PX))
    cards = [card for card in cards if card.in_view > 0.7]
    cards = [card for card in cards if not _is_the_whole_deal(card, cards, bgr)]
    cards = one_table(cards, bgr, hints.deck != "pictures")
    for _ in range(2):  # a child may turn the first card at once, so the first deal had better be whole
        cards += in_gaps(bgr, [card for card in cards if card.in_view > CLEAR])
    return cards


def _is_the_whole_deal(card: Framed, cards: list[Framed], bgr: Image) -> bool:
    """Red backs on a white table pass for the pips of one great card."""
    if sides(card.corners_px).prod() < 0.12 * bgr.shape[0] * bgr.shape[1]:
        return False
    return (
        sum(other.confidence > 0.9 and overlap(other.corners_px, card.corners_px) > 0.9 for other in cards)
        > 6
    )


def pixel(share: Share, bgr: Image) -> tuple[float, float]:
    return share[0] * bgr.shape[1], share[1] * bgr.shape[0]


def holds(corners_px: Points, point: tuple[float, float]) -> bool:
    return cv2.pointPolygonTest(corners_px.astype(np.float32), point, False) >= 0


def is_wanted(corners_px: Points, bgr: Image, hints: Hints) -> bool:
    area, centre = np.array([pixel(corner, bgr) for corner in hints.area]), corners_px.mean(axis=0)
    inside = (area.min(axis=0) <= centre).all() and (centre <= area.max(axis=0)).all()
    return bool(inside) and not any(holds(corners_px, pixel(tap, bgr)) for tap in hints.dropped)


def _among(corners_px: Points, cards: list[Framed], within: float = 0.06) -> bool:
    centres = np.array([card.corners_px for card in cards]).reshape(-1, 4, 2).mean(axis=1)
    return bool((np.abs(centres - corners_px.mean(axis=0)).max(axis=1) < within * sides(corners_px)[0]).any())
