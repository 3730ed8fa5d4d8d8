"""One look at the playing area, while its pixels are still to hand."""

from dataclasses import dataclass

import numpy as np

from calibration.plane import Plane, Points
from vision.area import MARK_PX
from vision.evidence import COVER, TOUCHED, probes, rim
from vision.frames.frame import Frame, Image
from vision.measure.chart import Chart
from vision.measure.cutouts import Cutout
from vision.measure.overhead import BEYOND_THE_FRAME, CHANGED, Tabletop, apart, glance_at


@dataclass(frozen=True, eq=False)
class Look:
    frame: Frame
    plane: Plane
    cutouts: list[Cutout]
    glimpses: list[Cutout]  # earlier ones, of which all that an arm leaves in view is as it was
    table: Tabletop
    overhead: Image
    glance: Image  # in the light of the deal
    light: Image
    chart: Chart  # it goes on changing with later looks

    def shares(self, spots: Points) -> Image:
        """How many of these spots are table, back, face and cover."""
        marks = self.chart.uppermost.take(self.table.area.cells(spots, MARK_PX))
        shares: Image = np.bincount(marks, minlength=4) / len(marks)
        return shares

    @property
    def shows_table(self) -> bool:
        """A covered lens is dark, or of another colour, and no change of light explains that."""
        return self.table.shows_in(self.glance) and float(self.light.mean()) > -1

    def agreement(self, frame: Frame, plane: Plane) -> float:
        """How much of the table looks as it did here, in another frame that is taken to have this plane."""
        glance = glance_at(self.table.area.overhead(frame.bgr, plane))
        in_frame = np.minimum(glance, self.glance + self.light).max(axis=2) > BEYOND_THE_FRAME
        # By degrees, since a patterned back may average out to the table's own colour.
        alike = 1 / (1 + (2 * apart(glance - self.table.light(glance), self.glance) / CHANGED) ** 2)
        return float(alike[in_frame].sum() / max(1, in_frame.sum()))

    def is_touched(self, corners: Points) -> bool:
        """An arm on a card's edge can shift where the edge seems to be."""
        return bool(self.shares(rim(corners))[COVER] > TOUCHED)

    def has_changed(self, corners: Points) -> bool:
        return bool(self.chart.changed.take(self.table.area.cells(probes(corners))).any())

    def tint(self, corners: Points) -> Image:
        colour: Image = self.light.reshape(-1, 3)[self.table.area.cells(corners.mean(axis=0))]
        return colour
