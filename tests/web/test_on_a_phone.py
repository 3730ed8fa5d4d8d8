"""The page on a small screen, worked with a thumb."""

import pytest
from playwright.sync_api import expect

from tests.web.gestures import heading, press, turn_of
from tests.web.scenes import EIGHT_PLAYERS, TWO_DECKS, misplace, win_from_two_decks

SMALL_PHONE = {"width": 320, "height": 568}
IS_IN_REACH = """(control) => {
  const box = control.getBoundingClientRect();
  const onTopAt = (y) => document.elementFromPoint(box.x + box.width / 2, y);
  return control.contains(onTopAt(box.top + 2)) && control.contains(onTopAt(box.bottom - 2));
}"""
# Both taps are made at once, and so bear one time, however slowly the test runs.
TAP_TWICE = """async () => {
  const [first, second] = [1, 2].map(() => new MouseEvent("click", { bubbles: true }));
  document.querySelector("#undo").dispatchEvent(first);
  while (!document.querySelector("#undone")) await new Promise(requestAnimationFrame);
  document.querySelector("#undo").dispatchEvent(second);
}"""


@pytest.fixture
def phone(server, new_page):
    page = new_page(viewport=SMALL_PHONE, has_touch=True)
    page.goto(server.url + "games")
    page.goto(server.url)
    return page


def test_a_flag_comes_into_reach_however_long_the_page(application, phone):
    application.layout = TWO_DECKS
    with application.start(EIGHT_PLAYERS, teams=2).playing() as table:
        win_from_two_decks(table, 13)
    phone.get_by_role("button", name="Players").scroll_into_view_if_needed()
    with application.playing() as table:
        table.turn("3,1", "3,2").put("3,1").put("3,2", at="2,2").wait()
    expect(phone.locator(".flag")).to_be_visible()
    buttons = phone.locator(".flag button:visible").all()
    assert buttons and all(button.evaluate(IS_IN_REACH) for button in buttons)


def test_the_headline_keeps_its_room_beside_a_clock(application, phone):
    with application.start(clock=60).playing() as table:
        table.turn("1,1", "1,2")
    expect(phone.get_by_role("timer")).to_contain_text("0:5")
    box = heading(phone).bounding_box()
    assert box["width"] > 2 * box["height"]


def test_back_closes_a_sheet_and_then_leaves(application, server, phone):
    with application.start().playing() as table:
        misplace(table)
    press(phone, "Turns", "Correct turn 1")
    expect(phone.get_by_role("dialog", name="Turn 1")).to_be_visible()
    phone.go_back()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(heading(phone)).to_have_text(turn_of("Ben"))
    press(phone, "Turns", "Close", "Players", "Close")
    phone.evaluate("history.back()")
    expect(phone).to_have_url(server.url + "games")


def test_the_names_stay_within_their_panel(phone):
    names = phone.locator("[name=players]")
    names.fill(", ".join(EIGHT_PLAYERS))
    field, panel = names.bounding_box(), phone.locator("#setup").bounding_box()
    assert panel["x"] + panel["width"] - field["x"] - field["width"] == pytest.approx(field["x"] - panel["x"])


def test_undo_says_what_went_and_a_double_tap_takes_one_turn(application, phone):
    with application.start().playing() as table:
        table.miss().miss().miss()
    undo, redo = phone.locator("#undo"), phone.locator("#redo")
    expect(undo.get_by_text("Ann's turn 3")).to_be_visible()
    expect(redo).to_be_disabled()
    where = undo.bounding_box()
    phone.evaluate(TAP_TWICE)
    expect(phone.locator("#undone")).to_have_text("Undone: Ann's turn 3.")
    expect(phone.locator("#undone")).to_be_in_viewport(ratio=1)
    assert undo.bounding_box() == pytest.approx(where, abs=1)
    redo.tap()
    expect(redo).to_be_disabled()
    assert table.turns == "Ann- Ben- Ann-"
    assert [type(event).__name__ for event in table.game.log].count("Undo") == 1
