"""The real application behind the page, stepped through a simulated film between the players' taps.

It runs with a faultless tracker, where vision cannot be to blame, and again from pixels.
"""

from functools import cache

import pytest
from playwright.sync_api import expect

from pelman.refereeing import real_tracker
from pelman.simulator.game import Camera
from pelman.simulator.script import Misplace, PutRight, Try, Wait
from tests.pelman.evening import Evening, TrueTracker, film_of
from tests.web.gestures import heading, press, score, tap_picture, turn_of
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


@pytest.fixture(params=TRACKERS)
def evening(request, tmp_path, page):
    with Evening(tmp_path, film(), pixels=True, tracker=TRACKERS[request.param]) as real:
        real.step()
        with Server(real.host, lan_address="127.0.0.1") as server:
            page.goto(server.url)
            yield real


def test_from_set_up_through_a_sanction_a_dispute_and_a_correction(evening, page):
    evening.play_until(lambda _: len(evening.host.sight().outlines) == 6)
    expect(page.locator("#count")).to_have_text("6 cards")
    page.get_by_label("Who is playing?").fill("Ann, Ben")
    press(page, "Start the game")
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
    assert dispute.locator(".stills img").count() >= 2
    for still in dispute.locator(".stills img").all():
        still.scroll_into_view_if_needed()
        expect(still).not_to_have_js_property("naturalWidth", 0)
    press(page, "Close", "It was deliberate")
    expect(page.locator(".news")).to_contain_text("Ann misses a turn")

    evening.play_until(lambda view: len(view.turns) == 3 and not view.faces)
    expect(page.locator(".news")).to_contain_text("Ann's turn is skipped")
    expect(heading(page)).to_have_text(turn_of("Ben"))

    press(page, "Turns", "Correct turn 1", "It was a miss")
    expect(score(page, "Ann")).to_have_text("0")
    press(page, "Undo")
    expect(score(page, "Ann")).to_have_text("1")
