"""Whether an outline holds a back, a face or nothing. A small fitted net weighs the witnesses."""

from typing import NamedTuple

import numpy as np

from vision import nets
from vision.frames.frame import Image


class Witnesses(NamedTuple):
    """Each is wrong on some deck or table. All are shares or probabilities, unless they say otherwise."""

    # The reframer.
    is_exact: float  # it found an outline of its own
    card: float
    card_log_odds: float
    in_view: float
    playing_face: float
    picture: float
    backs_as_pictures: float  # what it makes of this deck's backs, which may bear a drawing
    narrow: float  # the outline's sides, against a card's
    wide: float
    # The spotter.
    table: float
    back: float
    face: float
    cover: float
    back_core: float
    face_core: float
    table_around: float
    face_around: float
    cover_around: float
    # The deal's backs.
    unlike_back: float  # a logarithm, below 0 for a back that is cut out well
    back_coloured: float
    foreign: float  # its middle is in other colours
    # The table.
    ground: float  # it has the table's usual colour
    backs_blend_in: float
    # The reader, which is asked only about playing cards, and not about plain backs.
    playing_cards: float = 0.0
    was_read: float = 0.0
    readable: float = 0.0
    clarity: float = 0.0


class Odds(NamedTuple):
    nothing: float
    back: float
    face: float


def as_input(witnesses: Witnesses) -> Image:
    return np.array(witnesses, np.float32).reshape(1, 1, -1)


def weigh(witnesses: Witnesses) -> Odds:
    return Odds(*nets.softmax(nets.run("sides", witnesses=as_input(witnesses)).astype(float)).tolist())
