"""Cards that are turned up and down, and things that only look so, from evidence alone."""

import random

import pytest

from referee.observations import Read, Reading, TurnedUp
from tests.vision.explain.table import SHAPE, Table, pair_taken
from vision.evidence import Shares, Sighting
from vision.explain.spells import A_LOOK, LIFTED, Spell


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


def test_one_late_frame_does_not_make_a_glimpse_of_a_sleeve_a_face():
    table = Table()
    table.t += 0.8
    assert table.face("1,2.02", log_odds=2, then=0.125).lift("1,2.02", then=2).told() == []


def test_a_time_lapse_tells_the_end_of_one_try_before_the_next():
    table = Table(fps=0.25).face("1,1", "7H", then=0).face("1,2", "KS")
    table.back("1,1", then=0).back("1,2", then=0).face("2,3", "2D", then=0).face("2,4", "2C")
    assert table.told() == ["1,1 up", "1,2 up", "1,1 down", "1,2 down", "2,3 up", "2,4 up"]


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


def test_a_face_that_was_faint_as_it_landed_is_not_taken_back_when_its_back_returns_to_a_hair():
    table = Table()
    back = table.lying["1,2"]
    table.lift("1,2").face("0.7,2", log_odds=3.5, then=0.125).lift("0.7,2", then=0).face("1,2", "7H", then=3)
    table.lift("1,2").lying["1,2"] = Sighting(back.corners + 0.01, "down", 8.0, 1.0)
    assert [line.split()[1] for line in table.wait(3).told()] == ["up", "down"]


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


def test_a_thing_that_rests_on_a_back_and_cannot_be_read_is_no_face():
    assert Table().lift("1,2", then=0).face("1,2", log_odds=1.9, then=3).back("1,2", then=2).told() == []


def test_a_face_that_comes_and_goes_just_where_a_back_lies_is_that_back_misread():
    table = Table()
    back = table.lying["1,2"]
    face = table.lying["1,2"] = Sighting(back.corners, "up", 2.5, 0.8)
    table.readings[face] = Reading((("p9", 0.9),))
    table.wait(0.375).lying["1,2"] = Sighting(back.corners, "down", 8.0, 1.0)
    assert table.wait(3).told() == []


def test_a_faint_face_that_is_cut_out_anew_at_every_look_is_a_card_in_the_end():
    table = Table().arm("2,3").lift("2,3", then=0.125).arm(then=0)
    for place in ["2,3", "1.77,3"] * 5:
        table.face(place, "2D", log_odds=1.5, then=0.125).lift(place, then=0)
    assert table.told()[0].startswith("2,3 up")


def test_a_face_glimpsed_in_an_exchange_turns_no_card_once_both_are_down():
    table = Table().turn("1,1", "7H").turn("2,3", "KS").arm("2,2", "2,4").lift("1,1", "2,3", then=0.75)
    table.face("2,3", "7H", then=0.125).lift("2,3", then=0.5).back("2,3", then=0.25).back("1,1", then=2)
    assert [line for line in table.arm(then=2).told() if "up" in line] == ["1,1 up", "2,3 up"]


def test_a_card_that_has_just_gone_down_is_not_turned_twice_in_an_instant():
    table = Table().turn("1,1", "7H").turn_down("1,1", then=0.5)
    table.lift("1,1", then=0).face("1,1", "7H", then=0.125).back("1,1", then=3)
    assert table.told()[2:] in ([], ["1,1 up", "1,1 was nothing"])


def test_a_card_that_was_gone_before_a_face_that_is_taken_back_is_still_put_down():
    table = Table()
    back = table.lying["1,2"]
    table.lift("1,2", then=1).face("1,2", "p9", log_odds=1.2, then=1).lying["1,2"] = back
    assert table.wait(3).told() == ["1,2 gone", "1,2 up", "1,2 was nothing", "1,2 down"]


def test_a_lifted_face_that_lingers_over_a_back_on_its_way_does_not_turn_it():
    table = Table().turn("1,1", "7H").turn("2,4", "7C").lift("1,1", then=0.25)
    table.face("1,2.1", "7H", log_odds=5, then=0.625).lift("1,2.1", "2,4", then=3)
    assert [line for line in table.told() if line.startswith("1,2")] == []


def test_a_face_is_told_though_its_back_showed_once_more_as_the_hand_turned_it():
    table = Table()
    back = table.lying["1,1"]
    table.face("1,1", "p1", log_odds=0.8, then=0.125).repeats = (back,)
    table.wait(0.125).repeats = ()
    table.lying["1,1"] = Sighting(table.lying["1,1"].corners, "up", 3.9, 0.73)
    assert table.wait(1.5).told() == ["1,1 up"]


def test_a_card_has_not_gone_while_the_faint_face_in_its_place_may_be_its_own():
    table = pair_taken(Table(2, 2), then=12)
    table.turn("2,1", "AD").told()
    table.lift("2,2", then=0.375).face("1.7,2", "AD", log_odds=1.0, then=0.25).lift("1.7,2", then=0)
    assert table.face("2,2", "AD", then=2).told() == ["2,2 up"]
