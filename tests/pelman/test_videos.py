"""Film now, settle later: `watch --save`, and a video opened on the page."""

import json
import os
import re
import shutil
import struct
import tempfile
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from pelman.commands import watch
from pelman.saved import opened
from pelman.saved.filmed import MP4_EPOCH, Filming
from pelman.simulator.night import two_games
from pelman.simulator.trial import IdealTracker
from pelman.splitting import Splitter
from tests.browser import PATIENCE_MS
from tests.browser import browser as browser
from tests.pelman.evening import json_lines, wait_for
from tests.pelman.shelf import host_of, shelve, won_by_ann, words_of
from web.app import create_app
from web.commands import ChooseFirstRow
from web.phones import THROUGH_PHONE_PORT, Phones
from web.saved import MOST_VIDEO_BYTES
from web.server import Server

NIGHT = two_games()
NOBODY = SimpleNamespace(observations=[], plane_at=NIGHT.plane_at, opening_plane=NIGHT.opening_plane)
SCORES = [{"Ann": 0, "Ben": 3}, {"Ann": 2, "Ben": 1}]  # newest first
FILMED = datetime(2025, 5, 4, 15, 0, tzinfo=UTC)
CLIPS = Path(__file__).parents[1] / "vision" / "frames" / "videos"


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = NIGHT.save(tmp_path_factory.mktemp("films") / "Sunday é.mp4")
    os.utime(path, (FILMED.timestamp(),) * 2)
    return path


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The system's temporary folder."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def host(pelman_home):
    with host_of(pelman_home) as running:
        yield running


def begin(page, name, size, **changes):
    sent = {"name": name, "size": size, "modified": FILMED.timestamp() * 1000, "players": "Ann and Ben"}
    return page.post("/games/video", json=sent | {"rules": {}} | changes)


def send(page, name, content):
    return page.put(f"/games/video/{begin(page, name, len(content)).json['ticket']}?at=0", data=content)


def ended(host):
    return wait_for(lambda: (now := host.history.video_progress()).stage in ("done", "failed") and now)


def test_a_video_of_two_games_opened_on_the_page_gives_two_saved_games(video, host, browser, scratch):
    from playwright.sync_api import expect

    with Server(host) as server, browser.new_context() as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(5 * PATIENCE_MS)
        page.on("pageerror", errors.append)
        page.goto(server.url + "games")
        page.get_by_label("The video").set_input_files(video)
        page.get_by_label("Players").fill("Ann and Ben")
        page.get_by_role("button", name="Referee it").click()
        page.wait_for_selector("[data-stage=refereeing] progress[value]")
        page.wait_for_selector(".games li:nth-child(2)")
        assert [game.scores for game in host.saved_games(None, 9)] == SCORES
        expect(page.locator(".games li").first).to_contain_text("4 May 2025")
        assert list(scratch.iterdir()) == []

        page.get_by_role("link", name="Open game 2 of the video").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Ben wins")
        page.get_by_role("button", name="Next").click()
        second = int(NIGHT.films[1].truth.turns[1].cards[0].t)
        expect(page.locator(".replay .step:visible")).to_contain_text(
            re.compile(f"0:({second - 1}|{second}|{second + 1}) into the video")
        )
        with page.expect_response(lambda answer: answer.headers.get("content-type") == "image/jpeg"):
            page.get_by_role("button", name="Show me").click()
        assert errors == []


def test_watch_saves_each_game_under_the_videos_date_and_only_once(video, pelman, pelman_home, monkeypatch):
    def ideal(settings, hints):
        trackers = map(IdealTracker, [*NIGHT.films, NOBODY])
        return Splitter(settings, hints, lambda *_: next(trackers))

    monkeypatch.setattr(watch, "Splitter", ideal)
    assert pelman("watch", video, "--players", "Ann,Ben").err == ""
    assert list(pelman_home.iterdir()) == []

    shelve(pelman_home, won_by_ann())
    first, again = (pelman("watch", video, "--players", "Ann,Ben", "--json", "--save") for _ in range(2))
    assert (first.err, again.err.count("Already saved")) == ("Saved as game 2.\nSaved as game 3.\n", 2)
    assert json_lines(first.out)[-1]["scores"] == SCORES[0]

    _, second, earlier = games = json_lines(pelman("games", "--json").out)
    assert [(game["id"], game["video"]) for game in games] == [(1, None), (3, video.name), (2, video.name)]
    dates = [datetime.fromisoformat(game["started"]) for game in (earlier, second)]
    assert FILMED <= dates[0] < dates[1] < FILMED + timedelta(minutes=1)
    turns = json.loads(pelman("export", 3).out)["turns"]
    assert [turn["t"] for turn in turns] == pytest.approx(
        [turn.cards[0].t for turn in NIGHT.films[1].truth.turns], abs=0.5
    )


def test_a_videos_date_is_the_one_inside_it_or_else_in_its_name(tmp_path):
    content = bytearray((CLIPS / "plain.mp4").read_bytes())
    copy = tmp_path / "copy"
    copy.write_bytes(content)
    assert Filming.of(copy, "night.mp4", FILMED).began == FILMED
    assert Filming.of(copy, "VID_20251301_193000.mp4", FILMED).began == FILMED
    for name in ("VID_20250314_193000.mp4", "2025-03-14-193000.mkv"):
        assert Filming.of(copy, name, FILMED).began == datetime(2025, 3, 14, 19, 30).astimezone()

    made = FILMED - timedelta(days=400)
    struct.pack_into(">I", content, content.index(b"mvhd") + 8, int((made - MP4_EPOCH).total_seconds()))
    copy.write_bytes(content)
    assert Filming.of(copy, "VID_20250314_193000.mp4", FILMED).began == made


