"""One deal under the camera: keeps the view of it true, and has its cards followed."""

import math
from functools import partial

import numpy as np

from calibration.knocks import Homography, find_knock, follow_picture
from calibration.plane import Plane, Points
from referee.observations import Observation, ViewBack, ViewLost
from vision.bearings.arms import Marks
from vision.bearings.taking import Bearings
from vision.finder import find_cards, overlap, scale_for
from vision.frames.frame import Frame
from vision.likeness import Backs, thumbnail
from vision.locator import mark
from vision.measure.any_deck import AnyDeck
from vision.measure.decks import CLEAR, DeckReader
from vision.measure.look import Look
from vision.measure.lookout import Lookout
from vision.measure.overhead import Area, Tabletop, glance_at
from vision.tracking.cards import AT_HOME, Card
from vision.tracking.follower import Follower
from vision.tracking.owners import AT_REST, PATIENCE

# In seconds.
LOOK_EVERY = 0.115  # so that a reveal of 0.3 s is looked at twice
SEARCH_EVERY = 0.35
LOST_AFTER = 2.0
DISRUPTED_AFTER = 1.3  # cards that are still astray by then were not knocked all together

STEADY = 0.1  # card widths


def tabletop(frame: Frame, plane: Plane, cards: list[Points]) -> Tabletop:
    area = Area.around(np.mean(cards, axis=1), plane, frame.bgr)
    overhead = area.overhead(frame.bgr, plane)
    marks = mark(overhead)
    in_frame = area.overhead(np.full((*frame.bgr.shape[:2], 1), 255, np.uint8), plane)[1::4, 1::4] == 255
    free, arms = in_frame & (marks.cores[::2, ::2] < 0.4), marks.arms[::2, ::2] > 0.4
    if arms[free].sum() < 0.15 * free.sum():  # more than that is a cloth that looks like a sleeve
        free &= ~arms
    return Tabletop.between(area, glance_at(overhead), free, cards)


