"""`pelman play` as a process of its own, refereeing a simulated film from pixels at the film's own pace."""

import cv2
import pytest
from playwright.sync_api import expect

from pelman.simulator.game import Camera
from pelman.simulator.script import Misplace, PutRight, Try, Wait
from tests.browser import chromium
from tests.pelman.evening import film_of
from tests.pelman.process import serving
from tests.web.gestures import heading, press, score

SIZE, FPS = (640, 360), 10
SCRIPT = [
    Wait(4),  # for the page to open
    Try("7H 7C"),
    Try("KS 2D", fault=Misplace("KS", into="7H")),
    Wait(2),
    PutRight(),
    Wait(3),
    Try("KS KD"),
    Try("2D 2C"),
    Wait(2),
]
# The page keeps its own diary, so that a slow test misses nothing that was shown only briefly.
DIARY = """
window.diary = [];
new MutationObserver(() => {
  const scores = [...document.querySelectorAll(".score")].map((score) => score.textContent).join("-");
  const flags = [...document.querySelectorAll(".flag")].map((flag) => flag.dataset.kind);
  const entry = [scores, ...flags, ...(document.querySelector("#marks .arrow") ? ["arrow"] : [])].join(" ");
  if (scores.includes("-") && entry !== diary.at(-1)) diary.push(entry);
}).observe(document, { childList: true, subtree: true });
"""
THE_GAME = ["0-0", "1-0", "1-0 misplaced arrow", "1-0", "1-1", "1-2"]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """The film as a video for Pelman, and beside it as the raw frames that Chromium can use as a camera."""
    video = tmp_path_factory.mktemp("film") / "game.avi"
    film_of(SCRIPT, camera=Camera(SIZE, fps=FPS, margin=0.6)).save(video)
    frames = cv2.VideoCapture(str(video))
    with video.with_suffix(".y4m").open("wb") as raw:
        raw.write(b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\n" % (*SIZE, FPS))
        while (bgr := frames.read()[1]) is not None:
            raw.write(b"FRAME\n" + cv2.cvtColor(bgr, cv2.COLOR_BGR2YUV_I420).tobytes())
    frames.release()
    yield video
    video.with_suffix(".y4m").unlink()


@pytest.fixture(scope="module")
def browser(film):
    with chromium(
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film.with_suffix('.y4m')}",
    ) as launched:
        yield launched


def test_the_page_shows_a_filmed_game_as_it_happens(film, page):
    page.add_init_script(DIARY)
    with serving("play", "--source", film, "--players", "Ann,Ben") as pelman:
        page.goto(pelman.url)
        expect(heading(page)).to_have_text("Ben wins", timeout=120_000)
        assert page.evaluate("diary") == THE_GAME


def test_a_phone_films_a_whole_game_while_another_keeps_score(new_page):
    camera, scoreboard = new_page(), new_page()
    scoreboard.add_init_script(DIARY)
    with serving("play", "--source", "phone", "--players", "Ann,Ben") as pelman:
        scoreboard_link, camera_link = (pelman.process.stdout.readline().split()[-1] for _ in range(2))
        assert camera_link.startswith("https://127.0.0.1:")
        scoreboard.goto(scoreboard_link)
        camera.goto(camera_link)
        press(camera, "Start the camera")
        expect(scoreboard.locator("#live")).to_be_visible()
        expect(heading(scoreboard)).to_have_text("Ben wins", timeout=120_000)
        expect(score(scoreboard, "Ben")).to_have_text("2")
        assert scoreboard.evaluate("diary") == THE_GAME
        assert pelman.state()["scores"] == {"Ann": 1, "Ben": 2}
