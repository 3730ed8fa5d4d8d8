"""The page in a real browser, with the real referee behind a table played in words."""

import socket
from datetime import datetime

import pytest
from playwright.sync_api import expect

from referee.settings import Settings
from tests.referee.table import TWELVE, spot
from tests.web.fake import FakeApplication, share
from tests.web.gestures import card_of, heading, press, score, tap_picture, turn_of, until
from tests.web.scenes import PICTURES, misplace
from web import commands
from web.saved import SavedGame
from web.server import Server
from web.snapshots import Notice

# Read in one step, since any poll may redraw them.
ARROW_AND_HOME = """() => {
  const home = document.querySelector("#marks .home path").getBBox();
  return [document.querySelector("#marks .arrow path").getAttribute("d"), home.x + home.width / 2];
}"""


@pytest.fixture
def watching(server, page):
    page.goto(server.url)
    expect(page.locator("#live")).to_be_visible()
    return page


def test_set_up_with_another_camera_and_deck(application, watching):
    expect(watching.locator("#count")).to_have_text("8 cards")
    expect(watching.locator("#marks .outline")).to_have_count(8)
    watching.get_by_label("Who is playing?").fill(" Mary Ann; Zoë 🦊 ,<b>Ben</b>,")
    press(watching, "Choose a camera")
    press(watching, "Document camera")
    watching.get_by_text("Variations and house rules").click()
    watching.get_by_role("combobox", name="Deck").select_option("pictures")
    press(watching, "Save")
    expect(heading(watching)).to_have_text(turn_of("Mary Ann"))
    assert application.snapshot().settings == Settings(("Mary Ann", "Zoë 🦊", "<b>Ben</b>"), deck="pictures")
    assert application.snapshot().setup.camera == "Document camera"


def test_house_rules_are_sent_and_come_back_remembered(application, watching):
    watching.get_by_label("Who is playing?").fill("Ann, Ben, Cy")
    application.show(advice=(Notice("too_dark", "It is too dark.", "Turn on a lamp."),))
    expect(watching.get_by_text("Turn on a lamp.")).to_be_visible()  # and the names are not wiped
    watching.get_by_text("Variations and house rules").click()
    for name in ("suits", "one_flip", "speed", "blind", "touch_rule"):
        watching.locator(f"[name={name}]").check()
    for name, value in (("clock", "45"), ("rounds", "3"), ("shortest_reveal", "1.5")):
        watching.locator(f"[name={name}]").fill(value)
    for name, value in (("teams", "2"), ("tie", "sudden_death"), ("sanction", "lose_pair")):
        watching.locator(f"[name={name}]").select_option(value)
    chosen = Settings(
        ("Ann", "Ben", "Cy"),
        **{
            "deck": "any",
            "match": "identical",
            "teams": 2,
            "one_flip": True,
            "clock": 45,
            "study": 30,
            "rounds": 3,
        },
        **{"tie": "sudden_death", "sanction": "lose_pair", "touch_rule": True, "shortest_reveal": 1.5},
    )
    for _ in range(2):
        press(watching, "Save")
        expect(heading(watching)).to_have_text("Study the cards")
        expect(watching.get_by_role("timer")).to_contain_text("0:2")
        assert application.commands[-1] == commands.Start(chosen)
        application.do(commands.NewGame())
        expect(watching.get_by_text("some are on")).to_be_visible()


def test_a_refusal_is_explained_and_nothing_typed_is_lost(watching):
    watching.get_by_label("Who is playing?").fill("Ann, ann")
    press(watching, "Save")
    expect(watching.locator("#toast")).to_contain_text("Two players are called")
    expect(watching.get_by_label("Who is playing?")).to_have_value("Ann, ann")


