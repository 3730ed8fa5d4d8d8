"""Asking by place and by face, and what is drawn over the table."""

import re

from playwright.sync_api import expect

from referee.rulings import AskFace
from tests.referee.table import deal, spot
from tests.web.fake import FakeApplication, share
from tests.web.gestures import press, tap_picture
from tests.web.scenes import TWO_DECKS
from web import marks
from web.app import create_app


def box(page, selector):
    found = page.locator(selector).bounding_box()
    return found["x"], found["y"], found["x"] + found["width"], found["y"] + found["height"]


def labels(view):
    return {(label.word, label.number): (label.at, label.out) for label in marks.labels(view)}


def test_every_place_is_listed_once_and_in_order_even_after_a_swap(application, client):
    with application.start().playing() as table:
        places = table.game.log[0].places
        table.send(type(table.game.log[0]), places[::-1]).wait(3)
        table.miss("1,1", "2,4").swap_unseen("1,1", "2,4").miss()
    listed = re.findall(r'data-sheet="/places/(\d+)">([^<]+)', client.get("/places").text)
    assert listed == [(str(place.card), place.name) for place in places]


def test_the_list_asks_about_the_card_that_lies_in_an_emptied_place(application, client):
    with application.start().playing() as table:
        table.pair(4).turn("1,1", "1,2").put("1,1", at="1,4").back()
    listed = client.get("/places").text
    assert 'data-sheet="/places/0">row 1, column 4</button>' in listed
    assert 'data-sheet="/places/0">row 1, column 1 <small>empty' in listed


def test_a_swapped_place_shows_the_face_that_lies_there_now(application, server, page):
    with application.start().playing() as table:
        table.turn("1,1", "1,2").put("1,1", at="1,2").put("1,2", at="1,1").wait(3)
    page.goto(server.url)
    expect(page.locator("#live")).to_be_visible()
    tap_picture(page, share(spot("1,1")))
    expect(page.locator(".verdict")).to_contain_text("It belongs at row 1, column 2.")
    page.get_by_text("See this card's face").click()
    press(page, "We all agree: show it")
    expect(page.locator("#sheet .shown").get_by_label("king of spades")).to_be_visible()


def test_nothing_is_told_by_face_until_the_table_agrees(application, client):
    with application.start().playing() as table:
        table.miss()
    assert client.get("/places/by-face").status_code == 404


def test_pictures_to_ask_about_are_served_only_while_the_table_is_asking():
    application = FakeApplication("p1 p2 p3 p4\np1 p2 p3 p4").start(deck="pictures")
    client = create_app(application).test_client()

    def served():
        return [n for n in (1, 2, 3) if client.get(f"/games/current/faces/p{n}.jpg").status_code == 200]

    with application.playing() as table:
        table.miss()
    assert served() == []
    application.rule(AskFace(0))
    assert served() == [1, 2]
    assert client.get("/places/by-face").text.count("<img") == 2
    with application.playing() as table:
        table.miss("1,3", "1,4")
    assert served() == []


def test_rows_and_columns_are_labelled_beyond_their_first_places():
    found = labels(deal().view)
    assert len(found) == 2 + 6
    assert found["row", 2] == (spot("2,1"), (-1, 0))
    assert found["col", 5] == (spot("1,5"), (0, -1))


def test_a_place_beyond_the_picture_is_not_labelled_at_its_edge():
    client = create_app(FakeApplication(TWO_DECKS).start()).test_client()
    drawn = client.get("/api/screen").json["sight"]["marks"]
    assert re.findall(r"col</tspan> (\d+)", drawn) == list("12345678")


def test_both_cards_of_a_swap_get_an_arrow():
    view = deal().miss("1,1", "2,4").swap_unseen("1,1", "2,4").miss().view
    arrows = {(place.lies_at, place.at) for place in marks.flagged(view)}
    assert arrows == {(spot("1,1"), spot("2,4")), (spot("2,4"), spot("1,1"))}


def test_a_stray_card_keeps_its_arrow_and_its_home_alone_is_labelled(application, server, page):
    with application.start().playing() as table:
        table.pair(2).turn("2,1", "2,3").put("2,1", at="1,2").back()
    page.goto(server.url)
    expect(page.locator("#marks .place")).to_have_text(["row 1", "row 2", "col 1", "col 2", "col 3", "col 4"])
    left, top, right, bottom = box(page, "#marks .home")
    words = box(page, "#marks .belongs")
    assert left < words[0] and top < words[1] and words[2] < right and words[3] < bottom

    press(page, "It was deliberate")
    expect(page.locator(".astray")).to_contain_text("went down at row 1, column 2")
    expect(page.locator("#marks .arrow")).to_have_count(1)
    for place in ("2,1", "1,2"):  # the empty place, and the stray card
        tap_picture(page, share(spot(place)))
        expect(page.locator(".verdict")).to_contain_text(
            "was put at row 1, column 2 in turn 2. It belongs at row 2, column 1."
        )
        press(page, "Close")
    press(page, "Leave it there")
    expect(page.locator("#marks .arrow")).to_have_count(0)


def test_the_seven_was_there_is_asked_by_face_and_goes_when_play_goes_on(application, server, page):
    with application.start().playing() as table:
        table.miss()
    page.goto(server.url)
    page.locator('[data-sheet="/places"]').click()
    page.get_by_text("Ask by face").click()
    page.get_by_role("button", name="7", exact=True).click()
    expect(page.locator(".verdict")).to_have_text("It was seen at row 1, column 1 in turn 1.")
    with application.playing() as table:
        table.turn("1,3")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".shown")).to_have_count(0)
