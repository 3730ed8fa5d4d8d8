"""What one look at the playing area showed, and what that says of any spot on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.plane import Plane, Points, project
from vision.crops import square_to
from vision.frames.frame import Frame, Image
from vision.measure.chart import Chart
from vision.measure.overhead import BEYOND_THE_FRAME, CHANGED, MARK_PX, Tabletop, apart, glance_at, probes
from vision.spotter import BACK, COVER, FACE, TABLE
from vision.tracking.cards import Sighting


@dataclass(frozen=True)
class Spot:
    """Shares of a card-sized spot on the table."""

    bare: float
    covered: float
    back: float  # of no card that was sighted
    face: float
    under_backs: float  # that were sighted
    under_faces: float


_UNDER = {"down": 4, "up": 5}
_AROUND = np.array([(x, y) for x in np.linspace(-0.06, 1.06, 11) for y in np.linspace(-0.06, 1.06, 11)])
_AROUND = _AROUND[np.abs(_AROUND - 0.5).max(axis=1) > 0.5]


@dataclass(frozen=True, eq=False)
class Look:
    frame: Frame
    plane: Plane
    sightings: list[Sighting]
    glimpses: list[Sighting]  # earlier sightings, of which all that an arm leaves in view is as it was
    table: Tabletop
    glance: Image  # in the light of the deal
    light: Image
    chart: Chart  # it goes on changing with later looks

    @cached_property
    def _accounted(self) -> Image:
        """What lies uppermost, with the cards that were sighted marked apart."""
        marks = self.chart.uppermost.copy()
        for side, mark in _UNDER.items():
            outlines = [seen.corners for seen in self.sightings + self.glimpses if seen.side == side]
            marks[self.table.area.mask(outlines, 1.08, MARK_PX) & (marks != COVER) & (marks != TABLE)] = mark
        return marks

    def shares(self, corners: Points) -> Image:
        """How much of a spot is table, back, face and cover."""
        marks = self.chart.uppermost[self.table.area.cells(probes(corners), MARK_PX)]
        shares: Image = np.bincount(marks, minlength=4) / len(marks)
        return shares

    def spot(self, corners: Points) -> Spot:
        spots = probes(corners)
        marks = self._accounted[self.table.area.cells(spots, MARK_PX)]
        if (marks == TABLE).mean() > 0.15:  # the spotter can take a striped sleeve for a cloth
            colours = self.glance[self.table.area.cells(spots)][marks == TABLE]
            if self.table.coloured_like(colours, corners.mean(axis=0)).mean() < 0.3:
                marks[marks == TABLE] = COVER
        shares = np.bincount(marks, minlength=6) / len(marks)
        return Spot(*shares[[TABLE, COVER, BACK, FACE, *_UNDER.values()]].tolist())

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
        """An arm on a card's edge can shift where the edge seems to be. It always comes from outside."""
        around = self.table.area.cells(project(square_to(corners), _AROUND), MARK_PX)
        return bool((self.chart.uppermost[around] == COVER).sum() > 1)

    def quiet_for(self, corners: Points) -> float:
        return self.frame.t - float(self.chart.changed_at[self.table.area.cells(probes(corners))].max())

    def arrival(self, corners: Points) -> tuple[float, float]:
        """A back came to lie here after the first of these times, and by the second."""
        cells = self.table.area.cells(probes(corners))
        most = len(cells[0]) * 2 // 3
        after, by = (np.sort(times[cells])[most] for times in (self.chart.bare_at, self.chart.back_since))
        return float(after), float(by)

    def tint(self, corners: Points) -> Image:
        colour: Image = self.light[self.table.area.cells(corners.mean(axis=0))]
        return colour