def test_the_deal_is_mended_on_the_picture(application, watching):
    press(watching, "Add or drop a card")
    tap_picture(watching, (0.7, 0.4))
    until(watching, lambda: application.commands)
    assert application.commands.pop().at == pytest.approx((0.7, 0.4), abs=0.01)
    press(watching, "Limit the area")
    tap_picture(watching, (0.8, 0.1))
    tap_picture(watching, (0.1, 0.9))
    expect(watching.get_by_role("button", name="Use the whole picture")).to_be_visible()
    assert sum(application.snapshot().setup.area, ()) == pytest.approx((0.1, 0.1, 0.8, 0.9), abs=0.01)
    watching.get_by_label("Row 1 is at the").select_option("left")
    until(watching, lambda: application.snapshot().setup.first_row == "left")


def test_an_unfinished_game_is_offered(application, watching):
    application.show(resumable=SavedGame(7, datetime(2026, 3, 7), {"Ann": 3, "Ben": 2}, (), False, 14))
    press(watching, "Resume the game")
    until(watching, lambda: application.commands == [commands.ResumeGame(7)])


def test_faces_show_only_while_they_are_up(application, watching):
    with application.start().playing() as table:
        table.turn("1,1", "1,2")
    expect(watching.get_by_role("img", name="7 of hearts")).to_be_visible()
    expect(watching.get_by_role("img", name="King of spades")).to_be_visible()
    with application.playing() as table:
        table.back()
    expect(watching.locator(".card")).to_have_count(0)

    application.layout = PICTURES
    with application.start(deck="pictures").playing() as table:
        table.turn("1,3")
    expect(watching.get_by_role("img", name="Picture 3")).to_have_js_property("naturalWidth", 96)


def test_the_arrow_runs_from_the_card_to_its_place(application, watching):
    with application.start().playing() as table:
        misplace(table)
    expect(watching.locator("#marks .arrow")).to_have_count(1)
    arrow, home = watching.evaluate(ARROW_AND_HOME)
    start = arrow[1:].partition("Q")[0].split()
    assert float(start[0]) / 1000 == pytest.approx(share(spot("2.9,3"))[0], abs=0.001)
    assert home / 1000 == pytest.approx(share(spot("1,2"))[0], abs=0.001)
    with application.playing() as table:
        table.move("1,2", to="1,2")
    expect(watching.locator(".flag, #marks .arrow")).to_have_count(0)


def test_a_card_moved_on_purpose_asks_who_did_it(application, watching):
    with application.start().playing() as table:
        table.miss().move("2,4", to="2.9,4", then=5)
    press(watching, "It was deliberate")
    watching.get_by_role("dialog").get_by_role("button", name="Ann").click()
    expect(card_of(watching, "Ann")).to_contain_text("Misses a turn")
    with application.playing() as table:
        table.miss()
    expect(watching.locator(".news")).to_contain_text("Ann's turn is skipped")
    expect(heading(watching)).to_have_text(turn_of("Ben"))


def test_a_disrupted_table_is_restored_from_the_last_good_picture(application, watching):
    application.layout = TWELVE
    with application.start().playing() as table:
        table.miss()
        for column in range(1, 7):
            table.move(f"2,{column}", to=f"{2.6 + column % 3 * 0.2},{column + column % 2 * 0.4}", then=0.1)
        table.wait(5)
    press(watching, "Restore from the last good picture")
    expect(watching.locator("#last-good")).to_be_visible()
    expect(watching.locator("#last-good")).to_have_js_property("naturalWidth", 960)
    expect(watching.locator("#marks .arrow")).to_have_count(6)
    press(watching, "Agree on the table as it is")
    expect(watching.locator("#last-good")).to_be_hidden()


def test_a_face_seen_in_a_dispute_goes_when_play_goes_on(application, watching):
    with application.start().playing() as table:
        table.miss()
    expect(heading(watching)).to_have_text(turn_of("Ben"))
    tap_picture(watching, share(spot("1,2")))
    sheet = watching.get_by_role("dialog", name="Row 1, column 2")
    sheet.get_by_text("See this card's face").click()
    press(watching, "We all agree")
    expect(sheet.get_by_role("img", name="King of spades")).to_be_visible()
    with application.playing() as table:
        table.turn("2,3")
    expect(watching.get_by_role("img", name="King of spades")).to_have_count(0)


