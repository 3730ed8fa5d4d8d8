from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.names import split_names, stand_ins
from referee.rulings import Join, Leave, TurnIs
from referee.seating import next_settings, reseated
from referee.settings import Refused, Settings
from tests.referee.table import deal

LAYOUT = "7H KS 2D\n7C KD 2C"


def after_a_miss(players=("Ann", "Ben"), **rules):
    table = deal(LAYOUT, players=players, **rules)
    table.turn("1,1", "1,2").back()
    return table


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann and Ben", ("Ann", "Ben")),
        ("Ann & Ben", ("Ann", "Ben")),
        ("Ann, Ben and Cat", ("Ann", "Ben", "Cat")),
        ("Ann, Ben, AND Cat,", ("Ann", "Ben", "Cat")),
        ("Andy; Mary Ann + Sandy", ("Andy", "Mary Ann", "Sandy")),
        ("安\u3001本", ("安", "本")),
    ],
)
def test_names_are_split_as_people_list_them(typed, names):
    assert split_names(typed) == names


@settings(max_examples=50, derandomize=True)
@given(st.text("adn ,&+A", max_size=20))
def test_the_names_that_the_form_shows_are_read_back_as_they_were(typed):
    names = split_names(typed)
    assert ",".join(split_names(",".join(names))) == ",".join(names)


def test_late_names_keep_the_turns_and_the_rulings():
    table = deal(LAYOUT, players=stand_ins())
    table.send(TurnIs, "Player 2")
    table.turn("1,1", "2,1").take()
    view = reseated(table.game, Settings(("Ann", "Ben", "Cat"))).view()
    assert (view.scores, view.player) == ({"Ann": 0, "Ben": 1, "Cat": 0}, "Ben")


def test_names_that_would_lose_a_ruling_are_refused():
    table = deal(LAYOUT, players=stand_ins())
    table.send(TurnIs, "Player 2")
    with pytest.raises(Refused, match="ruling"):
        reseated(table.game, Settings(("Ann",)))


def test_the_lead_moves_on_from_whoever_really_started():
    assert next_settings(after_a_miss().game).first == "Ben"
    assert next_settings(after_a_miss(first="Ben").game).first == "Ann"
    assert next_settings(deal(LAYOUT, first="Ben").game).first == "Ben"  # who has not had a go yet


def test_the_next_game_seats_the_players_as_they_now_are():
    table = after_a_miss(("Ann", "Ben", "Cat"), one_turn_each=True)
    table.send(Join, "Dev")
    table.send(Leave, "Ben")
    assert next_settings(table.game) == Settings(("Ann", "Cat", "Dev"), one_turn_each=True, first="Cat")


def test_teams_that_can_no_longer_be_made_are_given_up():
    table = after_a_miss(("Ann", "Ben", "Cat"), teams=2)
    table.send(Leave, "Ann")
    assert next_settings(table.game) == Settings(("Ben", "Cat"), first="Ben")


def test_a_newcomer_takes_a_turn_at_leading_and_the_players_own_choice_stands():
    game, wanted = after_a_miss(first="Ben").game, Settings(("Ann", "Ben", "Cat"))
    assert next_settings(game, wanted).first == "Cat"
    assert next_settings(game, replace(wanted, first="Ben")).first == "Ben"
