"""A closer look at one rough outline: whether a card lies there, just where, and which way up."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.fitting import sides
from calibration.plane import Plane, Points
from vision.area import MARK_PX
from vision.evidence import BACK, CLEAR, COVER, FACE, TABLE, TOUCHED, Side, Sighting, probes, rim
from vision.frames.frame import Image
from vision.likeness import ANOTHER_DESIGN, Backs, finish, log_levels, thumbnail
from vision.measure.cutouts import Cutout
from vision.measure.decks import DeckReader
from vision.measure.look import Look
from vision.measure.overhead import Tabletop
from vision.measure.sides import Odds, Witnesses
from vision.nets.crops import flatten, grown
from vision.nets.framer import Framed, as_it_lies, frame_card

LEAST_ODDS = 0.3  # a weak sighting may continue a story, though it will start none
# Detail that is lacking, and the log odds that it costs a back. A codec or glare takes up to about 0.6.
SMOOTHER = (0.6, 1.4), (0.0, 7.0)


@dataclass(frozen=True, eq=False)
class Examined:
    corners: Points
    corners_px: Points
    witnesses: Witnesses


@dataclass(frozen=True, eq=False)
class Sighter:
    backs: Backs
    deck: DeckReader
    backs_blend_in: bool = False
    backs_as_pictures: float = 0.0
    least_detail: float = -math.inf  # of the deal's backs

    @classmethod
    def of(
        cls, backs: Backs, deck: DeckReader, bgr: Image, plane: Plane, table: Tabletop, lying: list[Points]
    ) -> "Sighter":
        """For a deal in which backs lie at these outlines."""
        few = lying[:: 1 + len(lying) // 6]
        blend_in = any(_ground(bgr, plane, table, back, 0.0) > 0.7 for back in few)
        pictures = [1 - as_it_lies(bgr, plane.to_pixels(back), "reframer").back for back in few]
        details = sorted(finish(bgr, plane.to_pixels(back)).detail for back in lying) or [-math.inf]
        return cls(backs, deck, blend_in, float(np.median(pictures or [0.0])), details[len(details) // 10])

    def is_a_back(self, bgr: Image, corners_px: Points) -> bool:
        """Before the spotter can be asked. One under a reflection is unlike the rest."""
        if self.backs.unlikeness(thumbnail(bgr, corners_px)) < ANOTHER_DESIGN:
            return True
        framed = as_it_lies(bgr, corners_px, "reframer")
        return min(framed.confidence, framed.back, framed.in_view) > 0.6

    def sight(self, look: Look, rough: Points) -> Cutout | None:
        examined = self.examine(look, rough)
        if examined is None:
            return None
        corners, said, area = examined.corners, examined.witnesses, look.table.area
        odds = self.deck.weigh(look.frame.bgr, examined.corners_px, said)
        odds = self._less_if_smooth(odds, look.frame.bgr, examined.corners_px)
        side: Side = "up" if odds.face > odds.back else "down"
        likeliest = max(odds.face, odds.back)
        # This corrects the spotter, which may take a mat's outline for a back, or a back for table.
        if likeliest < LEAST_ODDS:
            if said.ground + said.cover > 0.85 and said.cover < 0.15 and said.face < 0.3:
                look.chart.clear(area.mask([corners], 1.05, MARK_PX))
            return None
        if likeliest > 0.8 and said.table > 0.25:
            look.chart.mark(area.mask([corners], 1, MARK_PX), FACE if side == "up" else BACK)
        log_odds = math.log(likeliest / max(1 - likeliest, 1e-4))
        cells, marks = (area.cells(probes(corners), px) for px in (2 * MARK_PX, MARK_PX))
        return Cutout(
            Sighting(corners, side, round(log_odds, 2), round(_in_view(said), 3)),
            cells,
            marks,
            look.glance.reshape(-1, 3)[cells],
            float((look.chart.uppermost.take(marks) == FACE).mean()),
            cut_at=look.frame.t,
            seen_at=look.frame.t,
        )

    def _less_if_smooth(self, odds: Odds, bgr: Image, corners_px: Points) -> Odds:
        """To the nets, an empty outline on a mat is a finely patterned back of the same colour."""
        if odds.back < LEAST_ODDS:
            return odds
        smoother = self.least_detail - finish(bgr, corners_px).detail
        back = odds.back * math.exp(-np.interp(smoother, *SMOOTHER))
        return Odds(*(each / (1 - odds.back + back) for each in odds._replace(back=back)))

    def examine(self, look: Look, rough: Points) -> Examined | None:
        shares, bgr = look.shares(probes(rough)), look.frame.bgr
        # A back can wait until the hand has left it. A face may not be there by then.
        is_hidden = shares[COVER] > (0.55 if shares[FACE] > 0.1 else 0.3)
        if is_hidden or shares[TABLE] > 0.8 or not _is_card_sized(rough, look, 0.55):
            return None
        framed, is_exact = _framed(rough, look)
        corners = look.plane.to_table(framed.corners_px)
        tint = look.tint(corners)
        design, around = thumbnail(bgr, framed.corners_px, tint), look.shares(rim(corners))
        cores = look.chart.cores.reshape(2, -1)[
            :, look.table.area.cells(probes(grown(corners, 0.7)), MARK_PX)
        ]
        narrow, wide = sorted(sides(corners) / (1, look.plane.card_height))
        within, (back_core, face_core) = look.shares(probes(corners)), cores.mean(axis=1)
        witnesses = Witnesses(
            is_exact=is_exact,
            card=framed.confidence,
            card_log_odds=math.log((framed.confidence + 1e-4) / (1.0001 - framed.confidence)) / 4,
            in_view=framed.in_view,
            playing_face=framed.playing_face,
            picture=framed.picture,
            backs_as_pictures=self.backs_as_pictures,
            narrow=narrow,
            wide=wide,
            table=within[TABLE],
            back=within[BACK],
            face=within[FACE],
            cover=within[COVER],
            back_core=back_core,
            face_core=face_core,
            table_around=around[TABLE],
            face_around=around[FACE],
            cover_around=around[COVER],
            unlike_back=math.log(self.backs.unlikeness(design) + 0.2),
            back_coloured=self.backs.share_colour_with(design),
            foreign=self.backs.foreign_share(design),
            ground=_ground(bgr, look.plane, look.table, corners, tint),
            backs_blend_in=self.backs_blend_in,
        )
        return Examined(corners, framed.corners_px, witnesses)


def _ground(bgr: Image, plane: Plane, table: Tabletop, corners: Points, tint: Image | float) -> float:
    # Finely enough that a pattern does not average out.
    inside = log_levels(cv2.blur(flatten(bgr, plane.to_pixels(corners), (40, 40), -0.15), (2, 2))[::2, ::2])
    return table.share_of_ground(inside - tint, corners.mean(axis=0))


def _in_view(said: Witnesses) -> float:
    is_touched = said.cover_around > TOUCHED
    # The reframer doubts a card that lies on another, or across a line, though nothing hides it.
    in_view = max(
        said.in_view,
        min(0.7 if is_touched else 0.95, said.face + 0.1),
        min(0.8, said.back) * (not is_touched),
    )
    # What shows of a half-hidden card can pass for the whole of a smaller one.
    most = min(said.narrow + 0.04, 1 - said.cover) if is_touched else said.narrow + 0.08
    return float(min(in_view, most, 1 if said.is_exact else CLEAR - 0.08 + 0.1 * (said.face > said.back)))


def _framed(rough: Points, look: Look) -> tuple[Framed, bool]:
    """And whether the outline is exact. The net may take in a card that lies beneath."""
    rough_px = look.plane.to_pixels(rough)
    if framed := frame_card(look.frame.bgr, rough_px, net="reframer"):
        corners = look.plane.to_table(framed.corners_px)
        size, height = sides(corners).prod(), look.plane.card_height
        is_swollen = (
            size > 1.15 * height
            and look.shares(probes(corners))[[FACE, COVER]].sum()
            < look.shares(probes(rough))[[FACE, COVER]].sum() - 0.15
        )
        is_shrunk = size < 0.78 * min(height, sides(rough).prod()) and not look.is_touched(rough)
        if _is_card_sized(corners, look, 0.6) and not (is_swollen or is_shrunk):
            return framed, True
    return as_it_lies(look.frame.bgr, rough_px, "reframer"), False


def _is_card_sized(corners: Points, look: Look, least: float) -> bool:
    """A card in a hand is tilted, and nearer. One that is much longer than it should be is two."""
    short, long = sorted(sides(corners) / (1, look.plane.card_height))
    return bool(short > least and long < min(1.6, 1.35 * max(1, short)))
