"""Patterned tables, mats, close-ups and faint tiles, all in art that the nets never trained on."""

from collections import Counter

import cv2
import numpy as np
import pytest

from benchmarks import photos
from benchmarks.cloths import CLOTHS
from pelman.simulator.art.playing_cards import playing_card
from pelman.simulator.art.tiles import picture_tile
from pelman.simulator.game import Deck
from vision.photos.stills import read_photos


def tally(made):
    taken, pictures = made
    results = read_photos([photo.bgr for photo in taken], "pictures" if pictures else "standard")
    return sum(map(photos.scored, taken, results), Counter())


def laid_out(table, sprites, columns, first, step):
    for number, sprite in enumerate(sprites):
        # No hand deals in perfect step.
        x = first[0] + number % columns * step[0] + number * 7 % 5
        y = first[1] + number // columns * step[1] + number * 3 % 4
        part = table[y : y + sprite.shape[0], x : x + sprite.shape[1]]
        part[:] = (part * (1 - sprite[..., 3:] / 255) + sprite[..., :3]).clip(0, 255)
    return table


@pytest.mark.parametrize("cloth", ["lozenges", "quilt", "board", "places", "nursery"])
def test_a_pattern_is_no_card_and_hides_none(cloth):
    seed = 2 * list(CLOTHS).index(cloth)
    empty, dealt = tally(photos.patterns(seed)), tally(photos.patterns(seed + 1))
    assert (empty["phantoms"], dealt["phantoms"]) == (0, 0)
    assert dealt["right_side"] == dealt["cards"] > 0


def test_a_mat_is_not_taken_for_one_great_card():
    table, names = np.full((480, 640, 3), 230, np.uint8), ["AS", "7H", "QC", "4D", "9S", "2H"]
    table[40:450, 50:600] = (40, 60, 20)
    faces = [playing_card(name, Deck(), 1.4, 140).sprite(70).bgra for name in names]
    cards = next(read_photos([laid_out(table, faces, 3, (170, 120), (110, 130))], "standard"))
    assert [f"{card.rank}{card.suit}" for card in cards] == names


@pytest.mark.parametrize("seed", range(4))
def test_a_card_that_fills_the_picture_is_named(seed):
    found = tally(photos.close(seed))
    assert (found["named"], found["phantoms"]) == (1, 0)


def test_a_grid_seen_aslant_has_its_rows_and_columns():
    assert tally(photos.aslant(0))["right_place"] == 25


def test_faint_drawings_on_wood_are_faces_and_the_bare_wood_is_not():
    found = tally(photos.tiles(3))
    assert (found["right_side"], found["matched"], found["phantoms"]) == (48, 2, 0)


def test_a_tile_whose_margin_is_as_white_as_the_table_is_found_whole():
    sprites = [picture_tile(f"p{n}", Deck(), 1, 160, n).sprite(80).bgra for n in range(9)]
    for sprite in sprites:
        cv2.rectangle(sprite, (0, 0), (79, 79), (60, 60, 60, 255), 4)
    inner = cv2.resize(sprites[4], (58, 58), interpolation=cv2.INTER_AREA)
    sprites[4] = cv2.copyMakeBorder(inner, 11, 11, 11, 11, cv2.BORDER_CONSTANT, value=(0, 0, 0, 0))
    table = laid_out(np.full((420, 480, 3), 240, np.uint8), sprites, 3, (90, 60), (100, 100))
    cards = next(read_photos([table], "pictures"))
    assert [round(np.ptp(card.corners_px[:, 0]) / 10) for card in cards] == [8] * 9


@pytest.mark.parametrize(
    "seed", [pytest.param(131, id="in step with a board"), pytest.param(203, id="wood on a damask")]
)
def test_plain_tiles_are_not_taken_for_the_table(seed):
    assert tally(photos.patterns(seed))["found"] == 12


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(215, id="backs that only their paint gives away"),
        pytest.param(255, id="an outline that runs on to a printed line"),
        pytest.param(315, id="printed places with a crest"),
    ],
)
def test_every_card_on_a_printed_mat_is_found_and_no_place_is(seed):
    found = tally(photos.patterns(seed))
    assert (found["found"], found["phantoms"]) == (found["cards"], 0)


def test_the_many_small_houses_of_an_oilcloth_do_not_outvote_sure_tiles():
    found = tally(photos.patterns(357))
    assert found["found"] >= 14 and not found["phantoms"]


def test_tiles_on_a_table_of_their_own_wood_are_no_printed_outlines():
    assert tally(photos.tiles(26))["found"] >= 47


def test_a_drawing_that_differs_from_the_wood_only_in_hue_is_a_face():
    assert tally(photos.tiles(16))["right_side"] == 48


@pytest.mark.parametrize("seed", [596, 756, 896, 1656])
def test_a_house_that_recurs_all_over_an_oilcloth_is_no_picture_card(seed):
    assert tally(photos.patterns(seed))["phantoms"] == 0


def test_grey_tiles_on_a_cloth_that_is_grey_only_on_the_whole_are_no_printed_outlines():
    assert tally(photos.patterns(1037))["found"] == 15


def test_backs_with_no_border_on_a_patchwork_are_known_by_their_design():
    found = tally(photos.patterns(1169))
    assert (found["found"] >= 11, found["phantoms"]) == (True, 0)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1473, id="backs with a printed frame and no border"),
        pytest.param(1347, id="backs as bold as a picture"),
        pytest.param(1469, id="a tile whose picture might be a back"),
        pytest.param(1345, id="a sure tile whose corners look like a board's"),
        pytest.param(1457, id="a face whose outline runs on to the cloth"),
        pytest.param(1537, id="a face that can be read in an outline half again its size"),
    ],
)
def test_every_card_on_a_cloth_is_found_whole(seed):
    found = tally(photos.patterns(seed))
    assert (found["found"], found["phantoms"]) == (found["cards"], 0)


def test_sure_backs_vouch_for_one_that_the_cloths_blanks_resemble():
    assert tally(photos.patterns(825))["found"] == 15
