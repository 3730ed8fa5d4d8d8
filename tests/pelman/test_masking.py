from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pelman.masking import backs_only
from pelman.simulator.game import Camera, Deck, Table
from pelman.simulator.script import Light, Try
from tests.pelman.evening import film_of, usual_film
from vision.scene import Outline, Scene

MAGENTA = (255, 0, 255)  # stands for a face: no back, table or blank card has any


def table_at(film, t):
    cards = film.cards_at(t)
    outlines = (Outline(number, card.corners_px, card.side, card.clear) for number, card in enumerate(cards))
    return film.frame_at(t).bgr.copy(), Scene(tuple(outlines))


def magenta_in(bgr):
    return int((bgr == MAGENTA).all(axis=2).sum())


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"deck": Deck("medallion"), "table": Table("gingham"), "light": Light(falloff=3, warmth=1)},
        {"deck": Deck("stripes", border=False), "camera": Camera((480, 270), tilt=45, margin=0.6)},
    ],
)
def test_every_clear_back_is_pictured_as_it_is(changes):
    bgr, scene = table_at(film_of([Try("7H KS")], **changes), 0.5)
    masked = backs_only(bgr, scene)
    assert masked.pictured == set(range(6))
    for outline in scene.outlines:
        x, y = outline.corners_px.mean(axis=0).astype(int)
        assert (masked.bgr[y - 8 : y + 8, x - 8 : x + 8] == bgr[y - 8 : y + 8, x - 8 : x + 8]).all()


@cache
def dealt_table():
    return table_at(usual_film(), 0.5)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.integers(0, 480), st.integers(0, 270), st.integers(0, 90))
def test_a_face_that_the_tracker_knows_nothing_of_is_not_shown_wherever_it_is_held(x, y, degrees):
    bgr, scene = dealt_table()
    bgr = bgr.copy()
    width = np.linalg.norm(np.diff(scene.outlines[0].corners_px, axis=0), axis=1).min()
    face = cv2.boxPoints(((x, y), (width, 1.4 * width), degrees)).astype(np.int32)
    cv2.fillConvexPoly(bgr, face, (255, 255, 255))
    # Its ink lies within a margin, as on any card.
    ink = cv2.boxPoints(((x, y), (0.86 * width, 1.26 * width), degrees)).astype(np.int32)
    cv2.fillConvexPoly(bgr, ink, MAGENTA)
    assert magenta_in(backs_only(bgr, scene).bgr) == 0


def test_a_face_that_the_tracker_takes_for_a_clear_back_is_blanked():
    film = film_of([Try("7H KS", look=3)])
    t = next(t for t in film.times if all(c.side == "up" and c.resting for c in film.cards_at(t)[:2]))
    bgr, scene = table_at(film, t)
    fooled = Scene(tuple(replace(outline, lies="down", clear=True) for outline in scene.outlines))
    assert backs_only(bgr, fooled).pictured.isdisjoint({0, 1})


def test_with_no_cards_known_nothing_of_the_frame_is_kept():
    bgr, _ = table_at(usual_film(), 0.5)
    assert len(np.unique(backs_only(bgr, Scene()).bgr.reshape(-1, 3), axis=0)) == 1
