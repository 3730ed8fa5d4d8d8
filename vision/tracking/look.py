"""What one look at the playing area showed, and what that says of any spot on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.plane import Plane, Points
from vision.frames.frame import Frame, Image
from vision.tracking.cards import Sighting
from vision.tracking.overhead import CHANGED, OFF_THE_RIM, Tabletop, apart, probes


@dataclass(frozen=True)
class Spot:
    """Shares of a card-sized spot on the table. What is left is hidden, or could be either."""

    bare: float
    unchanged: float
    under_backs: float
    under_arms: float


@dataclass(frozen=True, eq=False)
class Look:
    frame: Frame
    plane: Plane
    sightings: list[Sighting]
    glimpses: list[Sighting]  # earlier sightings, of which all that an arm leaves in view is as it was
    table: Tabletop
    glance: Image  # in the light of the deal
    light: Image
    cores: Image
    arms: Image
    sleeve_like: bool  # the locator takes this table for an arm
    changed_at: Image

    @property
    def _lying(self) -> list[Sighting]:
        return self.sightings + self.glimpses

    @cached_property
    def _backs(self) -> Image:
        return self.table.area.mask([seen.corners for seen in self._lying if seen.side == "down"], 1.1)

    @cached_property
    def _cards(self) -> Image:
        others = self.table.area.mask([seen.corners for seen in self._lying if seen.side == "up"], 1.1)
        cards: Image = self._backs | others
        return cards

    def spot(self, corners: Points, before: Sighting | None) -> Spot:
        """What has become of a spot where a card was once seen."""
        cells = before.cells if before else self.table.area.cells(probes(corners))
        levels, arms = self.glance[cells], self.arms[cells] > 0.4
        like_table = self.table.coloured_like(levels, corners.mean(axis=0))
        arms &= ~(like_table & self.sleeve_like)
        free = ~arms & ~self._cards[cells]
        if not like_table[OFF_THE_RIM].all():  # a white face on a white table, and not a printed outline
            like_table &= self.cores[cells] < 0.6
        same = apart(levels, before.patch) < CHANGED if before else np.zeros_like(free)
        bare, unchanged = free & like_table & ~same, free & same & ~like_table
        if bare.sum() > 2 * unchanged.sum() + 5:  # then the parts that look like both are table too
            bare = free & like_table
        # The rim is left out: a mat may have an outline printed there.
        parts = (bare, unchanged, self._backs[cells] & ~arms, arms)
        return Spot(*(float(part[OFF_THE_RIM].mean()) for part in parts))

    @property
    def shows_table(self) -> bool:
        """A covered lens is dark, or of another colour, and no change of light explains that."""
        return self.table.share_in_view(self.glance) > 0.5 and float(self.light.mean()) > -1

    def is_open_around(self, corners: Points) -> bool:
        return self.table.shows_around(self.glance, corners, self._cards) > 0.7

    def share_under_arms(self, cells: tuple[Image, Image]) -> float:
        """As far as the locator can be believed on this table."""
        return 0.0 if self.sleeve_like else float(self.arms[cells].mean())

    def is_touched(self, corners: Points) -> bool:
        """An arm on a card's edge can shift where the edge seems to be."""
        middle = corners.mean(axis=0)
        cells = self.table.area.cells(probes(middle + (corners - middle) * 1.4))
        return bool(((self.arms[cells] > 0.4) & (self.table.known[cells] | (not self.sleeve_like))).any())

    def quiet_for(self, corners: Points) -> float:
        return self.frame.t - float(self.changed_at[self.table.area.cells(probes(corners))].max())

    def tint(self, corners: Points) -> Image:
        colour: Image = self.light[self.table.area.cells(corners.mean(axis=0))]
        return colour