NO_VIDEOS = {
    "notes.mp4": (b"dear diary " * 500, "is not a video"),
    "holiday.zip": (b"PK\x03\x04" + bytes(range(256)) * 50, "is not a video"),
    "table.png": (b"\x89PNG" + bytes(500), "is a photograph"),
}


@pytest.mark.parametrize("name", NO_VIDEOS)
def test_a_file_that_is_no_video_is_refused_at_its_first_piece_and_leaves_nothing(name, host, scratch):
    content, why = NO_VIDEOS[name]
    page = create_app(host).test_client()
    ticket = begin(page, name, 10**8).json["ticket"]
    answer = page.put(f"/games/video/{ticket}?at=0", data=content)
    assert (answer.status_code, answer.json["error"].startswith(f"{name} {why}")) == (400, True)
    assert f"{name} {why}" in words_of(page.get("/games"))
    assert (list(scratch.iterdir()), host.saved_games(None, 9)) == ([], [])


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"size": MOST_VIDEO_BYTES + 1}, "the limit is 8 GB"),
        ({"size": 0}, "is empty"),
        ({"size": "large"}, "size"),
        ({"players": " , "}, "at least one player"),
        ({"rules": {"teams": 2}}, "at least 3 players"),
    ],
)
def test_what_cannot_be_refereed_is_refused_before_any_of_it_is_sent(changes, why, host, scratch):
    answer = begin(create_app(host).test_client(), **{"name": "night.mp4", "size": 99} | changes)
    assert (answer.status_code, why in answer.json["error"], list(scratch.iterdir())) == (400, True, [])


def test_a_video_is_refused_if_its_copy_would_fill_the_disk(host, monkeypatch):
    monkeypatch.setattr(opened, "ROOM_TO_SPARE_BYTES", shutil.disk_usage(tempfile.gettempdir()).total)
    assert "no room" in begin(create_app(host).test_client(), "night.mp4", 99).json["error"]


@pytest.mark.parametrize(
    ("keep", "why"), [(1.0, "No game was found in clip.mp4"), (0.3, "clip.mp4 is truncated")]
)
def test_a_video_with_no_game_to_be_had_says_so_and_leaves_nothing(keep, why, host, scratch):
    content = (CLIPS / "plain.mp4").read_bytes()
    send(create_app(host).test_client(), "clip.mp4", content[: int(keep * len(content))])
    assert why in ended(host).remark
    assert (list(scratch.iterdir()), host.saved_games(None, 9)) == ([], [])


def test_a_copy_that_stops_arriving_or_skips_a_piece_is_deleted(host, scratch, monkeypatch):
    page, content = create_app(host).test_client(), (CLIPS / "plain.mp4").read_bytes()
    url = f"/games/video/{begin(page, 'clip.mp4', len(content)).json['ticket']}"
    assert page.put(f"{url}?at=0", data=content[:500]).status_code == 200
    assert "did not arrive whole" in page.put(f"{url}?at=600", data=content[600:]).json["error"]
    assert list(scratch.iterdir()) == []

    monkeypatch.setattr(opened, "SILENCE_S", 0.01)
    begin(page, "clip.mp4", len(content))
    assert ("stopped arriving" in ended(host).remark, list(scratch.iterdir())) == (True, [])


def test_refereeing_holds_up_no_command_allows_no_second_video_and_can_be_stopped(video, scratch):
    looking, may_go_on = threading.Event(), threading.Event()

    class Slow(IdealTracker):
        def see(self, frame):
            looking.set()
            may_go_on.wait()
            return super().see(frame)

    with host_of(None, new_tracker=lambda *_: Slow(NOBODY)) as host:
        page = create_app(host).test_client()
        send(page, video.name, video.read_bytes())
        assert looking.wait(60)
        host.do(ChooseFirstRow("left"))
        assert "still being refereed" in begin(page, "other.mp4", 99).json["error"]
        threading.Timer(0.05, may_go_on.set).start()
        page.post("/games/video/closing")
        assert (host.history.video_progress(), host.saved_games(None, 9)) == (None, [])
        assert list(scratch.iterdir()) == []


def test_only_the_host_may_open_a_video_or_delete_a_game(pelman_home, host):
    shelve(pelman_home, won_by_ann())
    phones = Phones(folder=None, address="127.0.0.1")
    page = create_app(host, phones).test_client()
    page.environ_base[THROUGH_PHONE_PORT] = True
    phones.admits = lambda token: token == "paired"
    page.get("/games?token=paired")
    words = words_of(page.get("/games")) + words_of(page.get("/games/1"))
    assert ("Open a video" in words, "Delete it" in words, "Correct the result" in words) == (
        False,
        False,
        True,
    )
    answers = [
        begin(page, "night.mp4", 99),
        page.put("/games/video/ticket?at=0", data=b"x"),
        page.get("/games/video"),
        page.post("/games/video/closing"),
        page.post("/games/1/deletion"),
    ]
    assert [answer.status_code for answer in answers] == [403] * 5
