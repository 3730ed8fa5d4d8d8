"""Four quarrels, from pixels to Chromium. Each is settled in two taps, with a true sentence and the act.

Set PELMAN_SCREENSHOTS to a folder to look at them.
"""

import json
import os
import re
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl

import numpy as np
import pytest
from playwright.sync_api import expect

from calibration.plane import project
from pelman.refereeing import real_tracker
from pelman.simulator.game import Camera, Table
from pelman.simulator.script import Exchange, Misplace, Peek, PutRight, Try, Wait
from referee.rulings import SeeFootage
from tests.pelman.evening import Evening, film_of, wait_for
from tests.web.gestures import pile, press, tap_picture, until
from web.footage import Wanted
from web.server import Server

SCREENS = {"laptop": {"width": 1280, "height": 720}, "phone": {"width": 390, "height": 750}}
SCRIPT = [
    Wait(3),
    Try("7H 7C"),
    Try("KS 2D", fault=Misplace("KS", into="7H")),
    Wait(2),
    PutRight(),
    Try("9C 2C"),
    Wait(1),
    Peek("KD"),
    Wait(2),
    Exchange("9C 2D"),
    Wait(2),
    Try("9C 9S", by="Ben"),  # out of turn
    Wait(3),
    Try("2C KS"),
    Wait(3),
]
FILM = film_of(
    SCRIPT, "7H KS 2D 9C\n2C 7C KD 9S", camera=Camera((800, 450), fps=8, margin=1.2), table=Table("wood")
)
WRONG_GAP, PEEK, EXCHANGE, PAIR = (FILM.cues[index][0] for index in (4, 9, 13, 13))


class Night:
    """The real loop and server, with a camera that waits for the test."""

    def __init__(self, evening, server):
        self.evening, self.server, self._until = evening, server, 0.0
        read = evening.reel.read
        evening.reel.read = lambda wait_s: read() if evening.reel.t < self._until else time.sleep(wait_s)

    def play_to(self, t):
        self._until = t
        wait_for(lambda: self.evening.reel.t >= t)
        self.evening.host.loop.ask(lambda table: None)

    def share_of(self, name, t):
        card = next(card for card in FILM.cards_at(t) if card.name == name)
        return card.corners_px.mean(axis=0) / FILM.game.camera.size


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    evening = Evening(film=FILM, pixels=True, tracker=lambda reel, *rest: real_tracker(*rest)).start()
    folder = tmp_path_factory.mktemp("quarrels")
    with Server(evening.host, folder=folder, lan_address="127.0.0.1") as server:
        night = Night(evening, server)
        with evening.host:
            yield night
    evening.database.close()


@pytest.fixture(params=SCREENS)
def screen(request, night, new_page):
    """The laptop is the host, and the phone is paired."""
    page = new_page(viewport=SCREENS[request.param])
    page.name = re.sub(r"\W+", "-", request.node.name)
    if request.param == "phone" and not night.server.phones.on:
        night.server.phones.turn_on()
    page.goto(night.server.phones.links()[0].scoreboard if request.param == "phone" else night.server.url)
    return page


@contextmanager
def replay(page):
    """Yields the clip that the taps within open, once it is playing."""
    clip = {}
    with page.expect_response(re.compile(r"/footage\?")) as answer:
        yield clip
    clip |= answer.value.json()
    until(page, lambda: int(page.get_by_label("Where in the footage").input_value()) > 2)
    box, screen = page.locator("#footage .screen").bounding_box(), page.viewport_size
    assert box["width"] * box["height"] > 0.3 * screen["width"] * screen["height"]


def cut(night, clip):
    """The clip that the page is playing, before it was laid out."""
    wanted = {name: text if name == "flag" else json.loads(text) for name, text in parse_qsl(clip["again"])}
    return night.evening.host.footage.clip(Wanted(**wanted))


