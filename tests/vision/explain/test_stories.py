"""What the explainer tells of a table, from evidence alone."""

import random

import pytest

from referee.observations import Hidden, Moved, PutDown, Read, Reading, TurnedUp
from tests.vision.explain.table import SHAPE, Table
from vision.evidence import Shares, Sighting
from vision.explain.spells import A_LOOK, LIFTED, Spell


def with_a_hole(**options):
    """The pair at 1,1 and 1,2 was won a while ago, and carried out of view."""
    table = Table(**options).turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", then=6)
    assert table.told() == ["1,1 up", "1,2 up", "1,1 gone", "1,2 gone"]
    return table


@pytest.mark.parametrize("fps", [3, 5, 8, 15])
def test_a_miss_is_turned_up_and_put_back(fps):
    table = Table(fps=fps).turn("1,1", "7H").turn("2,3", "KS").turn_down("2,3").turn_down("1,1")
    assert table.told() == ["1,1 up", "2,3 up", "2,3 down", "1,1 down"]


def test_a_plain_face_is_told_at_the_first_look():
    assert Table().lift("1,1").face("1,1", "7H", then=0.125).told() == ["1,1 up"]


def test_an_arm_that_passes_over_the_cards_changes_nothing():
    table = Table().arm("2,1").arm("2,1", "1,1", "1,2", then=5).arm("1,2").arm(then=3)
    assert table.told() == []


def test_a_card_turned_under_a_hand_is_the_one_that_lay_there():
    assert Table().arm("1,2", "1,3").face("1,2", "7H").arm("1,3", then=0.5).told() == ["1,2 up"]


def test_a_card_rolled_on_to_its_neighbour_is_the_one_whose_place_is_bare():
    assert Table().lift("1,1").face("1,2.02", "7H", then=1).told() == ["1,1 up at 1,2"]


def test_a_roll_that_a_hand_hid_is_mended_when_the_place_shows_bare():
    table = Table().arm("1,1").lift("1,1").face("1,2.02", "7H", then=1).arm(then=3)
    assert table.told() == ["1,2 up", "1,2 was 1,1"]


def test_a_card_held_up_before_it_is_laid_down_is_turned_once():
    table = Table().lift("2,2").face("1.7,1.7", "7H", then=0.6).lift("1.7,1.7", then=0.125).face("2,2", "7H")
    assert [line.split(" at ")[0] for line in table.told()] == ["2,2 up"]


def test_a_sleeve_that_is_a_little_like_a_face_is_not_told():
    table = Table().face("1,2.02", log_odds=0.8, then=3).lift("1,2.02", then=3)
    assert table.told() == []


def test_a_sleeve_that_passed_for_a_face_is_taken_back_when_the_card_shows_unstirred():
    table = Table().face("1,2.02", "p9", log_odds=1.7, then=2).lift("1,2.02", then=3)
    assert table.told() == ["1,2 up", "1,2 was nothing"]


def test_a_pair_carried_face_up_over_other_cards_turns_none_of_them():
    table = Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2")
    for place in ("1,3.02", "2,3.02", "2,4.02"):
        table.face(place, "7C", then=0.125).lift(place, then=0)
    assert table.face("2,6", "7C", then=8).told() == ["1,1 up", "1,2 up", "1,1 gone", "1,2 gone"]


@pytest.mark.parametrize("read_as_a_pair", [True, False])
def test_a_pair_piled_face_down_in_a_hole_is_no_card_gone_astray(read_as_a_pair):
    table = with_a_hole().turn("2,1", "KS").turn("2,4", "KD")
    table.win(*["2,1", "2,4"] * read_as_a_pair).lift("2,1", "2,4", then=0.75).back("1,1", then=10)
    assert table.told() == ["2,1 up", "2,4 up", "2,1 gone", "2,4 gone"]


@pytest.mark.parametrize(("looks", "lies_there"), [(1, False), (5, True)])
def test_a_back_that_was_only_caught_on_its_way_does_not_lie_beneath_the_face_that_follows(looks, lies_there):
    seen = Sighting(SHAPE, "down", 6.0, 0.85)
    back = Spell(seen, 0, 0)
    for look in range(looks):
        back.note(seen, look * A_LOOK, A_LOOK)
    for look in range(looks, looks + 4):
        back.note_absence(Shares(0, 0, 0, 0, 0, sighted_face=1), look * A_LOOK, A_LOOK)
    assert (back.bare < LIFTED) == lies_there


