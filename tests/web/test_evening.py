"""A whole evening in a real browser, refereed from the pixels of a simulated film."""

import base64

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from pelman.jpeg import to_jpeg
from pelman.refereeing import real_tracker
from pelman.simulator.game import Camera
from pelman.simulator.night import three_games
from pelman.simulator.script import Try, Wait
from referee.settings import Settings
from tests.pelman.evening import Screening, film_of, wait_for
from tests.web.gestures import heading, press, score, turn_of, until
from vision.frames.phone import Phone
from web.server import Server

# Its camera shows the test's pictures, and moves on to the next each time that one has been sent.
PHONE = """
window.film = { pictures: [], at: 0 };
const canvas = document.createElement("canvas");
async function draw() {
  const bytes = Uint8Array.from(atob(film.pictures[film.at]), (byte) => byte.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
}
navigator.mediaDevices.getUserMedia = () => draw().then(() => canvas.captureStream());
const send = window.fetch;
window.fetch = async (url, options) => {
  const answer = await send(url, options);
  if (url.startsWith("/api/frame")) {
    if (answer.ok) film.at = Math.min(film.at + 1, film.pictures.length - 1);
    await draw();
  }
  return answer;
};
"""


def from_pixels(folder, film):
    return Screening(folder, film, pixels=True, tracker=lambda _, hints, memory: real_tracker(hints, memory))


class SteadyPhone(Phone):
    """Ten pictures are a second, and each is looked at, however busy this machine is."""

    def __init__(self):
        self._t = 0.0
        super().__init__(lambda: self._t)

    def push(self, jpeg):
        wait_for(lambda: self._waiting is None)
        self._t += 0.1
        super().push(jpeg)


def test_three_games_take_no_tap_but_for_the_new_name(tmp_path, page):
    night = three_games()
    with from_pixels(tmp_path, night) as evening, evening.host, Server(evening.host) as server:
        evening.start(Settings(("Ann", "Ben"), "any"))  # as `--players` does
        page.goto(server.url)
        for number, (film, winner) in enumerate(zip(night.films, ("Ann", "Ben", "Cat"), strict=True)):
            evening.run_to(film.truth.turns[0].cards[0].t + 0.8)
            expect(heading(page)).to_have_text(turn_of(("Ann", "Ben", "Ann")[number]))
            if number == 2:  # a newcomer has sat down, and is let go first
                page.get_by_label("Who is playing?").fill("Ann, Ben and Cat")
                page.keyboard.press("Enter")
                expect(score(page, "Cat")).to_have_text("0")
            expect(page.locator("#count")).to_have_text(f"{len(film.game.deal.cards)} cards")

            # The winner stays on show while the piles are counted, gathered and shuffled.
            evening.run_to(film.seconds)
            expect(heading(page)).to_have_text(f"{winner} wins")
            for player, pairs in film.truth.scores.items():
                expect(score(page, player)).to_have_text(str(pairs))

        expect(page.locator(".night")).to_contain_text("after 3 games")
        expect(page.locator(".night tbody tr")).to_have_text(["Ben15", "Ann13", "Cat12"])
        saved = evening.saved.newest(9)[::-1]
    assert [(game.scores, game.tries, game.sure) for game in saved] == [
        (film.truth.scores, len(film.truth.turns), True) for film in night.films
    ]


@pytest.fixture
def phone_pictures():
    """The phone is held upright, is laid on its side, and then sees a pair won."""
    film = film_of([Wait(4), Try("7H 7C"), Wait(1.5)], camera=Camera((640, 360), fps=10, margin=0.9))
    pictures = [frame.bgr for frame in film.frames()]
    upright = [np.ascontiguousarray(np.rot90(picture)) for picture in pictures[:20]]
    return [[base64.b64encode(to_jpeg(each)).decode() for each in part] for part in (upright, pictures[20:])]


def test_a_phone_takes_over_is_turned_sideways_and_play_begins_before_anyone_is_named(
    tmp_path, page, new_page, phone_pictures, monkeypatch
):
    monkeypatch.setattr("pelman.live.camera.open_source", lambda name: SteadyPhone())
    monkeypatch.setattr("pelman.live.camera.list_cameras", list)
    upright, sideways = phone_pictures
    with (
        from_pixels(tmp_path, film_of([Wait(2)], "")) as evening,
        evening.host,
        Server(evening.host, folder=tmp_path, lan_address="127.0.0.1") as server,
    ):
        page.goto(server.url)
        evening.run_to(0.4)
        expect(page.locator("#live")).to_be_visible()
        press(page, "Choose a camera", "A phone")
        code = page.locator("#waiting .code").first
        expect(code).not_to_have_js_property("naturalWidth", 0)
        photo = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
        link = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(photo, None, fx=3, fy=3))[0]

        phone = new_page()
        phone.add_init_script(PHONE)
        phone.goto(link)
        phone.evaluate("(pictures) => film.pictures.push(...pictures)", upright)
        press(phone, "Start the camera")
        expect(page.locator("#count")).to_have_text("6 cards")
        expect(page.locator("#mode")).to_contain_text("360 \N{MULTIPLICATION SIGN} 640")
        phone.evaluate("(pictures) => film.pictures.push(...pictures)", sideways)
        until(phone, lambda: phone.evaluate("film.at") >= len(upright) + len(sideways) // 2)
        until(phone, lambda: phone.evaluate("film.at === film.pictures.length - 1"))
        phone.close()

        expect(score(page, "Player 1")).to_have_text("1")
        page.get_by_label("Who is playing?").fill("Ann and Ben")
        press(page, "Save")
        expect(score(page, "Ann")).to_have_text("1")
        expect(page.get_by_label("Who is playing?")).to_be_hidden()
        assert [turn.places for turn in evening.view.turns] == [("row 1, column 1", "row 2, column 2")]
        assert {card.name for card in evening.view.cards} == {
            f"row {row}, column {column}" for row in (1, 2) for column in (1, 2, 3)
        }
