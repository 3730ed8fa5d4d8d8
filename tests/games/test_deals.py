"""Deals, decks, tables and variations of the rules."""

import pytest

from pelman.simulator.deals import grid, scattered
from pelman.simulator.game import Deck, Table
from pelman.simulator.script import DealOut, Nudge, Try, Wait
from referee.settings import Settings
from tests.games.table import EIGHT, camera

MISS_THEN_PAIR = [Try("7H KS"), Try("7C 7H")]
BEN_WINS_ONE = {"Ann": 0, "Ben": 1}
TWO = ("Ann", "Ben")


def test_a_deal_with_a_pause_some_straightening_and_a_ragged_last_row_is_counted_whole(family):
    ragged = grid("7H KS 2D 9S 9H\n2C 7C KD")
    result = family.play([DealOut(pause_after=4), Nudge("KD"), *MISS_THEN_PAIR], ragged)
    assert (result["cards_dealt"], result["scores"]) == (8, BEN_WINS_ONE)


def test_a_face_glimpsed_while_dealing_is_not_play(family):
    assert len(family.play([DealOut(glimpse="2D"), *MISS_THEN_PAIR])["turns"]) == 2


def test_an_odd_deal_with_a_joker_can_be_played(family):
    result = family.play([Try("7H JOKER"), Try("7C 7H")], grid("7H KS JOKER 2D\n2C 7C KD"))
    assert (result["cards_dealt"], result["scores"]) == (7, BEN_WINS_ONE)


def test_a_scattered_deal_is_followed(family):
    deal = scattered("7H KS 2D 2C 7C KD")
    assert family.play(MISS_THEN_PAIR, deal, camera=camera(size=(800, 450)))["scores"] == BEN_WINS_ONE


@pytest.mark.parametrize(
    ("table", "deck"),
    [
        pytest.param(Table("white"), Deck(indices="four"), id="white on white"),
        pytest.param(Table("dark"), Deck("stars", (45, 40, 42), border=False), id="dark on dark"),
        pytest.param(Table("gingham"), Deck("stripes", indices="jumbo"), id="gingham"),
        pytest.param(Table("mat"), Deck("medallion"), id="printed outlines"),
        pytest.param(Table("wood", ("mug", "phone", "notepad")), Deck(), id="clutter"),
    ],
)
def test_only_the_cards_are_cards_on_any_table(family, table, deck):
    result = family.play([Try("7H 7C"), Try("KS 2C")], table=table, deck=deck)
    assert (result["cards_dealt"], result["scores"]) == (6, {"Ann": 1, "Ben": 0})


@pytest.mark.parametrize("back", ["stars", "grey", "wood"])
def test_pictures_match_any_way_up_and_look_alikes_do_not(family, back):
    tiles = grid("p0 p1 p6 p7\np7 p6 p0 p1")
    script = [Try("p0 p1"), Try("p0' p0"), Try("p6 p7'")]
    assert family.play(script, tiles, deck=Deck(back, border=False))["scores"] == BEN_WINS_ONE


def test_suit_matching_needs_the_suits_to_agree(family):
    rules = Settings(TWO, match="identical")
    result = family.play([Try("7H 7D"), Try("7H' 7H")], grid("7H 7D KS\nKS 7H 7D"), rules=rules)
    assert result["scores"] == BEN_WINS_ONE


def test_turn_three_takes_three_alike_and_may_stop_after_two_unlike(family):
    rules = Settings(TWO, turn_three=True)
    result = family.play([Try("7H KS"), Try("7C 7H 7D")], grid("7H KS 7D\nKC 7C KD"), rules=rules)
    assert result["scores"] == BEN_WINS_ONE


def test_teams_with_the_one_flip_opening(family):
    rules = Settings(("Ann", "Ben", "Cat"), teams=2, one_flip=True)
    script = [Try("7H"), Try("KS"), Try("7C"), Try("KD KS"), Try("7H 7C")]
    assert family.play(script, grid("7H KS\nKD 7C"), rules=rules)["winners"] == ["Ben"]


def test_against_the_clock_a_miss_does_not_end_the_turn_but_the_buzzer_does(family):
    script = [Try("7H KS"), Try("7C 7H"), Wait(2), Try("2D 2C")]
    assert family.play(script, EIGHT, rules=Settings(TWO, clock=12))["scores"] == {"Ann": 1, "Ben": 1}


def test_cards_studied_face_up_are_not_turns(family):
    assert family.play(MISS_THEN_PAIR, rules=Settings(TWO, study=2))["scores"] == BEN_WINS_ONE