def test_a_face_that_is_cut_out_twice_is_one_card():
    table = Table().lift("1,1").face("1,1.7", "7H")
    table.twice("1,1.7").wait(2)
    assert table.told() == ["1,1 up at 1,2"]


def test_a_pile_that_an_arm_uncovers_is_not_the_card_in_a_hand():
    table = (
        Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2").back("1,0", then=8)
    )
    table.told()
    table.arm("1,0").lift("2,1").arm(then=3).face("2,1", "KS")
    assert table.told() == ["2,1 gone", "2,1 up"]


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


def test_four_backs_scattered_are_not_two_pairs_on_piles():
    table = Table().lift("1,1", "1,2", "2,1", "2,2", then=0)
    for place in ("0,1", "0,2", "3,1", "3,2"):
        table.back(place, then=0)
    assert sorted(line.split()[1] for line in table.wait(3).told()) == ["moved"] * 4


def test_a_card_from_the_floor_rejoins_wherever_it_is_put():
    assert with_a_hole().lift("2,2", then=30).back("1,1", then=3).told() == ["2,2 gone", "2,2 down at 1,1"]


def test_a_pile_is_not_taken_for_the_card_on_the_floor():
    table = (
        Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2").back("1,0", then=8)
    )
    table.lift("2,2", then=12).arm("1,0").turn("1,3", "KS").arm(then=8)
    assert table.told()[4:] == ["2,2 gone", "1,3 up"]


def test_a_whole_deal_swept_off_is_gone():
    table = Table()
    assert table.lift(*table.names, then=1).told() == [f"{name} gone" for name in table.names]


def test_a_card_missed_at_the_deal_joins_when_its_face_shows():
    table = Table(missed=["1,2"]).face("1,2", "7H", then=1).turn_down("1,2")
    assert table.told() == ["1,2 joined", "1,2 up", "1,2 down"]


def test_a_face_far_from_the_deal_joins_nothing():
    assert Table(missed=["1,2"]).face("1,8", "7H", then=10).told() == []


def test_one_late_frame_does_not_make_a_glimpse_of_a_sleeve_a_face():
    table = Table()
    table.t += 0.8
    assert table.face("1,2.02", log_odds=2, then=0.125).lift("1,2.02", then=2).told() == []


def test_a_time_lapse_tells_the_end_of_one_try_before_the_next():
    table = Table(fps=0.25).face("1,1", "7H", then=0).face("1,2", "KS")
    table.back("1,1", then=0).back("1,2", then=0).face("2,3", "2D", then=0).face("2,4", "2C")
    assert table.told() == ["1,1 up", "1,2 up", "1,1 down", "1,2 down", "2,3 up", "2,4 up"]


def test_backs_under_an_arm_are_reported_hidden_until_they_show():
    table = Table().arm("1,1", "1,2", then=1).arm(then=0.5)
    assert [each.cards for each in table.events if isinstance(each, Hidden)] == [(), (0, 1), ()]


def test_no_back_is_vouched_for_across_a_gap_between_looks():
    table = Table()
    table.t += 1.5
    _, during, after = (each for each in table.wait(1).events if isinstance(each, Hidden))
    assert (during.cards, during.since, after.cards) == (tuple(range(8)), 1.0, ())


def test_in_a_time_lapse_every_back_is_reported_hidden_once():
    hidden = [each.cards for each in Table(fps=1.5).wait(20).events if isinstance(each, Hidden)]
    assert hidden == [(), tuple(range(8))]


def test_a_back_is_not_vouched_for_while_a_sleeve_passed_for_its_face():
    table = Table().face("1,2.02", "p9", log_odds=1.7, then=2).lift("1,2.02", then=3)
    *_, hidden, shown = (each for each in table.events if isinstance(each, Hidden))
    assert (hidden.cards, hidden.since, shown.cards, shown.t > 3) == ((1,), 1.0, (), True)


def test_a_back_that_has_moved_is_out_of_sight_until_its_move_is_told():
    table = Table().lift("1,2").back("3,2", then=4)
    *_, moved, shown = (each for each in table.events if isinstance(each, Hidden | Moved))
    assert (type(moved), shown.cards) == (Moved, ())