def test_past_turns_are_reassigned_inserted_corrected_and_undone(application, watching):
    with application.start().playing() as table:
        table.pair(1).miss("1,2", "1,3")
    expect(score(watching, "Ann")).to_have_text("1")
    press(watching, "Turns", "Correct turn 1", "It was Ben's")
    expect(score(watching, "Ben")).to_have_text("1")
    press(watching, "Undo")
    expect(score(watching, "Ben")).to_have_text("0")

    press(watching, "Turns", "Add a missed turn")
    watching.get_by_label("How it ended").select_option(label="A match")
    watching.get_by_text("Which cards").click()
    watching.get_by_label("row 1, column 4").check()
    watching.get_by_label("row 2, column 4").check()
    press(watching, "Add the turn")
    expect(score(watching, "Ben")).to_have_text("1")
    assert application.table.game.log[-1].cards == (3, 7)

    press(watching, "Turns", "Correct turn 2")
    watching.get_by_text("The cards were misread").click()
    watching.get_by_label("Card 1 was").select_option(label="10 of clubs")
    watching.get_by_label("Card 2 was").select_option(label="Joker")
    press(watching, "Correct the cards")
    until(watching, lambda: getattr(application.table.game.log[-1], "faces", None) == ("10C", "JOKER"))


def test_players_come_and_go_and_the_game_ends_early(application, watching):
    with application.start().playing() as table:
        table.pair(1).miss("1,2", "1,3")
    press(watching, "Players")
    watching.get_by_label("Name", exact=True).fill("007")
    press(watching, "Join the game", "Make it 007's turn")
    expect(heading(watching)).to_have_text(turn_of("007"))
    press(watching, "Players", "Ben leaves")
    expect(watching.get_by_text("Has left")).to_be_visible()
    press(watching, "Players", "End the game")
    expect(heading(watching)).to_have_text("Ann wins")
    watching.get_by_text("Replay and statistics").click()
    press(watching, "Next")
    expect(watching.locator(".step:visible")).to_contain_text("Turn 2: Ann, a miss")
    expect(watching.locator(".board .face:visible")).to_have_text(["K♠", "2♦"])
    press(watching, "Turns", "Correct turn 2", "It was Ben's")
    expect(watching.locator(".step:visible")).to_contain_text("Turn 2: Ben, a miss")
    press(watching, "Play again")
    expect(score(watching, "Ann")).to_have_text("0")


def test_the_keyboard_keeps_its_place_and_reaches_the_table(application, watching):
    with application.start().playing() as table:
        table.miss()
    watching.locator("#pause").press("Enter")
    expect(heading(watching)).to_have_text("Paused")
    watching.keyboard.press("Enter")
    expect(heading(watching)).to_have_text(turn_of("Ben"))
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"):
        watching.locator("#picture").press(key)
    expect(watching.get_by_role("dialog", name="Row 1, column 4")).to_be_visible()


def test_pictures_are_deleted_from_the_history(application, server, page):
    application.stored_bytes = 2_400_000
    page.goto(server.url + "games")
    page.get_by_text("Delete the pictures").click()
    press(page, "Delete them for good")
    expect(page.get_by_text("No pictures are stored.")).to_be_visible()


def test_the_page_says_when_pelman_has_gone_and_picks_up_a_new_run(application, page):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]  # cheroot can take a port again at once only if it was asked for
    with application.start().playing() as table:
        table.turn("1,1")
    faces_in_sight = page.locator("#live:visible, .card:visible")
    with Server(application, port) as first:
        page.goto(first.url)
        expect(faces_in_sight).to_have_count(2)
    expect(page.get_by_text("lost touch")).to_be_visible()
    expect(faces_in_sight).to_have_count(0)  # that card may be face down by now
    with Server(FakeApplication().start(["Cy", "Di"]), port) as second:
        assert second.url == first.url
        expect(heading(page)).to_have_text(turn_of("Cy"))
        expect(page.get_by_text("lost touch")).to_be_hidden()