class Play:
    def __init__(
        self, plane: Plane, table: Tabletop, cards: list[Card], backs: Backs, deck: DeckReader
    ) -> None:
        self.plane = self.opening_plane = plane
        if isinstance(deck, AnyDeck):
            deck.note_shape(plane.card_height)
        self.lookout, self.follower = Lookout(table, backs, deck), Follower(cards, deck)
        self._bearings = Bearings(table.area, np.array([card.home_at for card in cards]))
        self.latest: Look | None = None
        self.lost = False
        self._resumed = any(card.resumed for card in cards)
        self._frame_at: float | None = None
        self._looked_at = self._searched_at = -math.inf
        self._astray_since: float | None = None

    @property
    def is_steady(self) -> bool:
        return self._astray_since is None

    def see(self, frame: Frame) -> list[Observation]:
        interval, self._frame_at = 0.0 if self._frame_at is None else frame.t - self._frame_at, frame.t
        if frame.t - self._looked_at < (LOOK_EVERY / 2 if self.follower.is_waiting else LOOK_EVERY):
            return []
        self._looked_at = frame.t
        if self._resumed and self.latest is None:
            if frame.t - self._searched_at < SEARCH_EVERY:
                return []
            self._take_up(frame)
        look = self._look(frame)
        steady, astray = self._steady_and_astray(look)
        resized = self.latest is not None and self.latest.frame.bgr.shape != frame.bgr.shape
        nothing = not (look.sightings or look.glimpses) and len(self.follower.lying) > 4
        blind = (nothing and not self._is_swept(look)) or (steady < 2 and (resized or not look.shows_table))
        if not blind and (astray < 2 or astray <= steady):
            self._astray_since = None
        else:
            self._astray_since = frame.t if self._astray_since is None else self._astray_since
            if self._follow_knock(look, steady):
                look = self._look(frame)
            elif blind:
                return self._lose_view(frame.t - self._astray_since > LOST_AFTER, frame.t)
            elif frame.t - self._astray_since < (DISRUPTED_AFTER if astray > 3 else 2 * SEARCH_EVERY):
                return []
        found: list[Observation] = [ViewBack(frame.t)] if self.lost else []
        self.lost, self.latest = False, look
        return found + self._with_bearings(look, self.follower.follow(look, interval))

    def learn(self, frame: Frame, cards_px: list[Points]) -> None:
        """Later looks are compared with this frame."""
        backs = [each for each in cards_px if self.lookout.backs.unlikeness(thumbnail(frame.bgr, each)) < 2]
        self.lookout.learn(frame, self.plane, [self.plane.to_table(each) for each in backs])

    def spare_backs(self, t: float) -> list[Points]:
        """In pixels, backs that lie clear and still but are no card of the deal."""
        backs = [seen for seen in self.follower.strangers if seen.side == "down" and seen.in_view > CLEAR]
        return [
            self.plane.to_pixels(seen.corners)
            for seen in backs
            if seen.unlike_back < 1.5 and t - seen.since > (AT_REST if seen.in_view > 0.95 else PATIENCE)
        ]

    def _with_bearings(self, look: Look, events: list[Observation]) -> list[Observation]:
        t, chart, (height, width) = look.frame.t, look.chart, look.frame.bgr.shape[:2]
        marks = Marks(
            t, chart.uppermost[::2, ::2], chart.changed_at == t, look.glance, self.plane, (width, height)
        )
        lying = {card.number: card.corners for card in self.follower.lying}
        return self._bearings.take(
            marks, lying, {card.number for card in self.follower.cards if card.won}, events
        )

    def _is_swept(self, look: Look) -> bool:
        """The table itself shows where the cards lay."""
        return look.shows_table and all(
            look.spot(card.corners).bare > 0.7 for card in self.follower.lying[::3]
        )

    def _lose_view(self, for_long: bool, t: float) -> list[Observation]:
        if self.lost or not for_long:
            return []
        self.lost = True
        return [ViewLost(t)]

    def _look(self, frame: Frame) -> Look:
        lying = self.follower.lying
        remembered = [card.sighting for card in lying if card.sighting]
        remembered += self.follower.fixtures.sightings
        expected = [card.corners for card in lying] + [card.home for card in lying if card.side == "up"]
        return self.lookout.look(frame, self.plane, remembered, expected)

    def _landmarks(self) -> Points:
        cards = [card.corners for card in self.follower.lying]
        return np.array(cards + [seen.corners for seen in self.follower.fixtures.sightings]).reshape(-1, 4, 2)

    def _steady_and_astray(self, look: Look) -> tuple[int, int]:
        """How many backs in view lie where a card did, and how many do not."""
        whole = [seen for seen in look.sightings + look.glimpses if seen.in_view > CLEAR]
        backs = np.array([seen.at for seen in whole if seen.side == "down"]).reshape(-1, 2)
        gaps = np.linalg.norm(backs[:, None] - self._landmarks().mean(axis=1), axis=2)
        steady = gaps.min(axis=1, initial=np.inf) < STEADY
        returning = [card.home_at for card in self.follower.lying if card.side == "up"]
        astray = [
            back for back in backs[~steady] if all(math.dist(back, home) > AT_HOME for home in returning)
        ]
        return int(steady.sum()), (len(astray) if self.follower.lying else 0)

    def _take_up(self, frame: Frame) -> None:
        """A saved game holds no picture of the table, so it is learnt from where the backs lie now."""
        cards_px = self._search(frame)
        self._register(frame, cards_px, 0)
        self.learn(frame, cards_px)

    def _follow_knock(self, look: Look, steady: int) -> bool:
        frame = look.frame
        if frame.t - self._searched_at < SEARCH_EVERY * (3 if self.lost else 1):
            return False
        found = self._search(frame)
        # The lookout knows these backs, and sees plain ones that a search of the whole picture does not.
        sighted = [self.plane.to_pixels(seen.corners) for seen in look.sightings if seen.in_view > CLEAR]
        found += [each for each in sighted if all(overlap(each, other) < 0.5 for other in found)]
        if not (self._register(frame, found, steady) or self._follow_picture(frame)):
            return False
        self.lookout.forget()
        self._astray_since = None
        return True

    def _search(self, frame: Frame) -> list[Points]:
        self._searched_at = frame.t
        scale = scale_for(self.plane.to_pixels(np.array([card.corners for card in self.follower.cards])))
        # A camera that comes back may give another size of picture.
        cards = find_cards(frame.bgr, [scale, scale / 1.6, min(1.5, scale * 1.6)] if self.lost else [scale])
        return [card.corners_px for card in cards if card.in_view > 0.8]

    def _register(self, frame: Frame, cards_px: list[Points], steady: int) -> bool:
        """Mends the plane if that explains more cards than lie steady as it is."""
        landmarks = self._landmarks()
        if len(landmarks) < 2:
            return False
        knock = find_knock(
            self.plane.to_pixels(landmarks), np.array(cards_px), partial(self._agreement, frame)
        )
        if knock is None or knock.cards <= steady + 1 or self._gain(frame, knock.homography) < -0.015:
            return False
        self.plane = self._knocked(knock.homography)
        return True

    def _follow_picture(self, frame: Frame) -> bool:
        homography = follow_picture(self.latest.frame.bgr, frame.bgr) if self.latest else None
        if homography is None or self._gain(frame, homography) < 0.015:
            return False
        self.plane = self._knocked(homography)
        return True

    def _knocked(self, homography: Homography) -> Plane:
        return Plane(homography @ self.plane.homography, self.plane.card_height)

    def _gain(self, frame: Frame, homography: Homography) -> float:
        return self._agreement(frame, homography) - self._agreement(frame, np.eye(3))

    def _agreement(self, frame: Frame, homography: Homography) -> float:
        return self.latest.agreement(frame, self._knocked(homography)) if self.latest else 0.0
