"""Pictures are known again in play, however they were cut out."""

import cv2
import numpy as np
import pytest

from pelman.simulator.art.tiles import picture_tile
from pelman.simulator.game import Deck
from vision.pictures.gallery import Gallery
from vision.pictures.matcher import Picture

SIDE = 100
OUTLINE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * SIDE + 30


def cut(face, slip=(0, 0), design=0):
    tile = picture_tile(face, Deck(design=design), 1, SIDE, 0).bgra
    mat = np.full((SIDE + 60, SIDE + 60, 3), (110, 70, 50), np.uint8)
    np.copyto(mat[30:-30, 30:-30], tile[..., :3], where=tile[..., 3:] > 127)
    return Picture.of(cv2.GaussianBlur(mat, (0, 0), 0.8), OUTLINE + slip, np.zeros(3))


@pytest.mark.parametrize("design", range(4))
@pytest.mark.parametrize("slip", [(14, 0), (-10, 10)])
def test_a_picture_cut_out_with_a_strip_of_the_mat_is_not_a_new_one(design, slip):
    gallery = Gallery(in_play=True)
    first, _ = gallery.meet(cut("p0", design=design), sure=0.9)
    _, odds = gallery.meet(cut("p0", slip, design), sure=0.9)
    assert odds[first.number] > 0.5


@pytest.mark.parametrize("design", range(4))
def test_cutting_again_does_not_make_look_alikes_one(design):
    gallery = Gallery(in_play=True)
    first, _ = gallery.meet(cut("p0", design=design), sure=0.9)
    second, _ = gallery.meet(cut("p1", (14, 0), design), sure=0.9)
    assert first.number != second.number


def test_a_picture_seen_only_in_part_leaves_no_doubt_over_one_seen_whole():
    gallery = Gallery(in_play=True)
    whole, _ = gallery.meet(cut("p0"), sure=0.9)
    gallery.meet(cut("p0"), sure=0.9999, whole=False)
    assert gallery.meet(cut("p0"), sure=0.9)[1][whole.number] > 0.97
