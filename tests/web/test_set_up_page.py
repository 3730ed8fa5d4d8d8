"""The form and the tools for the deal, with the real application behind them."""

import re
from math import dist

import pytest
from playwright.sync_api import expect

from pelman.refereeing import real_tracker
from pelman.simulator.script import Try, Wait
from tests.pelman.evening import SIZE, Evening, Screening, film_of
from tests.web.gestures import heading, press, tap_picture, turn_of
from web.commands import ChooseFirstRow
from web.overlay import WIDTH
from web.server import Server


@pytest.fixture
def evening(page):
    with (
        Screening(None, film_of([Wait(2), Try("7H KS"), Wait(2)])) as held,
        held.host,
        Server(held.host) as server,
    ):
        held.run_to(1)
        page.goto(server.url)
        expect(page.locator("#count")).to_have_text("6 cards")
        yield held


def test_the_form_is_as_it_was_after_a_reload(evening, page):
    page.get_by_label("Who is playing?").fill("Ann Ben")
    page.get_by_text("Variations and house rules").click()
    expect(page.get_by_text("Playing alone?")).to_be_visible()
    page.get_by_label("Who is playing?").fill("Ann & Ben")
    page.get_by_label("One turn each").check()
    page.get_by_label("Who starts").select_option("Ben")
    page.get_by_role("combobox", name="Deck").select_option("pictures")
    page.get_by_label("Blind").check()
    expect(heading(page)).to_have_text("Deal the cards face up")
    page.reload()
    for label, value in (
        ("Who is playing?", "Ann, Ben"),
        ("Who starts", "Ben"),
    ):
        expect(page.get_by_label(label).first).to_have_value(value)
    expect(page.locator("[name=deck]")).to_have_value("pictures")
    expect(page.get_by_label("Blind")).to_be_checked()
    expect(page.get_by_label("One turn each")).to_be_checked()


@pytest.mark.parametrize(
    ("first_row", "order"), [("top", "7H KS 2D 2C 7C KD"), ("bottom", "KD 7C 2C 2D KS 7H")]
)
def test_the_cards_are_numbered_row_by_row(first_row, order):
    film = film_of([Wait(6)])
    with Evening(None, film, pixels=True, tracker=lambda reel, *rest: real_tracker(*rest)) as evening:
        evening.host.do(ChooseFirstRow(first_row))
        drawn = evening.step(20).page.get("/api/screen?outlines").json["sight"]["marks"]
    numbers = re.findall(r'class="number" transform="translate\(([\d.]+) ([\d.]+)[^>]*>(\d+)<', drawn)
    middles = {card.name: card.corners_px.mean(axis=0) * WIDTH / SIZE[0] for card in film.cards_at(1)}
    under = {
        int(number): min(middles, key=lambda name: dist(middles[name], (float(x), float(y))))
        for x, y, number in numbers
    }
    assert under == dict(enumerate(order.split(), 1))


def test_a_card_is_dropped_only_with_the_tool_and_is_then_marked(evening, page):
    middle = [sum(axis) / 4 for axis in zip(*evening.host.sight().outlines[0].corners, strict=True)]
    tap_picture(page, middle)
    expect(page.locator("#tool-help")).to_contain_text("Add or drop a card")
    assert evening.snapshot.setup.dropped == ()
    press(page, "Add or drop a card")
    tap_picture(page, middle)
    expect(page.locator(".count")).to_contain_text("1 dropped")
    expect(page.locator("#marks .dropped")).to_have_count(1)


def test_set_up_folds_away_after_the_first_try_and_can_be_reached_again(evening, page):
    evening.start()
    evening.run_to(60)
    expect(heading(page)).to_have_text(turn_of("Ben"))
    tools = (
        page.locator("#count"),
        page.get_by_label("Who is playing?"),
        page.get_by_text("Choose a camera"),
    )
    for tool in tools:
        expect(tool).to_be_hidden()
    press(page, "Names, cards and camera")
    for tool in tools:
        expect(tool).to_be_visible()
    expect(page.locator("#count")).to_have_text("6 cards")
