"""How real players turn cards. None of it is a fault."""

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.game import Table
from pelman.simulator.script import Cover, Nudge, Sweep, Try, Uncover, Wait
from tests.games.table import EIGHT, camera, flags, ranks


def test_a_plain_game_is_followed_to_its_winner(family):
    result = family.play([Try("7H KS"), Try("7C 7H"), Try("2D 2C"), Try("KD KS")])
    assert (result["scores"], result["winners"]) == ({"Ann": 0, "Ben": 3}, ["Ben"])
    assert max(family.verdict.reveal_delays) <= 0.5


@pytest.mark.parametrize("cover", ["hand", "head", "mug", "cat"])
def test_a_covered_card_is_neither_gone_nor_turned(family, cover):
    script = [Try("7H KS"), Cover("KD", by=cover), Try("7H 2D"), Uncover(), Try("KD KS")]
    assert family.play(script, EIGHT)["scores"] == {"Ann": 1, "Ben": 0}


def test_a_long_pause_with_one_player_to_go_is_no_time_out(family):
    result = family.play([Try("7H KS"), Wait(60), Try("7C 7H")], camera=camera(fps=5))
    assert result["scores"] == {"Ann": 0, "Ben": 1}


def test_the_worst_honest_returns_are_not_flagged(family):
    script = [Try("7H KS", stray=0.39), Try("KS 2C", stray=0.39), Try("7C 7H")]
    assert flags(family.play(script)) == []


def test_cards_that_end_up_touching_are_told_apart(family):
    close = grid("7H KS 2D\n2C 7C KD", gap=0.06)
    script = [Try("KS 7C", stray=0.15), Try("2D 7H", stray=0.15), Try("KD KS")]
    assert family.play(script, close)["scores"] == {"Ann": 1, "Ben": 0}


def test_a_card_is_read_with_a_thumb_on_its_index(family):
    result = family.play([Try("7H KS", style="thumb"), Try("2D 2C", style="thumb")])
    assert [ranks(turn) for turn in result["turns"]] == [["7", "K"], ["2", "2"]]


def test_a_card_rolled_on_to_its_neighbour_is_known_by_the_place_that_it_left(family):
    script = [Try("KS 7C", style="rolled"), Try("2D 2C", style="rolled"), Try("7H 7C")]
    assert family.play(script, EIGHT)["scores"] == {"Ann": 0, "Ben": 2}


@pytest.mark.parametrize("piles", ["up", "down", "holes up", "holes down"])
def test_won_pairs_piled_in_view_are_out_of_play(family, piles):
    script = [Try("7H 7C"), Try("2D 2C"), Try("KS 9H"), Try("9S 9H")]
    assert family.play(script, EIGHT, table=Table(piles=piles))["scores"] == {"Ann": 2, "Ben": 1}


def test_a_pair_scooped_up_as_it_lands_is_a_match(family):
    result = family.play([Try("7H 7C", style="snatched"), Try("2D 2C", style="snatched"), Wait(1)])
    assert result["scores"] == {"Ann": 2, "Ben": 0}


def test_a_card_shown_round_in_the_hand_counts_as_turned(family):
    result = family.play([Try("7H KS", style="in_hand"), Try("2D 2C")], questions=1)
    assert result["scores"] == {"Ann": 0, "Ben": 1}


def test_a_card_lifted_without_showing_its_face_has_not_been_turned(family):
    result = family.play([Try("7H KS"), Nudge("KD", lifted=True), Try("2D 2C")], questions=1)
    assert len(result["turns"]) == 2


def test_the_next_player_may_begin_before_the_last_cards_are_down(family):
    result = family.play([Try("7H KS"), Try("2D 7C", early=True), Try("2C 2D", early=True)])
    assert [turn["player"] for turn in result["turns"]] == ["Ann", "Ben", "Ann"]


def test_two_hands_turn_two_cards_at_once(family):
    result = family.play([Try("7H 2C", style="both_hands"), Try("KS KD", style="both_hands")])
    assert result["scores"] == {"Ann": 0, "Ben": 1}


def test_a_card_just_put_down_is_counted_when_turned_again(family):
    result = family.play([Try("7H KS"), Try("KS 7H"), Try("7H 7C")], pace=1.6)
    assert len(result["turns"]) == 3


def test_reveals_of_three_tenths_of_a_second_are_read(family):
    script = [Try("7H KS", look=0.3), Try("2D 7C", look=0.3), Try("KD KS", look=0.3)]
    assert family.play(script, pace=1.6)["scores"] == {"Ann": 1, "Ben": 0}


def test_the_last_pair_swept_up_unturned_goes_to_the_player_whose_turn_it_is(family):
    result = family.play([Try("7H KS"), Try("7H 7C"), Try("2D 2C"), Sweep()])
    assert (result["scores"], result["finished"]) == ({"Ann": 0, "Ben": 3}, True)
