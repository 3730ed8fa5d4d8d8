"""Each hardship of a kitchen shows in the picture, and leaves the truth right."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game, Seat, Table
from pelman.simulator.script import Knock, Light, QuarterTurn, Try, Wait
from pelman.simulator.trial import watch_film
from pelman.simulator.variety import random_game
from pelman.simulator.verdict import judge
from referee.observations import TurnedUp
from tests.pelman.simulator.test_film import flattened, shows_the_ace_of_hearts

SMALL = Camera(size=(480, 270), fps=10, noise=0, drift=0)
CHEAP = replace(SMALL, shutter=0.04, barrel=0.08, sway=2, automatic=1, quality=50)
PLAIN = Game(grid("AH KS 2D 9S\n9H 2C AC KD"), [Try("9S KD")], camera=SMALL, seats=(Seat(180), Seat(0)))


def shoot(*script, **changes):
    return Film(replace(PLAIN, script=script or PLAIN.script, **changes))


def sharpness(bgr):
    return cv2.Laplacian(bgr, cv2.CV_32F).std()


@pytest.mark.parametrize(
    "hardship",
    [
        {"camera": replace(SMALL, shutter=0.04)},
        {"camera": replace(SMALL, barrel=0.05)},
        {"camera": replace(SMALL, sway=2)},
        {"camera": replace(SMALL, quality=30)},
        {"light": Light(flicker=0.2)},
        {"table": Table(hard_shadows=True)},
        {"deck": Deck(bow=0.12)},
        *({"seats": (Seat(180, sleeve=sleeve), Seat(0))} for sleeve in ("checks", "stripes", "dots")),
    ],
)
def test_a_hardship_changes_the_picture_and_not_the_play(hardship):
    plain, hard = shoot(), shoot(**hardship)
    reaching = 2.75
    assert (
        np.mean(cv2.absdiff(plain.frame_at(reaching).bgr, hard.frame_at(reaching).bgr).max(axis=2) > 15)
        > 0.005
    )
    assert plain.observations == hard.observations


def test_a_slow_shutter_smears_only_what_moves():
    plain, slow = shoot(), shoot(camera=replace(SMALL, shutter=0.04))
    assert np.array_equal(plain.frame_at(1).bgr, slow.frame_at(1).bgr)
    assert sharpness(slow.frame_at(2.75).bgr) < sharpness(plain.frame_at(2.75).bgr)


def test_automatic_exposure_and_white_balance_undo_a_change_of_light_within_a_second():
    film = shoot(Light(level=0.75, warmth=0.6), Wait(2), camera=replace(SMALL, automatic=1))
    before, at_once, later = (cv2.mean(film.frame_at(t).bgr)[:3] for t in (1.9, 2.0, 3.0))
    assert at_once[0] < 0.7 * before[0] and later == pytest.approx(before, rel=0.03)


@pytest.mark.parametrize("mishaps", [[], [Knock(), QuarterTurn()]])
def test_the_truth_follows_the_picture_through_a_bending_lens(mishaps):
    film = shoot(*mishaps, Try("AH KS"), camera=replace(SMALL, barrel=0.3, sway=3))
    face = film.truth.turns[0].cards[0]
    assert shows_the_ace_of_hearts(flattened(film, "AH", face.t + 0.1))
    ace = film.cards_at(face.t)[0]
    assert film.plane_at(face.t).to_table(ace.corners_px).mean(axis=0) == pytest.approx(ace.at, abs=0.1)


def test_a_cheap_cameras_frame_is_the_same_whichever_were_drawn_before():
    played, skipped = shoot(camera=CHEAP), shoot(camera=CHEAP)
    for frame in list(played.frames())[::-17]:
        assert np.array_equal(skipped.frame_at(frame.t).bgr, frame.bgr)


def test_a_dithering_hand_rests_on_a_card_that_it_does_not_turn():
    film = shoot(Try("AH 9H", dither="KD"))
    first = next(seen for seen in film.observations if isinstance(seen, TurnedUp))
    touched = [film.cards_at(t)[-1] for t in film.times if t < first.t]
    assert sum(not card.clear for card in touched) >= 3 and {card.side for card in touched} == {"down"}


def test_a_card_held_up_shows_larger_before_it_lies_clear():
    film = shoot(Try("AH KS", held_up=True))
    lands = film.truth.turns[0].cards[0].t
    faces = [card for t in film.times if t <= lands and (card := film.cards_at(t)[0]).side == "up"]
    areas = [cv2.contourArea(np.float32(card.corners_px)) for card in faces]
    assert sum(area > 1.1 * areas[-1] for area in areas) >= 4


def test_a_head_leans_in_and_leaves_the_trys_faces_clear():
    plain, leaning = shoot(Try("AH 9H")), shoot(Try("AH 9H", lean=True))
    t = plain.truth.turns[0].cards[1].t
    assert np.mean(cv2.absdiff(plain.frame_at(t).bgr, leaning.frame_at(t).bgr).max(axis=2) > 25) > 0.1
    assert leaning.truth.turns == plain.truth.turns


@pytest.mark.parametrize("seed", range(8))
def test_the_referee_agrees_with_the_truth_of_a_game_in_a_kitchen(seed):
    film = Film(random_game(seed, kitchen=True))
    assert film.truth.finished and judge(film.truth, watch_film(film, ideal=True)).errors == []
