"""Rough outlines that are worth a closer look."""

import math
from collections.abc import Iterator
from itertools import compress

import numpy as np

from calibration.fitting import sides
from calibration.plane import Points, project
from vision.area import MARK_PX
from vision.evidence import COVER, FACE, TABLE, Sighting, probes
from vision.frames.frame import Image
from vision.measure.look import Look
from vision.nets.crops import UNIT_SQUARE, square_to
from vision.nets.locator import CARD_PX, CORE_SHARE, rough_outlines

_HALF_A_CORE = (CORE_SHARE * CARD_PX / MARK_PX) ** 2 / 2  # marks, of a square card


def leads(look: Look, known: list[Sighting], expected: list[Points]) -> Iterator[Points]:
    area, height = look.table.area, look.plane.card_height
    # Cores that are accounted for are wiped out, so that the work does not grow with the deal.
    unknown = ~area.mask([seen.corners for seen in known], 0.9, MARK_PX)
    backs, faces = look.chart.cores * unknown
    # A face on a back stands out only among faces, and a card that the spotter is torn over only in the sum.
    for marked, least in ((faces, 0.7), (backs + faces, 0.45)):
        for corners in map(area.to_table, rough_outlines(marked, 0.5, _HALF_A_CORE * least * height)):
            if sides(corners).prod() > least * height:
                yield from (*_ends(corners, height), corners)
    outlines = np.array(expected).reshape(-1, 4, 2)
    centres = np.array([complex(*seen.at) for seen in known])
    is_missing = (np.abs((outlines.mean(axis=1) @ (1, 1j))[:, None] - centres) > 0.25).all(axis=1)
    missing = outlines[is_missing]
    marks = look.chart.uppermost.take(area.cells(probes(missing).reshape(-1, 2), MARK_PX))
    marks = marks.reshape(len(missing), 81)
    yield from compress(
        missing, ((marks == TABLE).mean(axis=1) < 0.8) & ((marks == COVER).mean(axis=1) < 0.55)
    )
    if len(missing):
        yield from _pale_faces(look, unknown, missing)


def _pale_faces(look: Look, unknown: Image, missing: Points) -> Iterator[Points]:
    """Of a white face on a white table, the spotter may mark only the drawing."""
    for blot in rough_outlines((look.chart.uppermost == FACE) & unknown, 0.5):
        shifts = look.table.area.to_table(blot.mean(axis=0)) - missing.mean(axis=1)
        nearest = np.hypot(*shifts.T).argmin()
        guess = missing[nearest] + shifts[nearest]
        if math.hypot(*shifts[nearest]) < 1.5 and look.shares(probes(guess))[[TABLE, FACE]].min() > 0.25:
            yield guess


def _ends(corners: Points, card_height: float) -> list[Points]:
    """Where the cores of two cards have run together, a card at each end of the outline."""
    across, down = corners[1] - corners[0], corners[3] - corners[0]
    lengths = np.linalg.norm([across, down], axis=1)
    if not 1.3 < lengths.prod() / card_height < 2.8:
        return []
    shapes = np.array([(1, card_height), (card_height, 1)])
    parts = []
    for shares in np.unique(shapes / lengths, axis=0):
        if 0.78 < shares.max() < 1.2:
            size = np.minimum(shares, 1)
            for start in (np.zeros(2), 1 - size):
                parts.append(project(square_to(corners), start + UNIT_SQUARE * size))
    return parts
