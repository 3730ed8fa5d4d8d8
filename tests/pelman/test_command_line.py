import io
import json
import signal
import subprocess
import sys

import click
import cv2
import numpy as np
import pytest

from pelman.commands import play
from pelman.commands.output import Progress
from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from referee.settings import Settings
from tests.pelman.evening import Evening, played, wait_for
from tests.pelman.process import COMMAND, run, serving
from web.commands import ResumeGame, Start


@pytest.fixture
def bare_table(tmp_path):
    path = tmp_path / "bare table.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (160, 90))
    for _ in range(5):
        writer.write(np.full((90, 160, 3), 90, np.uint8))
    writer.release()
    return path


@pytest.fixture
def served(monkeypatch):
    """What `play` would have served: the table, the first command and how."""
    calls = []
    monkeypatch.setattr(play, "_serve", lambda table, first, how, _: calls.append((table, first, how)))
    return calls


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("frobnicate", "No such command"),
        ("--colour red", "--colour"),
        ("watch", "VIDEO"),
        ("read", "PHOTO"),
        ("watch nowhere.mp4", "no file nowhere.mp4"),
        ("watch .", "folder"),
        ("read nowhere.jpg", "no file nowhere.jpg"),
        ("watch x.mp4 --deck tarot", "'standard', 'pictures'"),
        ("watch x.mp4 --clock soon", "--clock"),
        ("watch x.mp4 --clock nan", "clock must be"),
        ("watch x.mp4 --study -3", "study time"),
        ("watch x.mp4 --players Ann,ann", "Two players"),
        ("watch x.mp4 --players ,", "at least one player"),
        ("watch x.mp4 --players a,b,c,d,e,f,g", "too many"),
        ("watch x.mp4 --players Ann,Ben --teams 3", "3 teams"),
        ("watch x.mp4 --turn-three --match identical", "Turn Three"),
        ("play --turn-three --match identical", "Turn Three"),
        ("play --teams 1", "2 teams"),
        ("play --port 70000", "--port"),
        ("play --players Ann,Ben", "No camera"),
        ("play --source 3", "No camera"),
        ("play --source nowhere.mp4", "no file nowhere.mp4"),
        ("play --source=", "--source is empty"),
        ("play --record=", "'--record': it is empty"),
        ("read x.jpg --draw=", "'--draw': it is empty"),
        ("play --resume", "no unfinished game"),
        ("play --resume --players Ann", "its own players"),
        ("export 1", "no finished game"),
        ("export first", "GAME"),
    ],
)
def test_bad_input_gets_status_2_and_one_line_with_the_cause_and_a_next_step(arguments, cause, pelman):
    line = pelman(*arguments.split()).refusal()
    assert cause in line
    assert line.startswith("pelman: ")
    assert line.endswith(".")


def test_a_file_that_is_no_video_or_no_folder_is_refused(pelman, tmp_path):
    notes = tmp_path / "notes.mp4"
    notes.write_text("not a film")
    assert "not a video" in pelman("watch", notes, "--json").refusal()
    assert "--record another folder" in pelman("play", "--record", notes / "games").refusal()


def test_a_streams_password_is_not_repeated(pelman):
    assert "hunter2" not in pelman("watch", "http://ann:hunter2@127.0.0.1/video").refusal()


@pytest.mark.parametrize("typed", ["Ann Lee,Zoë 🎉", " Ann Lee ; Zoë 🎉;", "Ann  Lee\uff0cZoe\u0308 🎉"])
def test_names_are_split_on_commas_or_semicolons(typed, pelman, bare_table):
    result = json.loads(pelman("watch", bare_table, "--players", typed, "--json").out)
    assert result["scores"] == {"Ann Lee": 0, "Zoë 🎉": 0}


def test_a_film_with_no_deal_gets_an_unfinished_result_and_a_warning(pelman, bare_table):
    outcome = pelman("watch", bare_table)
    assert (outcome.status, "not finished" in outcome.out, "no deal" in outcome.err) == (0, True, True)


