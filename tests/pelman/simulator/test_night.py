"""Several games are one unbroken film."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pelman.simulator.deals import grid
from pelman.simulator.game import Camera, Game, Table
from pelman.simulator.night import Night, three_games, two_games
from pelman.simulator.script import Knock, Try
from pelman.simulator.trial import watch_film
from pelman.simulator.verdict import judge
from referee.settings import Settings

TINY = Camera(size=(320, 180), fps=5, margin=1.5, noise=0, drift=0)


def test_each_game_has_its_own_truth_on_the_nights_clock():
    night = three_games()
    assert [film.truth.scores for film in night.films] == [
        {"Ann": 2, "Ben": 1},
        {"Ann": 0, "Ben": 3},
        {"Ann": 1, "Ben": 1, "Cat": 2},
    ]
    assert [film.truth.turns[0].player for film in night.films] == ["Ann", "Ben", "Cat"]
    assert np.diff(night.times) == pytest.approx(1 / night.fps)
    for film in night.films:
        assert judge(film.truth, watch_film(film, ideal=True)).errors == []


def test_nothing_jumps_between_games_though_deck_and_players_change_and_the_camera_was_knocked():
    table = Table("mat", clutter=("mug", "phone"), piles="up")
    first = Game(grid("7H KS\n7C KD"), [Knock((8, 5)), Try("7H 7C")], table=table, camera=TINY)
    second = Game(grid("p0 p2 p4\np4 p0 p2"), rules=Settings(("Ann", "Ben", "Cat")), seed=5)
    night = Night([first, second])
    before, after = (film.frame_at(night.films[1].starts).bgr for film in night.films)
    assert cv2.absdiff(before, after).max() <= 2


def test_the_pairs_are_counted_face_up_among_the_squares_and_then_shuffled_face_down():
    film = two_games(TINY).films[0]
    packing = [t for t in film.times if t > film.cues[-1][0]]
    in_the_middle = [
        [card for card in film.cards_at(t) if abs(card.at.x) < 2 and card.clear] for t in packing
    ]
    sides = [{card.side for card in cards} for cards in in_the_middle if len(cards) == 6]
    assert (sides[0], sides[-1]) == ({"up"}, {"down"})


def test_a_saved_night_has_the_truth_of_each_game_beside_it(tmp_path):
    night = two_games(replace(TINY, fps=2))
    video = cv2.VideoCapture(str(night.save(tmp_path / "night.avi")))
    assert sum(1 for _ in iter(video.grab, False)) == len(night.times)
    video.release()
    assert [game["winners"] for game in json.loads((tmp_path / "night.json").read_text())] == [
        ["Ann"],
        ["Ben"],
    ]
