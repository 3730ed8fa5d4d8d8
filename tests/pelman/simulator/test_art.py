from itertools import combinations

import cv2
import numpy as np
import pytest

from pelman.simulator.art.playing_cards import playing_card
from pelman.simulator.art.tiles import DRAWINGS, picture_tile
from pelman.simulator.game import Deck


@pytest.mark.parametrize("rank", range(2, 11))
@pytest.mark.parametrize("suit", "HD")
def test_a_number_card_has_that_many_pips(rank, suit):
    between_the_indices = playing_card(f"{rank}{suit}", Deck(), 1.4, 300).bgra[:, 70:230]
    blobs, _ = cv2.connectedComponents((between_the_indices[..., 1] < 100).astype(np.uint8))
    assert blobs - 1 == rank


@pytest.mark.parametrize("face", ["JS", "QH", "KD"])
@pytest.mark.parametrize("indices", ["two", "four", "jumbo"])
def test_a_court_card_is_the_same_head_to_foot(face, indices):
    picture = playing_card(face, Deck(indices=indices), 1.4, 320).sprite(60).bgra
    assert cv2.absdiff(picture, cv2.flip(picture, -1)).mean() < 6


def test_no_two_pictures_of_a_deck_are_the_same():
    tiles = [picture_tile(f"p{n}", Deck(), 1, 64, 0).bgra for n in range(4 * len(DRAWINGS))]
    assert min(np.mean(cv2.absdiff(a, b).max(axis=2) > 30) for a, b in combinations(tiles, 2)) > 0.03
