"""Blanked footage gives no face away, whatever the tracker believed, and still shows hands and backs."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.footage import filmed, given_away, projector_of
from calibration.plane import project
from pelman.footage.reel import Reel
from pelman.footage.secrets import Censor, Secrets
from pelman.jpeg import from_jpeg
from pelman.simulator.game import Camera, Deck, Table
from pelman.simulator.script import Knock, Light, Peek, Try, Wait
from referee.game import Game
from tests.pelman.evening import film_of
from vision.scene import Outline, Scene

CAMERA = Camera((560, 360), fps=8, margin=1.2)
TABLES = {
    "courts on white": ("KH QS 9D\n9S KC QD", Table("white"), Deck(), replace(CAMERA, tilt=35)),
    "pictures on gingham": ("p1 p2 p4\np4 p1 p2", Table("gingham"), Deck("stars"), CAMERA),
}


@cache
def showing(name):
    deal, table, deck, camera = TABLES[name]
    a, b, c, *_ = deal.split()
    script = [Wait(1), Try(f"{a} {b}", style="in_hand"), Peek(c, 80), Try(f"{b} {c}", style="rolled")]
    return film_of(script, deal, table=table, deck=deck, camera=camera)


def believed(film, lies=lambda card: card.side, clear=lambda card: card.clear, since=0.0):
    """A reel whose tracker holds these beliefs."""
    reel = Reel()
    for t in (t for t in film.times if t >= since):
        cards = enumerate(film.cards_at(t))
        outlines = tuple(Outline(n, card.corners_px, lies(card), clear(card)) for n, card in cards)
        reel.keep(film.frame_at(t), Scene(outlines, film.plane_at(t), film.opening_plane))
    return reel


@pytest.mark.parametrize("name", TABLES)
def test_no_face_is_known_once_blanked_whether_it_lies_is_held_up_or_moves(name):
    tally = given_away(showing(name), *filmed(showing(name)))
    assert min(tally["frames"], tally["known before, lying"], tally["known before, held or moving"]) > 10
    assert tally["known after"] == 0


@pytest.mark.parametrize("name", TABLES)
def test_nor_is_one_that_the_tracker_takes_for_a_back_lying_clear(name):
    film = showing(name)
    tally = given_away(film, Game(film.settings), believed(film, lambda card: "down", lambda card: True))
    assert (tally["known before, lying"] > 10, tally["known after"]) == (True, 0)


def test_nor_when_the_table_was_never_seen_with_every_card_down():
    film = film_of([Try("7H KS", look=4)], camera=CAMERA)
    reel = believed(film, since=film.truth.turns[0].cards[0].t)
    frames = [kept for kept in reel.frames if (kept.cards["lies"] == "up").any()]
    for index, kept in enumerate(frames):
        blanked = from_jpeg(Censor().jpeg(frames, index, Secrets()))
        for corners in kept.cards["corners_px"][kept.cards["lies"] == "up"]:
            assert (
                cv2.getRectSubPix(blanked, (15, 15), corners.mean(axis=0).tolist()).std(axis=(0, 1)).max()
                < 25
            )
    assert len(frames) > 10


def test_hands_and_backs_still_show_after_a_knock_and_under_a_lamp():
    script = [Wait(1), Knock((15, 10), 2), Light(0.7, warmth=0.6), Wait(1), Try("7H KS")]
    film = film_of(script, camera=CAMERA)
    reel, arms = believed(film), []
    projector = projector_of(Game(film.settings), reel)
    empty = next(
        from_jpeg(kept.jpeg) for kept in reel.frames if kept.still and kept.crop is reel.frames[-1].crop
    )
    for kept in reel.frames[-30::3]:
        raw, blanked = from_jpeg(kept.jpeg), from_jpeg(projector.jpeg(None, kept.number))
        alike = cv2.absdiff(cv2.blur(raw, (5, 5)), cv2.blur(blanked, (5, 5))).max(axis=2) < 30
        arm = cv2.absdiff(raw, empty).max(axis=2) > 60
        for card in film.cards_at(kept.t):
            corners = project(kept.crop.to_kept, card.corners_px).astype(np.int32)
            on_card = cv2.fillConvexPoly(np.zeros(arm.shape, np.uint8), corners, 1).view(bool)
            arm &= ~on_card
            if card.clear and card.side == "down":
                assert alike[on_card].mean() > 0.7
        arms += list(alike[arm])
    assert (len(arms) > 20_000, np.mean(arms) > 0.8) == (True, True)
