"""Decks and tables on which a back, a face and the bare table are easily taken for one another."""

import pytest

from pelman.simulator.deals import grid
from pelman.simulator.game import Deck, Table
from pelman.simulator.script import Cover, DealOut, Knock, Move, Try, Uncover, Wait
from referee.settings import Settings
from tests.games.table import EIGHT, camera, flags, ranks

TILES = grid("p0 p1 p6 p7\np7 p6 p0 p1")
BLUE = (140, 70, 30)
BEN_WINS_ONE = {"Ann": 0, "Ben": 1}


def test_the_empty_outlines_of_a_mat_are_not_learnt_as_backs_while_cards_are_dealt(family):
    script = [DealOut(pause_after=3), Try("7H 7C"), Try("KS 2C")]
    result = family.play(script, table=Table("mat", piles="holes up"), deck=Deck("stripes"))
    assert (result["cards_dealt"], result["scores"]) == (6, {"Ann": 1, "Ben": 0})


def test_a_blue_back_moved_across_a_blue_mat_is_found_again(family):
    script = [Try("7H KS"), Move("KD"), Wait(2), Try("KD KS")]
    view = camera(size=(800, 450), margin=1.6)
    result = family.play(script, table=Table("mat"), deck=Deck(colour=BLUE, border=False), camera=view)
    assert (flags(result), result["scores"]) == (["moved"], BEN_WINS_ONE)


@pytest.mark.parametrize("cover", ["mug", "hand"])
def test_a_thing_on_a_plain_back_is_not_a_picture(family, cover):
    script = [Try("p0 p1"), Cover("p6", by=cover), Wait(2), Uncover(), Try("p0' p0")]
    result = family.play(script, TILES, deck=Deck("grey"), table=Table("white"))
    assert (len(result["turns"]), flags(result)) == (2, [])


@pytest.mark.parametrize(("back", "surface"), [("medallion", "white"), ("wood", "dark"), ("grey", "mat")])
def test_a_picture_rolled_on_to_the_table_or_a_neighbour_is_one_card(family, back, surface):
    script = [Try("p0 p1", style="rolled"), Try("p7 p7'", style="rolled")]
    result = family.play(script, TILES, deck=Deck(back), table=Table(surface), camera=camera(margin=1.3))
    assert (result["scores"], flags(result)) == (BEN_WINS_ONE, [])


def test_a_knock_on_a_checked_cloth_with_two_cards_left_does_not_lose_the_view(family):
    script = [Try("7H 7C"), Try("KS KD"), Knock((20, 8), 1, after=1.2), Try("2D 2C")]
    assert family.play(script, table=Table("gingham", piles="away"))["finished"]


def test_a_mirrored_nine_is_no_queen(family):
    script = [Try("7H KS"), Try("9S 9H")]
    result = family.play(script, EIGHT, deck=Deck(indices="jumbo"), camera=camera(mirrored=True))
    assert ranks(result["turns"][1]) == ["9", "9"]


def test_studied_faces_stay_with_their_cards_when_arms_hid_some_of_the_turning(family):
    rules = Settings(("Ann", "Ben", "Cat", "Dev"), study=2)
    result = family.play([Try("7H 7C", style="snatched"), Try("KS 2D")], EIGHT, rules=rules)
    assert [ranks(turn) for turn in result["turns"]] == [["7", "7"], ["2", "K"]]
