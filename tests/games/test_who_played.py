"""Families do not keep to the order of play. The score is the piles all the same."""

import pytest

from pelman.simulator.game import Seat, Table
from pelman.simulator.script import ChangeSeat, Drop, PickUp, Try, Wait
from referee.settings import Settings
from tests.games.table import EIGHT, TWELVE, Family, camera, flags

THREE = Settings(("Ann", "Ben", "Cat"))
TWO_LAPS = [Try("7H KS"), Try("2D 9S"), Try("4C AH"), Try("KD 2C")]
ROUND_THE_TABLE = [Try("7H KS"), Try("2D 9S"), Try("9H KD")]
PILES_IN_VIEW = {"table": Table(piles="up"), "camera": camera(size=(960, 540), fps=8, margin=1.6)}


@pytest.fixture
def ideal():
    return Family(ideal=True)


def reminders(family):
    return [line["event"] for line in family.lines].count("out_of_turn")


def test_a_forgotten_extra_turn_is_mentioned_once_and_the_next_pair_is_its_winners(family):
    script = [*ROUND_THE_TABLE, Try("7H 7C"), Try("2D 2C", by="Ben"), Try("9S KS"), Try("KD KS")]
    result = family.play(script, EIGHT, rules=THREE)
    assert (result["scores"], result["sure"], reminders(family)) == ({"Ann": 1, "Ben": 1, "Cat": 1}, True, 1)


def test_play_carries_on_from_whoever_played_out_of_turn(ideal):
    script = [*ROUND_THE_TABLE, Try("7H 2C", by="Ben"), Try("2D 2C")]
    assert ideal.play(script, EIGHT, rules=THREE)["scores"] == {"Ann": 0, "Ben": 0, "Cat": 1}


def test_a_pair_won_in_a_do_over_stands(ideal):
    result = ideal.play([*TWO_LAPS, Try("KD KS", by="Ben")], TWELVE)
    assert (result["scores"], reminders(ideal)) == ({"Ann": 0, "Ben": 1}, 1)


@pytest.mark.parametrize("third", ["7C", "KD"])
def test_a_pair_kept_after_a_third_card_is_the_childs(ideal, third):
    script = [Try("2D 9S"), Try("9H 2C"), Try("7H KS", third=third), Try("2D 2C")]
    assert ideal.play(script, EIGHT)["scores"] == {"Ann": 2, "Ben": 0}


def test_a_pair_that_a_helper_carries_to_the_childs_pile_is_the_childs(family):
    script = [Try("7H 7C"), Try("2D 9S"), Try("2D 2C"), Try("9S KS"), Try("9S 9H", helper="Ben")]
    assert family.play(script, EIGHT, **PILES_IN_VIEW)["scores"] == {"Ann": 2, "Ben": 1}


def test_two_on_one_side_are_told_apart_with_elbows_a_left_hand_and_bare_arms(family):
    seats = (Seat(66, elbow=15, cuff=8.5), Seat(114, left_handed=True, elbow=20))
    script = [*TWO_LAPS, Try("7H 7C"), Try("2D 2C", by="Ben"), Wait(1)]
    assert family.play(script, TWELVE, seats=seats)["scores"] == {"Ann": 1, "Ben": 1}


def test_players_who_change_seats_keep_their_pairs(ideal):
    before = [Try("7H 7C"), Try("2D 9S"), Try("2D 2C"), Try("9S KS")]
    after = [Try("9S 9H"), Try("4C KS"), Try("KD KS"), Try("4C AH"), Try("4C 4D"), Try("AH AS")]
    result = ideal.play([*before, ChangeSeat("Ann", "Ben"), *after], TWELVE, **PILES_IN_VIEW)
    assert result["scores"] == {"Ann": 4, "Ben": 2}


def test_with_one_turn_each_the_turn_passes_after_a_pair_from_whoever_was_chosen_to_start(ideal):
    rules = Settings(("Ann", "Ben"), one_turn_each=True, first="Ben")
    result = ideal.play([Try("7H 7C"), Try("2D 2C"), Try("KS KD")], rules=rules)
    assert (result["scores"], reminders(ideal)) == ({"Ann": 1, "Ben": 2}, 0)


def test_a_card_on_the_floor_is_missed_and_rejoins_in_an_emptied_square(family):
    script = [Try("7H 7C"), Drop("KS"), Try("2D 9S"), PickUp(into="7H"), Wait(1), Try("KS KD")]
    result = family.play(script, EIGHT)
    assert (flags(result), result["scores"]) == (["missing"], {"Ann": 1, "Ben": 1})
