"""What the replay's routes choose to show, and to whom."""

import gc
import weakref

import cv2
import numpy as np
import pytest

from pelman.jpeg import from_jpeg
from pelman.simulator.game import Camera
from pelman.simulator.script import Peek, Try, Wait
from referee.rulings import End, SeeFootage, Undo
from tests.pelman.evening import Evening, film_of
from web.commands import DeletePictures, NewGame
from web.footage import Wanted

KING, PEEKED, SEVEN = 1, 5, 0
FILM = film_of(
    [Wait(3), Try("7H KS"), Try("7H 7C"), Wait(1), Peek("KD"), Wait(2), Try("2D KS"), Wait(2)],
    camera=Camera((480, 300), fps=5, margin=1.0),
)


def after_the_peek(folder=None):
    evening = Evening(folder, FILM, pixels=True).start()
    return evening.play_until(lambda view: evening.reel.t > FILM.cues[6][0] - 0.3)


@pytest.fixture(scope="module")
def looked_at():
    """For tests that rule on nothing."""
    return after_the_peek()


@pytest.fixture
def evening():
    return after_the_peek()


def clip(evening, **wanted):
    return evening.page.get("/footage", query_string=wanted).json


def frames_of(evening, **wanted):
    return evening.host.footage.clip(Wanted(**wanted)).frames


def shows_face(evening, turn, card):
    """Whether the frame served while that card lay face up in that turn has the ink that was filmed."""
    frames = {kept.number: kept for kept in evening.table.sitting.reel.frames}
    turn = evening.view.turns[turn]
    ours = [frames[each.number] for each in frames_of(evening, turn=turn.id)]
    lying = [k for k in ours if k.cards[card]["lies"] == "up" and k.cards[card]["clear"] and k.t > turn.t]
    kept = max(lying[:-1], key=lambda kept: kept.still)
    served = from_jpeg(evening.page.get(f"/footage/{kept.number}.jpg").data)
    middle = kept.cards[card]["corners_px"].mean(axis=0).tolist()
    return bool(cv2.getRectSubPix(served, (30, 40), middle).min() < 150)


def test_a_won_pair_shows_in_the_turn_that_won_it_and_no_other_face_does(looked_at):
    assert shows_face(looked_at, 1, SEVEN)
    assert not shows_face(looked_at, 0, SEVEN)
    assert not shows_face(looked_at, 0, KING)


def test_a_pair_that_is_undone_is_secret_again(evening):
    first, won = clip(evening, turn=evening.view.turns[1].id), evening.view.turns[1].t
    kept = next(k for k in evening.table.sitting.reel.frames if k.t > won and k.still)
    before = evening.page.get(f"/footage/{kept.number}.jpg").data
    evening.host.rule(Undo(0))
    after = evening.page.get(f"/footage/{kept.number}.jpg").data
    middle = kept.cards[SEVEN]["corners_px"].mean(axis=0).tolist()
    inks = [cv2.getRectSubPix(from_jpeg(each), (30, 40), middle).min() < 150 for each in (before, after)]
    assert inks == [True, False]
    assert evening.page.get("/footage/secrecy").json["secrecy"] != first["secrecy"]


def test_faces_show_in_the_span_that_the_table_chose_until_the_next_card_and_after_the_game(evening):
    evening.host.rule(SeeFootage(0, 0, 1))
    assert not shows_face(evening, 0, KING)
    evening.host.rule(SeeFootage(0, 0, evening.view.turns[1].t))
    assert shows_face(evening, 0, KING)
    evening.play_until(lambda view: view.faces)
    assert not shows_face(evening, 0, KING)
    evening.host.rule(End(0))
    assert shows_face(evening, 0, KING)
    assert "blanked" not in clip(evening)["html"]


@pytest.mark.parametrize("wanted", [{"card": PEEKED}, {}])
def test_a_peek_is_what_its_place_shows_and_what_happened_last(looked_at, wanted):
    (peek,) = FILM.handlings
    times = [frame.t for frame in frames_of(looked_at, **wanted)]
    assert times[0] < peek.start < peek.end < times[-1] + 0.3
    assert sum(peek.start < t < peek.end for t in times) >= 3


def test_earlier_and_later_step_through_the_times_that_a_card_was_handled(looked_at):
    footage = looked_at.host.footage
    last = footage.clip(Wanted(card=SEVEN))
    first = footage.clip(last.earlier)
    assert [each.since for each in (first, last)] == pytest.approx(
        [t.t for t in looked_at.view.turns], abs=1.2
    )
    assert (first.earlier, last.later, footage.clip(first.later).frames) == (None, None, last.frames)
    assert footage.clip(first.again) == first


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("?t=nan", 400),
        ("?card=seven", 400),
        ("?card=99", 400),
        ("?turn=99999", 400),
        ("?flag=<b>", 400),
        ("?game=1", 400),
        ("/99999999999999999999.jpg", 404),
        ("?t=-1e300&until=1e300", 200),
        ("?t=1e300", 200),
        ("?t=9&until=2", 200),
    ],
)
def test_an_odd_request_is_answered_or_refused_with_a_reason(looked_at, path, status):
    answer = looked_at.page.get("/footage" + path)
    assert (answer.status_code, "error" in answer.json) == (status, status != 200)


def test_footage_is_never_saved_and_goes_with_its_game(tmp_path):
    with after_the_peek(tmp_path) as evening:
        assert shows_face(evening, 1, SEVEN)
        jpegs = [kept.jpeg for kept in evening.table.sitting.reel.frames]
        held = [weakref.ref(kept) for kept in evening.table.sitting.reel.frames]
        evening.host.do(NewGame())
        gc.collect()
        assert not np.any([kept() is not None for kept in held])
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not any(jpeg[900:960] in stored for jpeg in jpegs)


def test_deleting_the_pictures_deletes_the_footage_and_the_replay_says_so(evening):
    evening.host.do(DeletePictures())
    answer = clip(evening, turn=evening.view.turns[0].id)
    assert (answer["frames"], "no footage" in answer["html"]) == ([], True)
