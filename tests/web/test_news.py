"""What the page says is true now: the headline, the score cards and the list of rulings."""

import html
import re

import pytest

from referee.rulings import End, Pause, Resume, TurnIs, Undo
from tests.referee.table import EIGHT
from tests.web.scenes import misplace


@pytest.fixture
def read(application, client):
    """The words in a region of the page, or on a sheet."""

    def words_in(where):
        application.show()
        sheet = where.startswith("/")
        markup = (
            client.get(where).text if sheet else client.get("/api/screen").json["screen"]["regions"][where]
        )
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())

    return words_in


def test_a_pair_earns_a_word_until_the_next_card(application, read):
    table = application.start().table.pair(1)
    assert "Ann, go again." in read("headline")
    table.turn("1,2")
    assert "go again" not in read("headline")


def test_a_turn_to_be_missed_is_marked_for_as_long_as_the_ruling_stands(application, read):
    table = application.start().table
    misplace(table)
    for _ in range(2):
        table.rule("deliberate")
        assert re.match(r"Ann Misses a turn 0 Ben 0", read("scores"))
        table.send(Undo)
        assert "misses" not in (read("scores") + read("headline")).lower()


def test_an_old_pause_cannot_be_undone(application, read):
    table = application.start().table.miss().send(Pause).send(Resume).miss()
    assert "The game went on." in read("/turns")
    assert "Undo" not in read("/turns")
    table.send(TurnIs, "Ben")
    assert read("/turns").count("Undo") == 1


def test_cards_seen_on_the_end_screen_leave_a_trace(application, read):
    application.start().table.miss().miss().send(End).wait(5).send(Undo)
    assert "The cards were on show at the end" in read("/turns")
    assert "Undo" not in read("/turns")


def test_the_end_of_the_study_is_not_told_in_later_turns(application, read):
    table = application.start(study=5).table.wait(5)
    assert "Study" in read("headline")
    table.deal(EIGHT).wait(3).miss()
    assert read("headline") == "Ben\N{RIGHT SINGLE QUOTATION MARK}s turn"


def test_the_buzzer_is_told_until_the_next_card(application, read):
    table = application.start(clock=10).table.miss().wait(10)
    assert "Time!" in read("headline")
    table.turn("1,1")
    assert "Time!" not in read("headline")
    table.turn("1,2").back()
    assert "Time!" not in read("headline")


def test_a_new_round_no_longer_asks_for_a_deal(application, read):
    table = application.start(rounds=2).table.pair(1, 2, 3, 4)
    assert "Deal again" in read("headline")
    table.deal(EIGHT).wait(3).miss()
    assert read("headline").endswith("turn Round 2 of 2.")


def test_one_flip_is_mentioned_for_each_first_turn(application, read):
    table = application.start(one_flip=True).table
    for card in ("1,1", "1,2"):
        assert "Turn one card only." in read("headline")
        table.turn(card).back()
    assert "one card" not in read("headline")


@pytest.mark.parametrize(
    ("cards", "prompt"), [(["1,1"], "Turn another card."), (["1,1", "1,2"], "Turn the cards back down.")]
)
def test_cards_left_up_get_a_prompt_until_play_goes_on(application, read, cards, prompt):
    table = application.start().table.turn(*cards)
    assert prompt not in read("headline")
    table.wait(120)
    assert prompt in read("headline")
    table.turn(*{"1,2"} - set(cards)).back()
    assert prompt not in read("headline")


def test_a_win_on_level_scores_says_how_it_came(application, read):
    table = application.start(tie="sudden_death").table.pair(1, 2).miss("1,3", "1,4").pair(3, 4)
    table.deal(EIGHT).wait(3).pair(1)
    assert read("headline").endswith("wins By sudden death.")