def test_a_back_that_is_tilted_in_full_view_is_not_vouched_for():
    table = Table().lift("1,2", then=0).back("1.12,2", then=1).lift("1.12,2", then=0).back("1,2", then=1)
    assert [each.cards for each in table.events if isinstance(each, Hidden)] == [(), (1,), (), (1,), ()]


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_misses_under_wandering_arms_is_told_as_it_happened(seed):
    pick = random.Random(seed)
    table, happened = Table(3, 5, fps=pick.choice([5, 8, 10])), []
    for _ in range(8):
        places = pick.sample(table.names, 2)
        others = [name for name in table.names if name not in places]
        for place in places:
            table.arm(*pick.sample(others, 3)).turn(place, f"p{table.names.index(place)}")
        for place in places:
            table.arm(*pick.sample(others, 3)).turn_down(place)
        happened += [f"{place} {what}" for what in ("up", "down") for place in places]
    assert table.told() == happened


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


def test_a_face_that_was_faint_as_it_landed_is_not_taken_back_when_its_back_returns_to_a_hair():
    table = Table()
    back = table.lying["1,2"]
    table.lift("1,2").face("0.7,2", log_odds=3.5, then=0.125).lift("0.7,2", then=0).face("1,2", "7H", then=3)
    table.lift("1,2").lying["1,2"] = Sighting(back.corners + 0.01, "down", 8.0, 1.0)
    assert [line.split()[1] for line in table.wait(3).told()] == ["up", "down"]


def test_a_card_under_a_resting_hand_that_passes_for_table_has_not_moved_to_the_pile():
    table = Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2")
    table.face("1,0", "7C", then=0.375).lift("1,0", then=0.125).back("1,0", then=1.25).told()
    back = table.lying["2,4"]
    table.lift("2,4", then=3).lying["2,4"] = back
    assert not any("1,0" in line for line in table.wait(3).told())


def test_two_cards_missed_from_the_rows_join_though_the_count_was_even():
    table = Table(3, 4, missed=["1,2", "3,3"]).face("1,2", "7H", then=2).face("3,3", "KS", then=2)
    assert table.told() == ["1,2 joined", "1,2 up", "3,3 joined", "3,3 up"]


def test_a_face_just_beside_a_whole_deal_joins_nothing():
    assert Table(3, 4).face("2,5", "7H", then=10).told() == []


def test_a_clear_reading_outlasts_a_hedged_one():
    spell = Spell(Sighting(SHAPE, "up", 6.0, 1.0), 0, 0)
    for reading in (("7H", 0.94), ("KS", 0.9)):
        spell.read(Reading((reading,)))
    assert spell.reading == Reading((("7H", 0.94),))


def test_a_face_that_is_carried_over_another_is_no_second_reading_of_it():
    table = Table().turn("1,1", "JH").turn("2,1", "AD", then=2).lift("1,1").back("1,1", then=0.75)
    table.face("2,1", "JH", then=0.125).back("2,1", then=2)
    readings = [each.reading for each in table.events if isinstance(each, TurnedUp | Read) and each.card == 4]
    assert readings == [Reading((("AD", 0.99),))]


def test_a_card_whose_back_was_still_sighted_as_its_face_first_showed_was_turned_all_the_same():
    table = Table()
    back = table.lying["1,1"]
    table.repeats = (back,)
    table.face("1,1", "7H", then=0.125).repeats = ()
    table.wait(1.5).arm("1,1").back("1,1", then=0).arm(then=2)
    assert table.told() == ["1,1 up", "1,1 down"]


def test_cards_taken_for_a_pair_and_given_back_much_later_are_in_their_places_again():
    table = Table().turn("1,1", "7H").turn("2,3", "KS").win("1,1", "2,3").lift("1,1", "2,3", then=4.5)
    table.told()
    assert table.back("1,1", then=1.5).back("2,3", then=3).told() == ["1,1 down", "2,3 down"]


def test_a_thing_that_rests_on_a_back_and_cannot_be_read_is_no_face():
    assert Table().lift("1,2", then=0).face("1,2", log_odds=1.9, then=3).back("1,2", then=2).told() == []


def test_a_pair_piled_face_up_where_the_pack_lay_does_not_join_the_deal():
    table = Table(missed=["1,4"], spare=["1,4"]).lift("1,4", then=0).arm("1,4", then=1)
    table.turn("2,1", "7H").turn("2,2", "7C").win("2,1", "2,2").lift("2,1", "2,2", then=0.5)
    table.arm(then=0).face("1,4", "7C", then=6)
    assert table.told() == ["2,1 up", "2,2 up", "2,1 gone", "2,2 gone"]


def test_a_face_that_comes_and_goes_just_where_a_back_lies_is_that_back_misread():
    table = Table()
    back = table.lying["1,2"]
    face = table.lying["1,2"] = Sighting(back.corners, "up", 2.5, 0.8)
    table.readings[face] = Reading((("p9", 0.9),))
    table.wait(0.375).lying["1,2"] = Sighting(back.corners, "down", 8.0, 1.0)
    assert table.wait(3).told() == []


