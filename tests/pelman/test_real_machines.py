"""The live table when its camera is changed, its film paused, or its computer busy or asleep."""

import time
from dataclasses import replace

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from pelman.refereeing import real_tracker
from pelman.simulator.script import Try, Wait
from referee.observations import ViewBack, ViewLost
from referee.rulings import Pause, Resume
from tests.browser import browser as browser
from tests.mjpeg import MjpegServer
from tests.pelman.evening import FINAL_SCORES, SIZE, Evening, film_of, wait_for
from tests.vision.frames.fakes import Clock, grainy
from tests.vision.frames.test_video import record
from vision.frames.opening import open_source
from vision.frames.phone import Phone
from web.commands import ChooseCamera
from web.server import Server

JPEG = cv2.imencode(".jpg", np.full((SIZE[1], SIZE[0], 3), 90, np.uint8))[1].tobytes()


@pytest.fixture
def evening():
    with Evening() as made:
        yield made


def after_the_first_turn(evening, settings=None):
    return evening.start(settings).play_until(lambda view: view and view.turns and not view.faces)


def test_choosing_the_phone_after_another_camera_shows_the_qr_code(evening, browser):
    with MjpegServer(grainy) as stream:
        evening.table.camera.change_to(open_source(stream.url))
        with evening.host, Server(evening.host, lan_address="127.0.0.1") as server:
            page = browser.new_page()
            page.goto(server.url)
            expect(page.locator("#live")).to_be_visible()
            page.get_by_role("button", name="Phones").click()
            page.get_by_role("button", name="Change the camera").click()
            page.get_by_role("button", name="A phone", exact=True).click()
            code = page.locator("#waiting").get_by_alt_text("QR code")
            expect(code).to_be_visible()
            expect(page.locator("#live")).to_be_hidden()
            evening.host.phone_frame(JPEG)
            expect(code).to_be_hidden()
            page.close()


def test_a_game_goes_on_through_the_camera_that_a_phone_gives_back(evening):
    after_the_first_turn(evening)
    phone = evening.page
    assert phone.post("/api/camera/take").json == {"taken": False, "other": "the reel"}
    assert phone.post("/api/camera/take?sure").json["taken"]
    assert evening.step().snapshot.setup.camera == "phone"
    assert phone.post("/api/camera/give-back").json == {"camera": "the reel"}
    assert evening.play_out().view.scores == FINAL_SCORES


def test_the_computer_can_go_back_to_a_source_that_is_in_no_list(evening):
    evening.step().host.do(ChooseCamera("phone"))
    answer = evening.page.post(
        "/api/command", json={"command": {"type": "choose_camera", "name": "the reel"}}
    )
    assert (answer.status_code, evening.snapshot.setup.camera) == (200, "the reel")


def test_pause_holds_a_film(evening, tmp_path):
    camera = after_the_first_turn(evening).table.camera
    camera.change_to(open_source(str(record(tmp_path / "a.avi", "MJPG"))))
    evening.host.rule(Pause(0))
    held_at = camera.now
    evening.step(15)  # each waits for a frame
    assert (camera.now, evening.banners) == (held_at, [])
    evening.host.rule(Resume(0))
    assert wait_for(lambda: evening.step() and camera.now > held_at)


def test_the_page_gives_the_rate_that_is_looked_at(evening):
    assert evening.reel.health().measured.fps == 15
    assert evening.step(25).host.sight().fps == pytest.approx(5)


@pytest.mark.parametrize("cards_seen", [0, 1])
def test_seven_seconds_unseen_in_the_first_turn_are_owned_up_to(tmp_path, cards_seen):
    film = film_of([Wait(4), Try("7H KS"), Wait(7), Try("7H 7C"), Try("KS KD"), Try("2D 2C"), Wait(3)])
    busy_from = film.truth.turns[0].cards[0].t + (0.6 if cards_seen else -1.5)
    with Evening(tmp_path, film, pixels=True, tracker=lambda reel, *rest: real_tracker(*rest)) as evening:
        evening.start().play_until(lambda view: evening.reel.t >= busy_from)
        while evening.reel.t < busy_from + 7:
            evening.reel.read()
        evening.play_until(lambda view: evening.reel.t >= busy_from + 10)
        assert evening.snapshot.lines[-1].sentence.endswith("I may have missed a turn.")
        evening.play_out()
        if cards_seen:
            assert (evening.view.scores, evening.view.sure) == ({"Ann": 0, "Ben": 3}, True)
            assert "Ben wins" in evening.page.get("/games").text
        else:  # no arm was seen that could put a name to a seat
            assert evening.view.doubts == ("I could not tell who won 3 of the pairs.",)


@pytest.mark.parametrize(
    ("awake_s", "called_stalled"), [(60, False), (60, True), (0, True)], ids=["busy", "stopped", "asleep"]
)
def test_a_minute_unseen_is_a_lost_view_and_the_speed_clock_stands(
    evening, monkeypatch, awake_s, called_stalled
):
    after_the_first_turn(evening, replace(evening.reel.film.settings, clock=31))
    awake, time_of_day = Clock(), Clock()
    awake.now, time_of_day.now = time.monotonic(), time.time()
    monkeypatch.setattr(time, "monotonic", awake)
    monkeypatch.setattr(time, "time", time_of_day)
    evening.table.camera.change_to(Phone())

    def look_after(awake_s, by_the_day_s):
        awake.now += awake_s
        time_of_day.now += by_the_day_s
        if called_stalled:  # the loop wakes before the next frame comes
            evening.step()
        evening.host.phone_frame(JPEG)
        evening.step()
        return evening.view.countdown.seconds_left(evening.host.sight().now)

    before = look_after(0, 0)
    look_after(awake_s, 60)
    assert look_after(0.2, 0.2) == pytest.approx(before, abs=1)
    lost, *_, back = (
        event for event in evening.table.sitting.game.log if isinstance(event, ViewLost | ViewBack)
    )
    assert (type(lost), type(back)) == (ViewLost, ViewBack)
    assert back.t - lost.t == pytest.approx(60, abs=1)
    assert "buzzer" not in [line.kind for line in evening.snapshot.lines]


def test_recording_without_ffmpeg_is_refused_before_the_game(pelman, monkeypatch, tmp_path):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    assert "has no FFmpeg" in pelman("play", "--record", tmp_path, "--players", "Ann,Ben").refusal()
