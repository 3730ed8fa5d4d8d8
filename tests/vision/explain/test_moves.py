"""Backs that go astray or are slid about, from evidence alone."""

import random

import pytest

from referee.observations import PutDown
from tests.vision.explain.table import Table, with_a_hole


@pytest.mark.parametrize("fps", [6, 8, 15])
def test_quick_hands_put_a_card_into_the_hole_next_to_its_place(fps):
    table = with_a_hole(fps=fps).turn("1,3", "KS").turn("2,4", "2D")
    table.lift("1,3", then=0).back("1,2", then=0.2).turn_down("2,4", then=2)
    [astray] = [each for each in table.events if isinstance(each, PutDown) and each.card == 2]
    assert astray.sure
    assert "1,3 down at 1,2" in table.told()


def test_a_back_that_is_slid_elsewhere_has_moved():
    table = with_a_hole().lift("2,3", then=0).back("1.6,2.2", then=0.125).lift("1.6,2.2", then=0)
    assert table.back("1,1", then=2).told() == ["2,3 moved at 1,1"]


def test_a_new_back_is_not_a_hidden_card_until_that_cards_place_shows_bare():
    table = with_a_hole().arm("2,3").lift("2,3").back("1,1", then=3)
    assert table.told() == []
    assert table.arm(then=2).told() == ["2,3 moved at 1,1"]


def test_a_whole_deal_swept_off_is_gone():
    table = Table()
    assert table.lift(*table.names, then=1).told() == [f"{name} gone" for name in table.names]


def test_cards_are_followed_again_after_they_were_stirred_all_over_the_table():
    pick, table = random.Random(0), Table(3, 6)
    for _ in range(8):
        table.lift(*table.lying, then=0)
        for _ in table.names:
            table.back(f"{pick.uniform(0, 4):.2f},{pick.uniform(0, 7):.2f}", then=0)
        table.wait(0.125)
    table.lift(*table.lying, then=0)
    for name in table.names:
        table.back(name, then=0)
    table.wait(5).told()
    assert [card.lies for card in table.explainer.cards] == ["down"] * 18
    assert [line.split()[1] for line in table.turn("2,2", "7H").told()] == ["up"]


def test_a_back_that_is_glimpsed_just_short_of_where_it_stops_has_still_moved():
    table = with_a_hole().lift("1,3", then=0).back("1,2.28", then=0.125).lift("1,2.28", then=0)
    assert table.back("1,2", then=2).told() == ["1,3 moved at 1,2"]


def test_a_faint_back_under_the_hand_that_lifts_a_face_does_not_hide_where_the_card_goes_down():
    table = Table().turn("1,1", "7H").lift("1,1", then=0)
    table.back("1,1", log_odds=0.2, then=0.25).lift("1,1").back("3,1", then=3)
    assert table.told() == ["1,1 up", "1,1 down at 3,1"]


def test_a_back_that_was_caught_once_and_then_covered_has_not_gone_down_there():
    table = with_a_hole().turn("2,4", "KS").lift("2,4", then=1)
    table.back("1,1", then=0.125).arm("1,1", then=0).lift("1,1", then=5)
    table.arm(then=0).back("2,4", then=2)
    assert [line for line in table.told() if "down" in line] == ["2,4 down"]