def test_a_card_that_is_turned_just_after_a_pair_is_not_that_pair_on_its_way():
    table = Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", then=0.75)
    table.told()
    table.lift("2,3", then=0).face("1.75,3", then=0.125).lift("1.75,3", then=0).face("2,3", "KS", then=0.5)
    assert table.told() == ["2,3 up"]


def test_a_faint_face_that_is_cut_out_anew_at_every_look_is_a_card_in_the_end():
    table = Table().arm("2,3").lift("2,3", then=0.125).arm(then=0)
    for place in ["2,3", "1.77,3"] * 5:
        table.face(place, "2D", log_odds=1.5, then=0.125).lift(place, then=0)
    assert table.told()[0].startswith("2,3 up")


def test_a_pair_that_was_not_read_is_not_turned_anew_on_its_pile():
    table = with_a_hole().turn("1,3", "KS").lift("1,3", "2,4", then=0.75).face("1,2", "KS", then=5)
    assert sorted(table.told()) == ["1,3 gone", "1,3 up", "2,4 gone"]


def test_a_face_glimpsed_in_an_exchange_turns_no_card_once_both_are_down():
    table = Table().turn("1,1", "7H").turn("2,3", "KS").arm("2,2", "2,4").lift("1,1", "2,3", then=0.75)
    table.face("2,3", "7H", then=0.125).lift("2,3", then=0.5).back("2,3", then=0.25).back("1,1", then=2)
    assert [line for line in table.arm(then=2).told() if "up" in line] == ["1,1 up", "2,3 up"]


def test_a_card_that_has_just_gone_down_is_not_turned_twice_in_an_instant():
    table = Table().turn("1,1", "7H").turn_down("1,1", then=0.5)
    table.lift("1,1", then=0).face("1,1", "7H", then=0.125).back("1,1", then=3)
    assert table.told()[2:] in ([], ["1,1 up", "1,1 was nothing"])


def test_a_back_that_is_glimpsed_just_short_of_where_it_stops_has_still_moved():
    table = with_a_hole().lift("1,3", then=0).back("1,2.28", then=0.125).lift("1,2.28", then=0)
    assert table.back("1,2", then=2).told() == ["1,3 moved at 1,2"]


def test_a_pile_that_is_laid_as_the_cards_are_scattered_is_none_of_them():
    table = Table(3, 4).turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", then=0.75)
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
    table = Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2")
    table.face("1,2", "7C", then=12).told()
    table.arm("2,2").lift("1,3", then=0).back("1,2.02", then=0.375).lift("1,2.02", then=0).back("1,1", then=3)
    assert table.arm(then=2).told() == ["1,3 moved at 1,1"]


def test_a_lost_card_is_found_when_the_back_that_was_taken_for_a_pile_is_turned():
    table = with_a_hole().back("1,1", then=10).lift("2,4", then=15)
    assert table.told() == ["2,4 gone"]
    assert table.turn("1,1", "KS").told() == ["2,4 up at 1,1"]


def test_a_card_that_was_gone_before_a_face_that_is_taken_back_is_still_put_down():
    table = Table()
    back = table.lying["1,2"]
    table.lift("1,2", then=1).face("1,2", "p9", log_odds=1.2, then=1).lying["1,2"] = back
    assert table.wait(3).told() == ["1,2 gone", "1,2 up", "1,2 was nothing", "1,2 down"]


def test_a_card_moved_just_after_a_pair_is_piled_is_the_later_of_the_two_new_backs():
    table = with_a_hole().turn("2,1", "KS").turn("2,2", "KD").win("2,1", "2,2").lift("2,1", "2,2", then=0.5)
    table.lift("1,3", then=0.125).back("1,2", then=0.5).back("3,4", then=4)
    assert table.told()[4:] in (["1,3 moved at 3,4"], ["1,3 gone", "1,3 down at 3,4"])


def test_the_last_pair_that_is_swept_to_a_pile_has_gone():
    table = Table(2, 2).turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", then=12)
    table.told()
    table.lift("2,1", "2,2", then=1.75).back("2,5", then=5)
    assert table.told() == ["2,1 gone", "2,2 gone"]


