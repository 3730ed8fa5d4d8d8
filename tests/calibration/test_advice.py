import json
import re
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.advice import CameraFigures, advise
from calibration.plane import Plane
from pelman.simulator.deals import grid, in_rows, scattered
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Deck, Game, Table
from pelman.simulator.script import Light
from referee.settings import Settings
from vision.frames.video import Video

FILMS = sorted((Path(__file__).parents[3] / "shared" / "films").glob("*.mp4"))
FACES = [rank + suit for rank in [*"A23456789JQK", "10"] for suit in "SHDC"]
EIGHTEEN = grid(in_rows(FACES[:18], 6))


def camera(**settings):
    return Camera(**{"size": (960, 540), **settings})


def look(deal=EIGHTEEN, **game):
    """The picture, the corners of the cards that lie wholly in it, and the plane."""
    film = Film(Game(deal, **{"camera": camera(), **game}))
    bgr = film.frame_at(1).bgr
    quads = [card.corners_px for card in film.cards_at(1)]
    return (
        bgr,
        [quad for quad in quads if (quad > 0).all() and (quad < bgr.shape[1::-1]).all()],
        film.plane_at(1),
    )


def kinds(*arguments):
    return [advice.kind for advice in advise(*arguments)]


@pytest.fixture(scope="module")
def good():
    return look()


GOOD = {
    "white on white": {"table": Table("white")},
    "plain backs on white": {"table": Table("white"), "deck": Deck("grey", border=False)},
    "bare wood on pine": {"table": Table("pine"), "deck": Deck("wood", border=False)},
    "dark on dark": {"table": Table("dark"), "deck": Deck("stars", (90, 40, 30), border=False)},
    "scattered on gingham": {"table": Table("gingham", ("mug", "notepad")), "deal": scattered("AS AH 2S 2H")},
    "a printed mat, close": {"table": Table("mat"), "camera": camera(margin=0.35)},
    "a bright lamp at one end": {"table": Table("white"), "deck": Deck("grey"), "light": Light(1.3, 0, 3)},
    "dim, soft and noisy": {"light": Light(0.45, 0.8), "camera": camera(noise=5, blur=1.2)},
    "faces up in bright light": {"rules": Settings(("Ann",), study=8), "light": Light(1.3)},
    "45 degrees": {"camera": camera(tilt=45)},
}


@pytest.mark.parametrize("set_up", GOOD)
def test_a_good_set_up_gets_no_advice(set_up):
    assert kinds(*look(**GOOD[set_up])) == []


@pytest.mark.skipif(not FILMS, reason="needs the simulated films in ../shared")
def test_the_shared_films_get_no_advice():
    checked = 0
    for path in FILMS:
        truth = json.loads(path.with_suffix(".json").read_text())
        if truth["dealt_at"] == 0:
            # Their truth has no corners, so the cards are taken as upright and of one size.
            width = truth["card_width_px"]
            places = np.array([card["at"] for turn in truth["turns"][:4] for card in turn["cards"]])
            quads = places[:, None] + np.array([(-0.5, -0.6), (0.5, -0.6), (0.5, 0.6), (-0.5, 0.6)]) * width
            with Video(path) as video:
                assert kinds(video.read().bgr, quads, Plane(np.diag([width, width, 1.0]), 1.4)) == [], (
                    path.name
                )
            checked += 1
    assert checked


BAD = {
    "no_cards": ({"deal": grid("")}, "Deal them face down"),
    "too_small": ({"camera": camera(card_px=45)}, "Move the camera closer"),
    "too_steep": ({"camera": camera(tilt=60)}, "Raise the camera"),
    "cut_off": ({"camera": camera(card_px=135)}, "Raise the camera"),
    "too_dark": ({"light": Light(0.15)}, "Switch on a lamp"),
    "glare": ({"light": Light(glare=1)}, "Move the lamp"),
    "out_of_focus": ({"camera": camera(blur=4)}, "focus on the cards"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_set_up_gets_its_own_advice_and_no_other(kind):
    set_up, remedy = BAD[kind]
    (advice,) = advise(*look(**set_up))
    assert advice.kind == kind
    assert remedy in advice.remedy


def test_dealing_as_many_pairs_as_advised_makes_the_cards_large_enough():
    (advice,) = advise(*look(grid(in_rows(FACES, 11)), camera=camera(size=(640, 360), margin=0.5)))
    pairs = int(re.match(r"Deal (\d+) pairs", advice.remedy)[1])
    assert 5 <= pairs < 26
    fewer = grid(in_rows(FACES[: 2 * pairs], -(-2 * pairs // 3)))
    assert kinds(*look(fewer, camera=camera(size=(640, 360), margin=0.3))) == []


def test_a_card_that_touches_the_edge_is_as_good_as_cut_off(good):
    bgr, quads, plane = good
    assert kinds(bgr[:, : int(np.max(quads, axis=(0, 1))[0]) + 2], quads, plane) == ["cut_off"]


@pytest.mark.parametrize("surface", ["felt", "white"])
def test_glare_is_noticed_when_the_cards_under_it_were_not_found(surface):
    bgr, quads, plane = look(table=Table(surface), light=Light(glare=1))
    found = [quad for quad in quads if np.linalg.norm(quad.mean(axis=0) - (408, 230)) > 90]
    assert len(found) < len(quads)
    assert kinds(bgr, found, plane) == ["glare"]


def test_plain_backs_show_a_blur_at_their_edges():
    bgr, quads, plane = look(**GOOD["plain backs on white"])
    assert kinds(cv2.GaussianBlur(bgr, (0, 0), 3), quads, plane) == ["out_of_focus"]


def test_darkness_comes_before_the_cards_that_it_hides():
    assert kinds(np.zeros((48, 64, 3), np.uint8), [], None) == ["too_dark", "no_cards"]


def test_cards_knocked_out_of_view_are_cut_off(good):
    bgr, quads, plane = good
    assert "cut_off" in kinds(bgr, [quad - 2000 for quad in quads], plane)


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        (CameraFigures(5, (1920, 1080), 30), ["few_pixels", "few_frames"]),
        (CameraFigures(2), ["few_frames"]),
        (CameraFigures(15, (960, 540), 30), []),
        (CameraFigures(5, (540, 960), 5), []),
        (CameraFigures(None, None, 30), []),
    ],
)
def test_a_camera_is_held_to_its_promise(good, figures, expected):
    assert kinds(*good, figures) == expected


def test_a_broken_promise_quotes_both_figures(good):
    pixels, frames = advise(*good, CameraFigures(5.02, (1920, 1080), 30))
    assert pixels.problem == "The camera promised 1920 by 1080 pixels but gives 960 by 540."
    assert frames.problem == "The camera gives only 5 frames a second of the 30 that it promised."
