"""Pairs that are won, carried off and piled, from evidence alone."""

import pytest

from referee.observations import Moved, Read
from tests.vision.explain.table import Table, pair_taken, with_a_hole


def test_a_pair_carried_face_up_over_other_cards_turns_none_of_them():
    table = pair_taken(Table())
    for place in ("1,3.02", "2,3.02", "2,4.02"):
        table.face(place, "7C", then=0.125).lift(place, then=0)
    assert table.face("2,6", "7C", then=8).told() == ["1,1 up", "1,2 up", "1,1 gone", "1,2 gone"]


@pytest.mark.parametrize("read_as_a_pair", [True, False])
def test_a_pair_piled_face_down_in_a_hole_is_no_card_gone_astray(read_as_a_pair):
    table = with_a_hole().turn("2,1", "KS").turn("2,4", "KD")
    table.win(*["2,1", "2,4"] * read_as_a_pair).lift("2,1", "2,4", then=0.75).back("1,1", then=10)
    assert table.told() == ["2,1 up", "2,4 up", "2,1 gone", "2,4 gone"]


def test_a_pile_that_an_arm_uncovers_is_not_the_card_in_a_hand():
    table = pair_taken(Table()).back("1,0", then=8)
    table.told()
    table.arm("1,0").lift("2,1").arm(then=3).face("2,1", "KS")
    assert table.told() == ["2,1 gone", "2,1 up"]


def test_four_backs_scattered_are_not_two_pairs_on_piles():
    table = Table().lift("1,1", "1,2", "2,1", "2,2", then=0)
    for place in ("0,1", "0,2", "3,1", "3,2"):
        table.back(place, then=0)
    assert sorted(line.split()[1] for line in table.wait(3).told()) == ["moved"] * 4


def test_a_card_under_a_resting_hand_that_passes_for_table_has_not_moved_to_the_pile():
    table = pair_taken(Table())
    table.face("1,0", "7C", then=0.375).lift("1,0", then=0.125).back("1,0", then=1.25).told()
    back = table.lying["2,4"]
    table.lift("2,4", then=3).lying["2,4"] = back
    assert not any("1,0" in line for line in table.wait(3).told())


def test_cards_taken_for_a_pair_and_given_back_much_later_are_in_their_places_again():
    table = Table().turn("1,1", "7H").turn("2,3", "KS").win("1,1", "2,3").lift("1,1", "2,3", then=4.5)
    table.told()
    assert table.back("1,1", then=1.5).back("2,3", then=3).told() == ["1,1 down", "2,3 down"]


def test_a_card_that_is_turned_just_after_a_pair_is_not_that_pair_on_its_way():
    table = pair_taken(Table(), then=0.75)
    table.told()
    table.lift("2,3", then=0).face("1.75,3", then=0.125).lift("1.75,3", then=0).face("2,3", "KS", then=0.5)
    assert table.told() == ["2,3 up"]


def test_a_pair_that_was_not_read_is_not_turned_anew_on_its_pile():
    table = with_a_hole().turn("1,3", "KS").lift("1,3", "2,4", then=0.75).face("1,2", "KS", then=5)
    assert sorted(table.told()) == ["1,3 gone", "1,3 up", "2,4 gone"]


def test_a_pile_that_is_laid_as_the_cards_are_scattered_is_none_of_them():
    table = pair_taken(Table(3, 4), then=0.75)
    table.told()
    table.back("1,0", then=0.25).lift("3,1", "3,2", "3,3", "3,4", then=0.75)
    for place in ("4,1", "4,2", "4,3", "4,4"):
        table.back(place, then=0.125)
    assert all(each.sure for each in table.wait(1).events if isinstance(each, Moved))
    assert sorted(line.split(" ", 1)[1] for line in table.told()) == [f"moved at 4,{n}" for n in (1, 2, 3, 4)]


def test_a_won_card_is_not_read_as_the_one_that_is_laid_on_it():
    table = (
        Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,2").face("1,1", "7C", then=2)
    )
    assert not any(isinstance(each, Read) for each in table.events)


def test_a_face_up_pile_that_a_back_has_passed_over_is_still_the_pile():
    table = pair_taken(Table())
    table.face("1,2", "7C", then=12).told()
    table.arm("2,2").lift("1,3", then=0).back("1,2.02", then=0.375).lift("1,2.02", then=0).back("1,1", then=3)
    assert table.arm(then=2).told() == ["1,3 moved at 1,1"]


def test_a_card_moved_just_after_a_pair_is_piled_is_the_later_of_the_two_new_backs():
    table = with_a_hole().turn("2,1", "KS").turn("2,2", "KD").win("2,1", "2,2").lift("2,1", "2,2", then=0.5)
    table.lift("1,3", then=0.125).back("1,2", then=0.5).back("3,4", then=4)
    assert table.told()[4:] in (["1,3 moved at 3,4"], ["1,3 gone", "1,3 down at 3,4"])


def test_the_last_pair_that_is_swept_to_a_pile_has_gone():
    table = pair_taken(Table(2, 2), then=12)
    table.told()
    table.lift("2,1", "2,2", then=1.75).back("2,5", then=5)
    assert table.told() == ["2,1 gone", "2,2 gone"]


def test_a_face_that_rests_in_a_place_is_not_a_won_card_that_has_gone():
    table = Table().turn("1,1", None).turn("1,2", None).win("1,1", "1,2").lift("1,1", "1,2", then=0.75)
    table.told()
    table.face("1.6,2", then=0.125).lift("1.6,2", then=0.25)
    assert table.face("1.8,2", "p2", then=2).told() == ["2,2 up"]


def test_a_face_that_rests_is_no_card_on_its_way_though_it_might_have_been_as_it_landed():
    table = Table().turn("1,1", None).turn("1,2", None).win("1,1", "1,2").lift("1,1", "1,2", then=2)
    table.told()
    table.face("1.75,3", then=0.25).lift("1.75,3", then=0)
    assert table.face("2,3", "p2", then=3).told() == ["2,3 up"]


def test_the_last_pair_has_gone_though_one_of_them_shows_on_a_pile_before_the_other_is_missed():
    table = pair_taken(Table(2, 2), then=12)
    table.told()
    table.arm("2,1").lift("2,1", "2,2", then=0.5).back("2,5", then=2).arm(then=3)
    assert sorted(table.told()) == ["2,1 gone", "2,2 gone"]


def test_a_pile_that_shows_again_while_a_card_is_slow_to_be_turned_is_not_that_card():
    table = with_a_hole(spare=["1,6"]).arm("1,6", "2,4", then=0).face("2,1", "KS", then=1)
    table.arm("2,4", then=1).lift("2,4", then=0).arm(then=2.25).face("2,4", "KD", then=1)
    assert [line for line in table.told() if "gone" not in line] == ["2,1 up", "2,4 up"]


def test_a_pile_that_was_first_seen_late_and_briefly_is_not_the_next_card_to_be_lifted():
    table = pair_taken(Table(), then=1)
    table.arm("1,5", "2,4", then=0).back("1,5", then=0.75).told()
    table.arm("2,4", then=0.125).arm("1,5", "2,4").turn("2,1", "KS").lift("2,4", then=0).arm(then=1.25)
    assert table.face("2,4", "KD", then=1).told() == ["2,1 up", "2,4 up"]
