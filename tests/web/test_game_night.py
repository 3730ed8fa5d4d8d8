"""The real application behind the page, stepped through a simulated film between the players' taps.

It runs with a faultless tracker, where vision cannot be to blame, and again from pixels.
"""

import time
from functools import cache

import pytest
from playwright.sync_api import expect

from pelman.refereeing import real_tracker
from pelman.simulator.game import Camera
from pelman.simulator.script import Misplace, PutRight, Try, Wait
from tests.pelman.evening import Evening, TrueTracker, film_of, wait_for
from tests.web.gestures import card_of, heading, pile, press, score, tap_picture, turn_of
from web.server import Server

TRACKERS = {"faultless": TrueTracker, "pixels": lambda reel, hints, memory: real_tracker(hints, memory)}


@cache
def film():
    script = [
        Wait(2),
        Try("7H 7C"),
        Try("KS 2D", fault=Misplace("KS", into="7H")),
        Wait(2),
        PutRight(),
        Try("KD 2C"),
        Wait(2),
    ]
    return film_of(script, camera=Camera((640, 360), fps=10, margin=0.6))


@cache
def untidy_film():
    """Counting turns would give Ann four pairs and Ben one."""
    script = [
        Try("7H KS"),
        Try("2D 2C"),
        Try("9C 4S"),
        Try("7H 7C"),
        Try("KS KD", by="Ben"),  # Ann forgot to go again
        Wait(3),
        Try("9C 9H"),
        Try("4S 4D"),
        Wait(3),
    ]
    deal = "7H KS 2D 9C 4D\n4S 2C 9H 7C KD"
    return film_of(script, deal, camera=Camera((800, 450), fps=8, margin=1.5))


class HeldEvening(Evening):
    """The game has its own thread, as the page needs, but the film runs only during `play_until`."""

    def __init__(self, folder, tracker, film=film):
        super().__init__(folder, film(), pixels=True, tracker=tracker)
        self._goal = None
        self._next_frame, self.reel.read = self.reel.read, self._read

    def play_until(self, condition):
        self._goal = condition
        wait_for(lambda: self._goal is None)
        assert condition(self.view), "the film ended first"

    def _read(self, wait_s=0.25):
        if self._goal is None:
            return time.sleep(0.02)
        if self._goal(self.view) or self.reel.health().ended:
            self._goal = None
            return None
        return self._next_frame()


@pytest.fixture
def filmed():
    return film


@pytest.fixture(params=TRACKERS)
def evening(request, tmp_path, page, filmed):
    held = HeldEvening(tmp_path, TRACKERS[request.param], filmed)
    with held, held.host, Server(held.host) as server:
        page.goto(server.url)
        yield held


def test_from_set_up_through_a_sanction_a_dispute_and_a_correction(evening, page):
    evening.play_until(lambda _: len(evening.host.sight().outlines) == 6)
    expect(page.locator("#count")).to_have_text("6 cards")
    page.get_by_label("Who is playing?").fill("Ann, Ben")
    press(page, "Save")
    expect(heading(page)).to_have_text(turn_of("Ann"))
    evening.play_until(lambda view: view.faces and view.faces[0].suit)
    expect(page.get_by_role("img", name="7 of hearts")).to_be_visible()

    evening.play_until(lambda view: view.flags)
    expect(score(page, "Ann")).to_have_text("1")
    expect(page.locator(".flag")).to_contain_text("row 1, column 2")
    (astray,) = evening.view.flags[0].places
    (outline,) = (each for each in evening.host.sight().outlines if each.card == astray.card)
    tap_picture(page, [sum(axis) / 4 for axis in zip(*outline.corners, strict=True)])
    dispute = page.get_by_role("dialog")
    expect(dispute.locator(".verdict")).to_contain_text("belongs at row 1, column 2")
    press(page, "Close", "It was deliberate")
    expect(card_of(page, "Ann")).to_contain_text("Misses a turn")

    evening.play_until(lambda view: len(view.turns) == 3 and not view.faces)
    expect(page.locator(".news")).to_contain_text("Ann's turn is skipped")
    expect(heading(page)).to_have_text(turn_of("Ben"))

    press(page, "Turns", "Correct turn 1", "It was a miss")
    expect(score(page, "Ann")).to_have_text("0")
    press(page, "Undo")
    expect(score(page, "Ann")).to_have_text("1")


@pytest.mark.parametrize("filmed", [untidy_film])
def test_a_forgotten_extra_turn_is_told_and_the_score_is_the_piles(evening, page):
    evening.start()
    news = page.locator(".news")
    evening.play_until(lambda view: view.scores["Ann"] == 1 and not view.faces)
    expect(news).to_have_text("Ann, go again.")
    evening.play_until(lambda view: view.scores["Ben"] == 2 and not view.faces)
    expect(news).to_have_text("It was Ann's turn. Ben, go again.")

    evening.play_until(lambda view: view.finished)
    expect(heading(page)).to_have_text("Ben wins")
    expect(page.locator(".score")).to_have_text(["1", "4"])
    expect(pile(page, "Ann").locator("b")).to_have_text(["7"])
    expect(pile(page, "Ben").locator("b")).to_have_text(["2", "K", "9", "4"])
    assert evening.view.rulings == ()
