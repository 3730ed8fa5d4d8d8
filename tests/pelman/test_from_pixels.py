"""The commands whole, with the real tracker and its nets, on simulated pictures."""

import json
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pelman import recording
from pelman.refereeing import real_tracker
from pelman.simulator.demo import short_film
from pelman.simulator.film import Film
from pelman.simulator.script import PutRight, Try, Wait
from pelman.simulator.verdict import judge
from tests.mjpeg import MjpegServer, film_pictures
from tests.pelman.evening import FINAL_SCORES, Evening, json_lines, wait_for
from tests.pelman.process import serving
from web.commands import ResumeGame

FILM = short_film()
sends_signals = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return FILM.save(tmp_path_factory.mktemp("films") / "game night é.mp4")


@pytest.fixture(scope="module")
def two_faces():
    """A moment at which the sevens lie face up, in the first column's top and the second's bottom."""
    return FILM.frame_at(FILM.truth.turns[0].cards[1].t + 0.3).bgr


def real_evening(folder=None, film=FILM, **options):
    tracker = lambda reel, hints, memory: real_tracker(hints, memory)  # noqa: E731
    return Evening(folder, film, pixels=True, tracker=tracker, **options)


def test_watch_referees_a_video_file(pelman, video):
    outcome = pelman("watch", video, "--players", "Ann,Ben", "--json")
    lines = json_lines(outcome.out)
    assert (outcome.status, outcome.err, judge(FILM.truth, lines).errors) == (0, "", [])
    assert [line["t"] for line in lines] == sorted(line["t"] for line in lines)
    assert [line["event"] for line in lines if "flag" in line["event"]] == ["flag", "flag_cleared"]


def test_a_truncated_video_is_refereed_as_far_as_it_goes_in_a_readable_account(pelman, tmp_path):
    whole = FILM.save(tmp_path / "whole.avi").read_bytes()
    (tmp_path / "cut.avi").write_bytes(whole[: len(whole) * 2 // 5])
    outcome = pelman("watch", tmp_path / "cut.avi", "--players", "Ann,Ben")
    assert (outcome.status, "truncated" in outcome.err) == (0, True)
    assert "not finished. Score: Ann 1, Ben 0." in outcome.out


def test_read_names_the_cards_of_each_photograph_in_order(pelman, tmp_path, two_faces):
    for name, bgr in (("tablé.png", two_faces), ("bare.png", np.full((360, 640, 3), 90, np.uint8))):
        (tmp_path / name).write_bytes(cv2.imencode(".png", bgr)[1].tobytes())
    table, bare = json_lines(pelman("read", tmp_path / "tablé.png", tmp_path / "bare.png", "--json").out)
    assert (table["image"], bare["cards"]) == (str(tmp_path / "tablé.png"), [])
    faces = {(card["row"], card["column"]): card["rank"] for card in table["cards"] if card["face"] == "up"}
    assert (faces, len(table["cards"])) == ({(1, 1): "7", (2, 2): "7"}, 6)


def test_draw_saves_an_annotated_copy_and_never_over_an_original(pelman, tmp_path, two_faces):
    photo = tmp_path / "table.jpg"
    cv2.imwrite(str(photo), two_faces)
    before = photo.read_bytes()
    assert "2 face up" in pelman("read", photo, "--draw", tmp_path).out
    assert photo.read_bytes() == before
    assert cv2.absdiff(cv2.imread(str(tmp_path / "table-2.jpg")), two_faces).max() > 100
    refused = pelman("read", photo, "--draw", photo)
    assert (refused.status, "--draw another folder" in refused.err) == (2, True)


def test_watch_calls_a_recorded_game_as_it_was_called_live(pelman, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES_WAITING", 1000)  # these come faster than a camera's
    with real_evening(record_in=tmp_path) as evening:
        live = evening.start().play_out().host.review(None).record
    result = json_lines(pelman("watch", *tmp_path.glob("*.mkv"), "--json").out)[-1]
    assert result["scores"] == live.scores == FINAL_SCORES
    assert [turn["t"] for turn in result["turns"]] == pytest.approx([turn.t for turn in live.turns], abs=0.5)
    assert [flag["kind"] for flag in result["flags"]] == [flag.kind for flag in live.flags] == ["misplaced"]


def test_a_resumed_game_is_squared_with_the_table_as_it_now_lies(tmp_path):
    """While Pelman is off, the misplaced card is put right."""
    script = list(FILM.game.script)
    script.insert(script.index(PutRight()) + 1, Wait(4))
    film = Film(replace(FILM.game, script=script))
    with real_evening(tmp_path, film) as evening:
        evening.start().play_until(lambda view: view.flags).step(3)
        assert evening.host.last_good_jpeg(evening.view.flags[0].id)
    with real_evening(tmp_path, film, start=film.truth.turns[2].cards[0].t - 3.5) as evening:
        evening.host.do(ResumeGame(1))
        record = evening.play_out().host.review(None).record
    assert record.scores == FINAL_SCORES
    assert [(flag.kind, flag.put_right) for flag in record.flags] == [("misplaced", True)]


def test_a_game_killed_with_a_miss_face_up_resumes_with_that_turn_as_it_was(tmp_path):
    """Pelman is back just as the next player reaches for one of those cards."""
    script = [Try("7H KS", look=2), Wait(3), Try("7H 7C"), Try("KS KD"), Try("2D 2C")]
    film = Film(replace(FILM.game, script=script))
    with real_evening(tmp_path, film) as evening:
        evening.start().play_until(lambda view: sum(card.lies == "up" for card in view.cards) == 2).step(8)
    with real_evening(tmp_path, film, start=film.truth.turns[1].cards[0].t - 0.9) as evening:
        evening.host.do(ResumeGame(1))
        record = evening.play_out().host.review(None).record
    assert [(turn.player, turn.matched) for turn in record.turns[:2]] == [("Ann", False), ("Ben", True)]
    assert not record.flags


@sends_signals
def test_play_referees_a_stream_and_saves_the_game_but_not_its_password(pelman, video, pelman_home):
    picture_at, lag = film_pictures(video), []

    def once_pelman_is_ready(t):
        """On a busy machine Pelman is slow to start, so the players wait until it has found the deal."""
        lag[:] = lag if ready else [t]
        return picture_at(t - lag[0]) ^ np.uint8(t * 10 % 2)  # or it would seem frozen

    ready = False
    with (
        MjpegServer(once_pelman_is_ready, fps=10, login="ann:hunter2") as camera,
        serving("play", "--source", camera.url, "--players", "Ann,Ben") as served,
    ):
        ready = wait_for(lambda: "row" in json.loads(served.get("api/screen"))["sight"]["marks"])
        wait_for(lambda: served.state()["finished"])
        assert served.state()["scores"] == FINAL_SCORES
        shown = served.get("") + served.interrupt()[1].encode()
    assert json.loads(pelman("games", "--json").out)["scores"] == FINAL_SCORES
    assert not any(b"hunter2" in each for each in (shown, *(p.read_bytes() for p in pelman_home.iterdir())))


@sends_signals
def test_the_demo_finds_its_deal_from_pixels_and_saves_nothing(pelman_home):
    with serving("demo") as served:
        wait_for(lambda: "outline" in json.loads(served.get("api/screen?outlines"))["sight"]["marks"])
        assert list(served.state()["scores"]) == ["Ann", "Ben"]
        assert served.interrupt() == (0, "")
    assert list(pelman_home.iterdir()) == []
