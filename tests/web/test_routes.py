"""What the routes answer, with the real referee behind them."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rulings import End, SeeFace
from tests.referee.table import EIGHT
from tests.web.fake import FakeApplication
from tests.web.scenes import PICTURES, misplace
from web import commands, inbox
from web.app import create_app
from web.replay import lay_out
from web.saved import Standing
from web.snapshots import Notice

MARKUP = "<img src=x>'\"&"


def rule(client, seen=None, **ruling):
    return client.post("/api/ruling", json={"revision": seen, "ruling": ruling})


def do(client, seen=None, **command):
    return client.post("/api/command", json={"revision": seen, "command": command})


def crawl(client):
    """Everything that the page links to, however deep."""
    answers, waiting = (
        {},
        ["/", "/api/state", "/api/screen?heard=-1", "/games/current", "/games/current.json"],
    )
    while waiting:
        path = waiting.pop()
        if path not in answers:
            response = client.get(path)
            answers[path] = response.status_code, response.data
            if response.mimetype == "text/html":
                waiting += map(
                    html.unescape, re.findall(r'(?:href|src|data-sheet)="(/[^"]*)"', response.text)
                )
    return answers


def test_the_state_before_a_game(client):
    state = client.get("/api/state").json
    expected = {"revision": 0, "player": None, "scores": {}, "flags": [], "finished": False}
    assert {key: state[key] for key in expected} == expected


def test_the_state_follows_the_game(application, client):
    with application.start(["Zoe", "Ann"]).playing() as table:
        misplace(table.pair(4))
    state = client.get("/api/state").json
    assert list(state["scores"].items()) == [("Zoe", 1), ("Ann", 0)]
    assert (state["player"], [flag["kind"] for flag in state["flags"]]) == ("Ann", ["misplaced"])
    rule(client, type="end")
    later = client.get("/api/state").json
    assert later["finished"] and later["revision"] > state["revision"]


def test_a_page_that_is_up_to_date_is_not_sent_the_screen_again(application, client):
    revision = client.get("/api/screen").json["revision"]
    assert client.get(f"/api/screen?revision={revision}").json["screen"] is None
    application.start()
    assert "Ann" in client.get(f"/api/screen?revision={revision}").json["screen"]["regions"]["headline"]


def test_only_fresh_lines_are_passed_on(application, client):
    heard = client.get("/api/screen").json["heard"]
    with application.start().playing() as table:
        table.pair(1)
    assert "pair" in [line["kind"] for line in client.get(f"/api/screen?heard={heard}").json["lines"]]
    assert client.get("/api/screen").json["lines"] == []
    application.show(lines=tuple(replace(x, said_at=x.said_at - 60) for x in application.snapshot().lines))
    assert client.get(f"/api/screen?heard={heard}").json["lines"] == []


def test_devices_that_all_press_undo_undo_once(application, client):
    with application.start().playing() as table:
        table.miss().miss().miss()
    seen = application.snapshot().revision
    with ThreadPoolExecutor(6) as devices:
        answers = list(
            devices.map(lambda _: rule(client.application.test_client(), seen, type="undo"), range(6))
        )
    assert sorted(answer.json["applied"] for answer in answers) == [False] * 5 + [True]
    assert len(application.snapshot().game.turns) == 2
    rule(client, application.snapshot().revision, type="undo")
    assert len(application.snapshot().game.turns) == 1


def test_play_again_from_two_devices_starts_one_game(application, client):
    seen = application.start().snapshot().revision
    do(client, seen, type="play_again")
    do(client, seen, type="play_again")
    assert application.commands.count(commands.PlayAgain()) == 1


def test_a_ruling_is_not_lost_because_play_went_on_meanwhile(application, client):
    seen = application.start().snapshot().revision
    with application.playing() as table:
        table.miss()
    assert rule(client, seen, type="turn_is", player="Ann").json["applied"]
    assert application.snapshot().game.player == "Ann"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"type": "start", "settings": {"players": "Ann, ann"}}, "Two players are called"),
        ({"type": "start", "settings": {"players": "A" * 31}}, "at most 30"),
        ({"type": "start", "settings": {"players": "Ann, Ben", "teams": "2"}}, "teams need"),
        ({"type": "start", "settings": {"players": "", "rounds": "2.5"}}, "whole number for the rounds"),
        ({"type": "start", "settings": {"players": "", "speed": "on", "clock": ""}}, "number for the clock"),
        ({"type": "limit_area", "area": [[0.5, 0.5], [0.52, 0.9]]}, "too small"),
        ({"type": "toggle_card", "at": [float("nan"), 0]}, "from 0 to 1"),
        ({"type": "choose_first_row", "edge": "middle"}, "not a command"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(application, client, command, cause):
    response = do(client, **command)
    assert (response.status_code, application.commands) == (400, [])
    assert cause in response.json["error"]


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe", b"[" * 9000, b'{"ruling": {}, "revision": "7"}'])
def test_a_body_that_is_not_a_ruling_is_refused(client, body):
    assert client.post("/api/ruling", data=body, content_type="application/json").status_code == 400


def test_the_page_cannot_make_up_what_the_camera_saw(application, client):
    application.start()
    assert rule(client, type="gone", card=0).status_code == 400


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("Ben"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("players"), inner),
    max_leaves=5,
)
TYPES = (
    "start toggle_card limit_area resume_game choose_settings undo turn_is join decide insert_turn see_face"
)
FIELDS = "settings at area game deck study ruling player flag choice matched card cards"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(TYPES.split()), st.dictionaries(st.sampled_from(FIELDS.split()), VALUES, max_size=2))
def test_no_json_breaks_the_server(kind, fields):
    client = FUZZED.test_client()
    for name in ("command", "ruling"):
        body = json.dumps({name: {"type": kind, **fields}})
        assert client.post(f"/api/{name}", data=body, content_type="application/json").status_code in (
            200,
            400,
        )


FUZZED = create_app(FakeApplication().start())


@pytest.mark.parametrize(
    ("deck", "layouts"),
    [("standard", (EIGHT, "3S 4H AC 9C\n3D 4C AH 9H")), ("pictures", (PICTURES, "p9 p1 p7 p4\np9 p1 p7 p4"))],
)
def test_with_all_cards_down_no_route_depends_on_what_they_are(deck, layouts):
    answers = []
    for layout in layouts:
        application = FakeApplication(layout).start(deck=deck)
        with application.playing() as table:
            misplace(table.miss("1,3", "2,2").pair(4))
        client = create_app(application).test_client()
        answers.append(
            crawl(client) | {n: client.get(f"/games/current/faces/p{n}.jpg").data for n in range(10)}
        )
    assert {"/places/1", "/turns", "/players"} <= answers[0].keys()
    assert answers[0] == answers[1]


def test_a_picture_is_served_only_while_its_card_may_be_seen():
    application = FakeApplication(PICTURES).start(deck="pictures")
    client = create_app(application).test_client()

    def served():
        return [n for n in range(1, 5) if client.get(f"/games/current/faces/p{n}.jpg").status_code == 200]

    with application.playing() as table:
        table.turn("1,1", "1,2")
    assert served() == [1, 2]
    with application.playing() as table:
        table.back()
    assert served() == []
    application.rule(SeeFace(0, 1))
    assert served() == [2]
    assert client.get("/games/1/faces/p1.jpg").status_code == 404
    application.rule(End(0))
    assert served() == [1, 2, 3, 4]


def test_names_stay_text_and_every_link_leads_somewhere(application, client):
    with application.start([MARKUP, "Zoë 🦊"]).playing() as table:
        misplace(table.pair(4))
    application.show(banners=(Notice("busy", MARKUP),))
    application.standings = [Standing(MARKUP, 1, 1, 1)]
    during = crawl(client)
    application.rule(End(0))
    application.save()
    after = crawl(client)
    pages = [body for path, (_, body) in [*during.items(), *after.items()] if not re.search("api|json", path)]
    assert not any(b"<img src=x" in body for body in pages)
    assert "Zoë 🦊" in after["/games/1"][1].decode()
    assert {path for path, (status, _) in during.items() if status != 200} == {
        "/games/current",
        "/games/current.json",
    }
    assert {status for status, _ in after.values()} == {200}


def test_a_finished_game_is_exported_as_a_download(application, client):
    with application.start().playing() as table:
        table.pair(1, 2, 3, 4)
    response = client.get("/games/current.json")
    assert response.json["scores"] == {"Ann": 4, "Ben": 0}
    assert response.headers["Content-Disposition"].startswith("attachment")


def test_a_game_ended_before_any_turn_still_has_an_end_screen(application, client):
    application.start().rule(End(0))
    assert "Play again" in client.get("/").text


def test_solitaire_is_compared_with_a_perfect_memory(application, client):
    with application.start(["Ann"]).playing() as table:
        table.miss().miss().pair(1, 2, 3, 4)
    assert re.search(r"A perfect memory would have needed \d+ tries", client.get("/").text)


def test_history_comes_a_page_at_a_time(application, client):
    application.start().rule(End(0))
    for _ in range(25):
        application.save()
    first = client.get("/games").text
    second = client.get(re.search(r'href="(/games\?before=\d+)"', first)[1]).text
    assert re.findall(r'href="/games/(\d+)"', first + second) == [str(n) for n in range(25, 0, -1)]
    assert "Older games" not in second


def test_the_replay_shows_each_card_once_until_it_is_won(application):
    with application.start().playing() as table:
        table.miss().pair(1).miss("1,2", "1,3").pair(2, 3, 4)
    backs = lay_out(application.review(None), None).backs
    face_down = [sum(back.first <= turn <= back.last for back in backs) for turn in range(1, 7)]
    assert face_down == [6, 6, 4, 4, 2, 0]


def test_one_phone_at_a_time_is_the_camera(application, client, monkeypatch):
    def send(sender, jpeg=None):
        jpeg = jpeg or application.live_jpeg()
        return client.post(f"/api/frame?sender={sender}", data=jpeg, content_type="image/jpeg").status_code

    now = [0.0]
    monkeypatch.setattr(inbox, "time", SimpleNamespace(monotonic=lambda: now[0]))
    assert send("a") == 409  # a webcam is in use
    application.do(commands.ChooseCamera("phone"))
    assert [send("a", b"not a picture"), send("a"), send("b"), send("a")] == [400, 204, 409, 204]
    now[0] += inbox.CAMERA_HELD_S
    assert send("b") == 204
    assert len(application.frames) == 3