def test_every_house_rule_has_an_option(pelman, served):
    options = (
        "--source phone --players a,b,c,d --deck Pictures --match identical --turn-three --teams 2 "
        "--one-flip --clock 20 --study 8 --rounds 3 --tie sudden-death --sanction lose-pair "
        "--touch-rule --shortest-reveal 0"
    )
    assert pelman(*options.split()).status == 0
    ((_, first, how),) = served
    assert first == Start(
        Settings(
            tuple("abcd"),
            "pictures",
            "identical",
            True,
            2,
            True,
            20,
            8,
            3,
            "sudden_death",
            "lose_pair",
            True,
            0,
        )
    )
    assert how.lan


def test_pelman_alone_sets_up_on_the_page_with_last_times_names_and_phones_off(pelman, served, pelman_home):
    played(pelman_home, settings=Settings(("Cat", "Dev")))
    SavedGames(Database(pelman_home)).remember_camera("phone")
    pelman()
    pelman("--one-flip")
    assert [(table.settings, table.camera.name, first, how.lan) for table, first, how in served] == [
        (Settings(("Cat", "Dev"), "any"), "phone", None, False),
        (Settings(("Cat", "Dev"), "any", one_flip=True), "phone", None, False),
    ]


def test_resume_takes_up_the_last_game(pelman, served, pelman_home):
    with Evening(pelman_home) as evening:
        evening.start().play_until(lambda view: view.turns)
    pelman("--resume", "--source", "phone")
    assert served[0][1] == ResumeGame(1)


def test_cameras_are_listed_by_name(pelman, monkeypatch):
    assert "No camera was found" in pelman("cameras").out
    assert pelman("cameras", "--json").out == ""
    webcam = type("Found", (), {"index": 2, "name": "Desk cam", "path": ""})
    monkeypatch.setattr("vision.frames.cameras.enumerate_cameras", lambda backend: [webcam])
    assert pelman("cameras").out == "2  Desk cam\n"
    assert json.loads(pelman("cameras", "--json").out) == {"index": 2, "name": "Desk cam"}


def test_help_names_every_command(pelman):
    outcome = pelman("--help")
    listed = [line.split()[0] for line in outcome.out.partition("Commands:\n")[2].splitlines()]
    assert (outcome.status, listed) == (0, ["play", "demo", "watch", "read", "cameras", "games", "export"])


def test_the_progress_bar_shows_only_on_a_terminal_and_cleans_up_after_itself(monkeypatch):
    def drawn(terminal):
        monkeypatch.setattr(sys, "stderr", screen := io.StringIO())
        screen.isatty = lambda: terminal
        progress = Progress("game.mp4", seconds=10)
        for t in (0, 0.5, 5):
            progress.reach(t)
        progress.clear()
        return click.unstyle(screen.getvalue()).split("\r")

    assert drawn(terminal=False) == [""]
    _, start, half, blank, _ = drawn(terminal=True)
    assert (" 0%" in start, "50%" in half, blank) == (True, True, " " * len(half))


def test_an_emoji_survives_a_console_that_cannot_show_it(pelman_home):
    played(pelman_home, settings=Settings(("Zoë 🎉", "Ben")))
    done = run("games", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Zoë ? 1, Ben 2" in done.stdout.decode("cp1252")


def test_a_closed_pipe_is_quiet(bare_table):
    command = [*COMMAND, "watch", bare_table, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_watch_loads_neither_the_server_nor_the_simulator(bare_table):
    loaded = run("watch", bare_table, PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "vision.tracker" in loaded
    assert [name for name in ("flask", "cheroot", "pelman.simulator") if name in loaded] == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_the_page_stays_up_after_a_film_ends_and_stopping_is_quiet(how, bare_table):
    with serving("play", "--source", bare_table, "--players", "Ann,Ben") as served:
        wait_for(lambda: served.state()["banners"])
        assert served.state()["scores"] == {"Ann": 0, "Ben": 0}
        assert served.get("live.jpg").startswith(b"\xff\xd8")
        status, errors = served.interrupt(how)
    assert (status, "Traceback" in errors) == (0, False)
