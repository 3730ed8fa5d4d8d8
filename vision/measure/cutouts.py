"""A sighting with the pixels that it was made from, so that a later look can know it again."""

from dataclasses import dataclass, field
from functools import cached_property

from referee.observations import Reading
from vision.evidence import Sighting
from vision.frames.frame import Image
from vision.measure.overhead import CHANGED, apart
from vision.nets.reader import Face
from vision.pictures.gallery import Sight


@dataclass(eq=False)
class Showing:
    """What has been read of one face, for as long as it has lain in one spot."""

    since: float
    reading: Reading = field(default_factory=Reading)
    reads: int = 0
    best_view: float = 0.0
    faces: list[Face] = field(default_factory=list)
    sight: Sight | None = None


@dataclass(eq=False)
class Cutout:
    sighting: Sighting
    cells: Image  # of the glance, flattened
    marks: Image  # of the spotter's maps
    patch: Image  # what the cells held
    spotted_face: float  # the share of the marks that said so
    cut_at: float
    seen_at: float
    looks: int = 1  # in a row, in about this spot
    showing: Showing | None = None

    @cached_property
    def detail(self) -> int:
        """How many of its cells stand out from the rest."""
        return int((apart(self.patch, self.patch.mean(axis=0)) > CHANGED).sum())
