"""The players' tokens and piles, and putting the piles right."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from referee.rulings import Join
from tests.referee.table import TWELVE
from tests.web.gestures import card_of, heading, pile, press, score, turn_of
from tests.web.scenes import (
    EIGHT_PLAYERS,
    LAPTOP_SIZE,
    PICTURES,
    TWO_DECKS,
    win_a_pair_unseen,
    win_from_two_decks,
)
from web.wording import TOKENS, tokens


@pytest.fixture
def page(application, server, new_page):
    application.layout = TWELVE
    page = new_page(viewport=LAPTOP_SIZE)
    page.goto(server.url)
    return page


def look_of(token):
    return token.evaluate("svg => [getComputedStyle(svg).backgroundColor, svg.innerHTML]")


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.text(min_size=1, max_size=8), min_size=2, max_size=12, unique=True))
def test_tokens_differ_and_outlast_a_change_of_seats_and_a_newcomer(names):
    newcomer, *starters = names
    before = tokens(starters, starters)
    assert len(set(before.values())) == min(len(starters), len(TOKENS))
    assert tokens(starters[::-1], [newcomer, *starters]).items() > before.items()


def test_the_headline_shows_the_token_of_whoever_plays(application, page):
    with application.start().playing() as table:
        table.miss()
    expect(heading(page)).to_have_text(turn_of("Ben"))
    bens = look_of(card_of(page, "Ben").locator(".token"))
    assert look_of(page.locator(".headline .token")) == bens
    application.rule(Join(0, "Cat", after="Ann"))
    expect(card_of(page, "Cat")).to_be_visible()
    assert look_of(card_of(page, "Ben").locator(".token")) == bens


def test_eight_players_and_two_decks_fit_a_laptop(application, page):
    application.layout = TWO_DECKS
    with application.start(EIGHT_PLAYERS, teams=2).playing() as table:
        win_from_two_decks(table, 51)
    expect(page.locator(".pair")).to_have_count(51)
    for player, pairs in table.scores.items():
        expect(pile(page, player)).to_have_count(pairs)
    expect(page.locator(".team b")).to_have_text([str(team.score) for team in table.view.teams])
    colours, shapes = zip(*map(look_of, page.locator(".scores .token").all()), strict=True)
    assert len(set(colours)) == len(set(shapes)) == 8
    cards = page.locator("#scores").bounding_box()
    assert cards["y"] + cards["height"] <= page.locator("#controls").bounding_box()["y"]


def test_a_pair_is_given_to_another_player_and_nothing_else_changes(application, page):
    with application.start(["Ann", "Ben", "Cat"]).playing() as table:
        table.pair(1, 2).miss("1,3", "1,4").pair(3)
    expect(pile(page, "Ann")).to_have_text(["7♥", "K♠"])
    press(page, "Ann's pair 1: 7 of hearts", "Give it to Cat")
    expect(pile(page, "Cat")).to_have_text(["7♥"])
    expect(pile(page, "Ann")).to_have_text(["K♠"])
    expect(page.locator(".score")).to_have_text(["1", "1", "1"])
    expect(heading(page)).to_have_text(turn_of("Ben"))


def test_a_won_picture_shows_in_the_pile_or_else_a_back(application, page):
    application.layout = PICTURES
    page.route("**/faces/p2.jpg*", lambda route: route.fulfill(status=404))
    with application.start(deck="pictures").playing() as table:
        table.pair(1, 2)
    kept, deleted = (pile(page, "Ann").nth(number).locator("img") for number in range(2))
    expect(kept).to_have_js_property("naturalWidth", 96)
    expect(deleted).to_be_hidden()
    expect(kept).to_be_visible()


def test_a_sure_result_shows_the_winner_and_the_piles_and_folds_the_rest(application, page):
    with application.start().playing() as table:
        table.pair(1).miss("1,2", "1,3").pair(2, 3, 4, 5, 6)
    expect(heading(page)).to_have_text("Ben wins")
    expect(page.locator(".pair:visible")).to_have_count(6)
    expect(page.locator(".doubts")).to_have_count(0)
    export = page.get_by_role("link", name="Export")
    expect(export).to_be_hidden()
    page.get_by_text("Replay and statistics").click()
    expect(export).to_be_visible()


@pytest.fixture
def in_doubt(application, page):
    with application.start().playing() as table:
        win_a_pair_unseen(table.pair(1, 3, 4).miss("1,2", "1,5"), 2)
    expect(page.get_by_role("button", name="Check the piles")).to_be_visible()
    with application.playing() as table:
        table.pair(5, 6)
    expect(heading(page)).to_have_text("Ann and Ben win, I think")
    return table


def test_a_result_in_doubt_says_why_until_the_piles_agree(in_doubt, page, client):
    state = client.get("/api/state").json
    assert not state["sure"]
    expect(page.locator(".doubts p")).to_have_text(state["doubts"])
    press(page, "Yes, they agree")
    expect(heading(page)).to_have_text("Ann and Ben win")
    expect(page.locator(".doubts")).to_have_count(0)
    state = client.get("/api/state").json
    assert (state["sure"], state["doubts"]) == (True, [])


def test_piles_that_do_not_agree_are_put_right_on_one_sheet(in_doubt, page):
    sheet = page.get_by_role("dialog")
    press(page, "No, put them right")
    for buttons, totals in (
        (["Ben's pair 1", "Give it to Ann"], ["4", "2"]),
        (["Ann's pair 1", "Nobody won it"], ["3", "2"]),
        (["Ann has a pair that is not shown"], ["4", "2"]),
    ):
        press(sheet, *buttons)
        expect(sheet.locator(".total")).to_have_text(totals)
    press(sheet, "The piles agree")
    expect(heading(page)).to_have_text("Ann wins")
    expect(score(page, "Ann")).to_have_text("4")


def test_turns_give_their_time_and_only_on_asking_their_places(application, page):
    with application.start().playing() as table:
        table.wait(62).miss("1,2", "2,5")
    press(page, "Turns")
    sheet = page.get_by_role("dialog")
    expect(sheet.locator("time")).to_have_text("1:05")
    assert "column" not in sheet.inner_html()
    press(page, "Show the places")
    expect(sheet).to_contain_text("row 1, column 2 and row 2, column 5")
    press(page, "Close", "Turns")
    expect(sheet.locator("time")).to_be_visible()
    assert "column" not in sheet.inner_html()