def watch(page, night, clip, t, cards):
    """Scrubs to the act, and checks that just these cards are ringed where they truly lay at the start."""
    frames = cut(night, clip).frames
    times = [frame.t + night.evening.reel.t - night.evening.host.sight().now for frame in frames]
    assert times[0] < t - 0.5 < t + 0.5 < times[-1] < times[0] + 15
    page.get_by_label("Where in the footage").fill(str(np.searchsorted(times, t)))
    shown = frames[np.searchsorted(times, t)].t
    expect(page.locator("#footage time")).to_contain_text(f"{shown // 60:.0f}:{shown % 60 // 1:02.0f}.")
    crop = night.evening.table.sitting.reel.frames[-1].crop
    ringed = np.mean(frames[0].rings, axis=1) * crop.size
    true = project(crop.to_kept, [night.share_of(name, times[0]) * FILM.game.camera.size for name in cards])
    assert len(ringed) == len(true)
    assert np.linalg.norm(ringed[:, None] - true, axis=2).min(axis=0).max() < 10
    expect(page.locator("#footage .ring")).to_have_count(len(frames[np.searchsorted(times, t)].rings))
    if folder := os.environ.get("PELMAN_SCREENSHOTS"):
        for step in (-0.8, 0, 0.8):
            page.get_by_label("Where in the footage").fill(
                str(min(len(times) - 1, np.searchsorted(times, t + step)))
            )
            page.wait_for_timeout(1000)
            page.screenshot(path=f"{folder}/{page.name}{step + 1:.1f}.png")


def middle_of(kind):
    handling = next(each for each in FILM.handlings if each.kind == kind)
    return (handling.start + handling.end) / 2


def sentence(page):
    return page.locator("#footage .verdict")


def test_a_card_put_in_the_wrong_gap(night, screen):
    night.play_to(WRONG_GAP)
    with replay(screen) as clip:
        screen.locator(".flag").get_by_role("button", name="Show me").click()
    expect(sentence(screen)).to_contain_text(re.compile("ow 1, column 2.*row 1, column 1"))
    watch(screen, night, clip, FILM.truth.flags[0].t - 0.3, ["KS"])
    ((start, end),) = cut(night, clip).paths
    assert (end[0] < start[0] - 0.1, end[1]) == (True, pytest.approx(start[1], abs=0.05))
    expect(screen.locator("#footage .path")).to_have_count(1)


def test_a_peek(night, screen):
    night.play_to(PEEK)
    expect(screen.locator(".flag")).to_have_count(0)
    with replay(screen) as clip:
        expect(screen.locator("#live")).to_be_visible()
        tap_picture(screen, night.share_of("KD", PEEK))
        screen.locator("#sheet").get_by_role("button", name="Show me").first.click()
    expect(sentence(screen)).to_contain_text("cannot rule out a peek")
    watch(screen, night, clip, middle_of("peeked"), ["KD"])


def test_two_backs_exchanged_by_two_hands(night, screen):
    night.play_to(EXCHANGE)
    with replay(screen) as clip:
        screen.locator(".flag[data-kind=swapped]").get_by_role("button", name="Show me").click()
    expect(sentence(screen)).to_contain_text("changed places")
    watch(screen, night, clip, middle_of("exchanged"), ["9C", "2D"])


def test_that_was_my_pair(night, screen):
    night.play_to(PAIR)
    with replay(screen) as clip:
        pile(screen, "Ben").first.click()
        screen.locator("#sheet").get_by_role("button", name="Show me").click()
    expect(sentence(screen)).to_contain_text("Ben's pair")
    watch(screen, night, clip, FILM.truth.turns[3].cards[1].t + 0.2, ["9C", "9S"])


def test_faces_show_once_the_table_chooses_which_is_logged_and_go_when_play_goes_on(night, new_page):
    night.play_to(PAIR)
    page = new_page(viewport=SCREENS["phone"])
    page.goto(night.server.url)
    press(page, "Turns")
    with replay(page):
        page.locator(f'[data-footage="turn={night.evening.view.turns[1].id}"]').click()
    press(page, "Slow motion")
    expect(page.get_by_role("button", name="Slow motion")).to_have_attribute("aria-pressed", "true")
    offer = page.get_by_text("Faces in play are blanked")
    offer.click()
    press(page, "We all agree: show the faces")
    expect(offer).to_have_count(0)
    assert isinstance(night.evening.table.sitting.game.log[-1], SeeFootage)

    night.play_to(FILM.truth.turns[4].cards[0].t + 1)
    expect(offer).to_be_visible()
    page.go_back()
    expect(page.locator("#footage canvas")).to_have_count(0)
