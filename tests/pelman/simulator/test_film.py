import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pelman.simulator.deals import grid
from pelman.simulator.demo import demo_film, short_film
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game
from pelman.simulator.script import Cover, DealOut, Knock, Light, Outage, QuarterTurn, Try, Wait
from referee.observations import Gone, TurnedUp, ViewBack, ViewLost

SMALL = Camera(size=(480, 270), fps=10, noise=0, drift=0)


def shoot(*script, **camera):
    return Film(Game(grid("AH KS 2D\n2C AC KD"), script, camera=replace(SMALL, **camera)))


def card(film, name, t):
    return next(card for card in film.cards_at(t) if card.name == name)


def flattened(film, name, t):
    """What the frame shows where the truth says that a card is."""
    upright = np.float32([(0, 0), (50, 0), (50, 70), (0, 70)])
    warp = cv2.getPerspectiveTransform(np.float32(card(film, name, t).corners_px), upright)
    return cv2.warpPerspective(film.frame_at(t).bgr, warp, (50, 70)).astype(int)


def shows_the_ace_of_hearts(picture):
    blue, _, red = picture[35, 25]
    return red > 150 and blue < 80 and picture[12:22, 18:32].min() > 170


@pytest.mark.parametrize(
    ("mishaps", "view"),
    [([], {}), ([], {"tilt": 50, "roll": 8}), ([], {"mirrored": True}), ([Knock(), QuarterTurn()], {})],
)
def test_the_true_corners_are_where_the_picture_shows_the_card(mishaps, view):
    film = shoot(*mishaps, Try("AH KS"), **view)
    assert shows_the_ace_of_hearts(flattened(film, "AH", film.truth.turns[0].cards[0].t + 0.1))
    assert not shows_the_ace_of_hearts(flattened(film, "AH", film.seconds))


def test_a_frame_is_the_same_whichever_were_drawn_before():
    played, skipped = short_film(), short_film()
    frames = list(played.frames())
    for frame in frames[::-37]:
        assert np.array_equal(skipped.frame_at(frame.t).bgr, frame.bgr)


@pytest.mark.parametrize("cover", ["hand", "mug", "cat", "head"])
def test_what_covers_a_card_hides_it_in_the_picture_and_in_the_truth(cover):
    film = shoot(Cover("KS", by=cover))
    change = abs(flattened(film, "KS", film.seconds) - flattened(film, "KS", 0)).max(axis=2)
    assert np.mean(change > 25) > 0.6
    assert card(film, "KS", 0).clear and not card(film, "KS", film.seconds).clear


def test_cards_dealt_on_camera_arrive_one_by_one():
    film = shoot(DealOut())
    assert {len(film.cards_at(t)) for t in film.times} == set(range(7))
    assert all(card.clear for card in film.cards_at(film.truth.dealt_at))


def test_doubling_the_light_doubles_the_picture():
    film = shoot(Light(level=0.4), Wait(1), Light(level=0.8))
    assert film.frame_at(3.5).bgr.mean() / film.frame_at(2.5).bgr.mean() == pytest.approx(2, abs=0.05)


def test_a_covered_lens_shows_nothing_and_dropped_frames_are_missing():
    film = shoot(Outage("covered", 1), Outage("dropped", 1, after=1))
    assert film.frame_at(2.5).bgr.max() < 40
    assert max(np.diff(film.times)) == pytest.approx(1.1)


def test_a_cut_try_is_in_the_truth_but_only_its_outcome_is_observed():
    film = shoot(Try("AH AC", cut=True))
    assert [face.clear_frames for face in film.truth.turns[0].cards] == [0, 0]
    assert [type(seen) for seen in film.observations[2:]] == [ViewLost, ViewBack, Gone, Gone]


def test_a_time_lapse_has_one_frame_of_each_try_with_both_faces_clear():
    film = shoot(Try("AH KS"), Try("2D 2C"), time_lapse=True)
    assert [face.clear_frames for turn in film.truth.turns for face in turn.cards] == [1] * 4


def test_observed_spots_are_where_the_plane_puts_them():
    film = shoot(Try("AH KS"), tilt=30)
    seen = next(each for each in film.observations if isinstance(each, TurnedUp))
    outline = film.plane_at(seen.t).to_table(card(film, "AH", seen.t).corners_px)
    assert outline.mean(axis=0) == pytest.approx(seen.at)


@pytest.mark.parametrize("name", ["game.mp4", "game.avi"])
def test_a_saved_film_plays_for_its_whole_length_and_has_its_truth_beside_it(tmp_path, name):
    film = shoot(Try("AH AC"), QuarterTurn(), Outage("dropped", 1))
    video = cv2.VideoCapture(str(film.save(tmp_path / name)))
    frames = sum(1 for _ in iter(video.grab, False))
    video.release()
    assert frames == pytest.approx(film.seconds * film.fps, abs=1)
    truth = json.loads((tmp_path / "game.json").read_text())
    assert (truth["arguments"], truth["scores"]) == (["--players", "Ann,Ben"], {"Ann": 1, "Ben": 0})
    assert set(truth["turns"][0]["cards"][0]) == {"card", "at", "t", "clear_frames"}


def test_saving_says_what_is_wrong_with_the_path(tmp_path):
    with pytest.raises(ValueError, match="mp4 or"):
        shoot().save(tmp_path / "game.gif")
    with pytest.raises(OSError, match="Cannot write"):
        shoot().save(tmp_path / "absent" / "game.avi")


def test_an_empty_table_can_be_filmed():
    film = Film(Game(grid(""), camera=SMALL))
    assert (film.frame_at(1).bgr.shape, film.observations, film.truth.finished) == ((270, 480, 3), [], False)


def test_the_ready_made_games_are_as_long_as_promised():
    assert 100 < demo_film().seconds < 130
    assert short_film().seconds < 30
