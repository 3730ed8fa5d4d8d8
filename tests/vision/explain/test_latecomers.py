"""Cards that were missed at the deal, or lost, and come back."""

import pytest

from tests.vision.explain.table import Table, pair_taken, with_a_hole


def test_a_card_from_the_floor_rejoins_wherever_it_is_put():
    assert with_a_hole().lift("2,2", then=30).back("1,1", then=3).told() == ["2,2 gone", "2,2 down at 1,1"]


def test_a_pile_is_not_taken_for_the_card_on_the_floor():
    table = pair_taken(Table()).back("1,0", then=8)
    table.lift("2,2", then=12).arm("1,0").turn("1,3", "KS").arm(then=8)
    assert table.told()[4:] == ["2,2 gone", "1,3 up"]


def test_a_card_missed_at_the_deal_joins_when_its_face_shows():
    table = Table(missed=["1,2"]).face("1,2", "7H", then=1).turn_down("1,2")
    assert table.told() == ["1,2 joined", "1,2 up", "1,2 down"]


def test_a_face_far_from_the_deal_joins_nothing():
    assert Table(missed=["1,2"]).face("1,8", "7H", then=10).told() == []


def test_two_cards_missed_from_the_rows_join_though_the_count_was_even():
    table = Table(3, 4, missed=["1,2", "3,3"]).face("1,2", "7H", then=2).face("3,3", "KS", then=2)
    assert table.told() == ["1,2 joined", "1,2 up", "3,3 joined", "3,3 up"]


def test_a_face_just_beside_a_whole_deal_joins_nothing():
    assert Table(3, 4).face("2,5", "7H", then=10).told() == []


def test_a_pair_piled_face_up_where_the_pack_lay_does_not_join_the_deal():
    table = Table(missed=["1,4"], spare=["1,4"]).lift("1,4", then=0).arm("1,4", then=1)
    table.turn("2,1", "7H").turn("2,2", "7C").win("2,1", "2,2").lift("2,1", "2,2", then=0.5)
    table.arm(then=0).face("1,4", "7C", then=6)
    assert table.told() == ["2,1 up", "2,2 up", "2,1 gone", "2,2 gone"]


def test_a_lost_card_is_found_when_the_back_that_was_taken_for_a_pile_is_turned():
    table = with_a_hole().back("1,1", then=10).lift("2,4", then=15)
    assert table.told() == ["2,4 gone"]
    assert table.turn("1,1", "KS").told() == ["2,4 up at 1,1"]


@pytest.mark.parametrize(("at_a_time", "joins"), [(2, True), (3, False)])
def test_a_deal_of_nine_lacks_a_card_only_if_it_is_played_in_pairs(at_a_time, joins):
    table = Table(3, 3, at_a_time=at_a_time).face("2,4", "7H", then=2)
    assert ("2,4 joined" in table.told()) == joins