def test_a_lifted_face_that_lingers_over_a_back_on_its_way_does_not_turn_it():
    table = Table().turn("1,1", "7H").turn("2,4", "7C").lift("1,1", then=0.25)
    table.face("1,2.1", "7H", log_odds=5, then=0.625).lift("1,2.1", "2,4", then=3)
    assert [line for line in table.told() if line.startswith("1,2")] == []


@pytest.mark.parametrize(("at_a_time", "joins"), [(2, True), (3, False)])
def test_a_deal_of_nine_lacks_a_card_only_if_it_is_played_in_pairs(at_a_time, joins):
    table = Table(3, 3, at_a_time=at_a_time).face("2,4", "7H", then=2)
    assert ("2,4 joined" in table.told()) == joins


def test_a_face_that_rests_in_a_place_is_not_a_won_card_that_has_gone():
    table = Table().turn("1,1", None).turn("1,2", None).win("1,1", "1,2").lift("1,1", "1,2", then=0.75)
    table.told()
    table.face("1.6,2", then=0.125).lift("1.6,2", then=0.25)
    assert table.face("1.8,2", "p2", then=2).told() == ["2,2 up"]


def test_a_face_is_told_though_its_back_showed_once_more_as_the_hand_turned_it():
    table = Table()
    back = table.lying["1,1"]
    table.face("1,1", "p1", log_odds=0.8, then=0.125).repeats = (back,)
    table.wait(0.125).repeats = ()
    table.lying["1,1"] = Sighting(table.lying["1,1"].corners, "up", 3.9, 0.73)
    assert table.wait(1.5).told() == ["1,1 up"]


def test_a_faint_back_under_the_hand_that_lifts_a_face_does_not_hide_where_the_card_goes_down():
    table = Table().turn("1,1", "7H").lift("1,1", then=0)
    table.back("1,1", log_odds=0.2, then=0.25).lift("1,1").back("3,1", then=3)
    assert table.told() == ["1,1 up", "1,1 down at 3,1"]


def test_a_back_that_was_caught_once_and_then_covered_has_not_gone_down_there():
    table = with_a_hole().turn("2,4", "KS").lift("2,4", then=1)
    table.back("1,1", then=0.125).arm("1,1", then=0).lift("1,1", then=5)
    table.arm(then=0).back("2,4", then=2)
    assert [line for line in table.told() if "down" in line] == ["2,4 down"]


def test_a_card_has_not_gone_while_the_faint_face_in_its_place_may_be_its_own():
    table = Table(2, 2).turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", then=12)
    table.turn("2,1", "AD").told()
    table.lift("2,2", then=0.375).face("1.7,2", "AD", log_odds=1.0, then=0.25).lift("1.7,2", then=0)
    assert table.face("2,2", "AD", then=2).told() == ["2,2 up"]


def test_a_face_that_rests_is_no_card_on_its_way_though_it_might_have_been_as_it_landed():
    table = Table().turn("1,1", None).turn("1,2", None).win("1,1", "1,2").lift("1,1", "1,2", then=2)
    table.told()
    table.face("1.75,3", then=0.25).lift("1.75,3", then=0)
    assert table.face("2,3", "p2", then=3).told() == ["2,3 up"]


def test_the_last_pair_has_gone_though_one_of_them_shows_on_a_pile_before_the_other_is_missed():
    table = Table(2, 2).turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", then=12)
    table.told()
    table.arm("2,1").lift("2,1", "2,2", then=0.5).back("2,5", then=2).arm(then=3)
    assert sorted(table.told()) == ["2,1 gone", "2,2 gone"]


def test_a_pile_that_shows_again_while_a_card_is_slow_to_be_turned_is_not_that_card():
    table = with_a_hole(spare=["1,6"]).arm("1,6", "2,4", then=0).face("2,1", "KS", then=1)
    table.arm("2,4", then=1).lift("2,4", then=0).arm(then=2.25).face("2,4", "KD", then=1)
    assert [line for line in table.told() if "gone" not in line] == ["2,1 up", "2,4 up"]


def test_a_pile_that_was_first_seen_late_and_briefly_is_not_the_next_card_to_be_lifted():
    table = Table().turn("1,1", "7H").turn("1,2", "7C").win("1,1", "1,2").lift("1,1", "1,2", then=1)
    table.arm("1,5", "2,4", then=0).back("1,5", then=0.75).told()
    table.arm("2,4", then=0.125).arm("1,5", "2,4").turn("2,1", "KS").lift("2,4", then=0).arm(then=1.25)
    assert table.face("2,4", "KD", then=1).told() == ["2,1 up", "2,4 up"]
