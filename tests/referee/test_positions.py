"""The flags about where cards lie: misplaced, swapped, moved and disrupted."""

import pytest

from referee.observations import Mistook, Point, Read, Reading, ViewBack, ViewLost
from referee.settings import Refused
from tests.referee.table import deal, reading, spot


def beside(name, widths):
    return Point(spot(name).x + widths, spot(name).y)


def misplace(**settings):
    return deal(**settings).turn("1,1", "1,2").put("1,1", at="3,1").back()


def swap(a="1,1", b="2,4"):
    return deal().miss(a, b).swap_unseen(a, b)


def disrupt():
    table = deal().miss()
    for column, to in enumerate(["3,4", "4,1", "3,2", "5,5"], 1):
        table.move(f"2,{column}", to, then=0.1)
    return table.wait()


@pytest.mark.parametrize(("widths", "flags"), [(0.1, []), (0.39, []), (0.49, []), (0.55, ["misplaced"])])
def test_a_card_is_misplaced_more_than_half_a_width_from_its_place(widths, flags):
    assert deal().turn("1,1", "1,2").put("1,1", at=beside("1,1", -widths)).back().raised == flags


def test_the_flag_shows_from_where_to_where_and_never_stops_play():
    table = misplace()
    (flag,) = table.view.flags
    assert (flag.at, flag.places[0].lies_at) == (spot("1,1"), spot("3,1"))
    assert flag.sentence == "The card from row 1, column 1 went down in the gap beside row 2, column 1."
    assert [offer.choice for offer in flag.offers] == ["put_back", "leave", "deliberate", "wrong"]
    assert table.pair(3).turns == "Ann- Ben+"


def test_slow_drift_earns_a_hint_and_tidying_up_is_no_fault():
    table = deal()
    for step in (0.3, 0.6, 0.9):
        table.turn("1,1", "1,2").put("1,1", at=beside("1,1", -step)).back()
    assert table.view.hints == ("The cards have drifted. Tidy them up between turns.",)
    table.move("1,1", "1,1")
    assert (table.raised, table.view.hints) == ([], ())


def test_position_is_judged_once_all_the_cards_are_down():
    table = deal().turn("1,1", "1,2").put("1,1", at="3,1").wait(5).move("1,1", "1,1").back()
    assert table.raised == []


def test_a_card_rolled_on_to_its_neighbour_is_no_fault():
    table = deal().turn("1,1", at=beside("1,1", 1.4)).turn("2,2").back()
    assert (table.raised, table.game.record().turns[0].cards[0].at) == ([], spot("1,1"))


def test_a_rolled_card_mistaken_for_its_neighbour_is_put_right():
    table = deal().miss().turn("1,2", reads=reading("7H"), then=1).send(Mistook, 1, 0)
    table.up = ["1,1"]
    assert table.said("reveal")[-1].face.at == spot("1,1")
    table.turn("2,1").take()
    assert (table.turns, table.raised, table.ranks) == ("Ann- Ben+", [], [["7", "K"], ["7", "7"]])


def test_the_flag_clears_when_the_card_is_moved_home():
    table = misplace().move("1,1", "3,3").move("1,1", "1,1")
    assert (table.flags, table.raised, len(table.said("flag_cleared"))) == ([], ["misplaced"], 1)
    assert table.game.record().flags[0].put_right


def test_a_flag_leaves_the_screen_after_two_more_turns_and_can_still_be_ruled_on():
    table = misplace().miss("1,3", "1,4")
    assert table.flags == ["misplaced"]
    table.miss("1,3", "1,4")
    assert table.flags == []
    assert table.rule("deliberate").said("sanction")[0].player == "Ann"


def test_a_card_turned_where_it_lies_has_that_place_from_then_on():
    table = misplace().miss()
    assert (table.flags, table.said("reveal")[2].face.at) == ([], spot("3,1"))
    assert not table.game.record().flags[0].put_right
    assert table.move("1,1", "1,1").flags == ["moved"]


def test_put_it_back_guides_the_card_home():
    table = misplace().rule("put_back")
    assert table.view.flags[0].sentence.endswith("beside row 2, column 1 back at row 1, column 1.")
    assert table.move("1,1", "1,1").flags == []


@pytest.mark.parametrize(("choice", "recorded"), [("leave", 1), ("wrong", 0)])
def test_a_card_left_there_has_a_new_place(choice, recorded):
    table = misplace().rule(choice)
    assert (table.flags, table.view.cards[0].place) == ([], spot("3,1"))
    assert len(table.game.record().flags) == recorded


def test_a_deliberate_fault_costs_the_next_turn():
    table = misplace().rule("deliberate").miss("1,3", "1,4")
    assert (table.player, table.said("skipped")[0].sentence) == ("Ben", "Ann's turn is skipped.")
    assert table.miss("1,3", "1,4").player == "Ann"


def test_a_turn_that_has_come_round_but_not_begun_is_the_one_missed():
    assert misplace().miss("1,3", "1,4").rule("deliberate").player == "Ben"


@pytest.mark.parametrize(("sanction", "pairs"), [("lose_pair", 0), ("warning", 1)])
def test_the_sanction_may_be_a_pair_or_a_warning(sanction, pairs):
    table = deal(sanction=sanction).pair(6).turn("1,1", "1,2").put("1,1", at="3,1").back()
    table.rule("deliberate").miss("1,3", "1,4")
    assert (table.scores["Ann"], table.player) == (pairs, "Ann")


def test_a_guess_at_which_card_went_down_never_accuses():
    table = deal().turn("1,1", "1,2").put("1,1", at="3,1", sure=False).back().move("1,1", "1,1")
    assert table.move("2,2", "4,4", sure=False).raised == []


def test_what_moved_while_the_camera_was_out_is_not_held_against_anyone():
    table = deal().miss().send(ViewLost).wait(30).send(ViewBack).move("2,2", "4,4")
    assert (table.raised, table.view.cards[7].place) == ([], spot("4,4"))


def test_cards_seen_to_go_down_in_each_others_places_are_swapped_not_misplaced():
    table = deal().turn("1,1", "1,2").put("1,1", at="1,2").put("1,2", at="1,1").wait(1)
    assert table.raised == ["swapped"]
    table.move("1,1", "1,1").move("1,2", "1,2")
    assert (table.raised, table.view.past_flags[0].put_right) == (["swapped"], True)


def test_an_unseen_swap_shows_when_a_card_is_next_turned_and_names_the_turn_that_did_it():
    table = swap().miss("1,2", "1,3")
    assert table.raised == []
    (flag,) = table.turn("1,1").view.flags
    assert (flag.kind, flag.turn) == ("swapped", table.turn_id(1))
    assert flag.sentence.startswith("The cards of turn 1 went down in each other's places")
    assert {place.at for place in flag.places} == {spot("1,1"), spot("2,4")}


def test_a_swap_is_flagged_as_soon_as_the_reading_becomes_clear():
    table = swap().turn("1,1", reads=reading("9H", 0.8))
    assert table.raised == []
    assert table.send(Read, 0, reading("9H")).raised == ["swapped"]


def test_a_swap_too_doubtful_to_flag_still_mends_the_record():
    table = swap().turn("1,1", reads=reading("9H", 0.8)).turn("1,2").back()
    assert (table.raised, table.ranks) == ([], [["7", "9"], ["9", "K"]])


def test_a_swap_is_flagged_once_and_the_record_follows_the_faces():
    table = swap().turn("1,1", "1,4").take().turn("2,4", "2,1").take()
    assert (table.raised, table.ranks) == (["swapped"], [["7", "9"], ["9", "9"], ["7", "7"]])
    assert table.said("reveal")[-2].face.at == spot("2,4")


def test_swapped_cards_may_be_put_right_with_no_new_flag():
    table = swap().turn("1,1", "1,2").move("2,4", "1,1").put("1,1", at="2,4").back()
    assert (table.raised, table.flags, table.view.past_flags[0].put_right) == (["swapped"], [], True)


def test_the_sanction_for_a_swap_falls_on_whoever_did_it():
    assert swap().miss("1,1", "1,2").rule("deliberate").said("sanction")[0].player == "Ann"


def test_it_was_misread_withdraws_the_swap():
    table = deal().miss("1,1", "2,4").turn("1,1", reads=reading("9H")).turn("1,2").back().rule("misread")
    table.miss("2,4", "1,1")
    assert (table.raised, table.game.record().flags) == (["swapped"], ())
    assert table.ranks == [["7", "9"], ["7", "K"], ["9", "7"]]


@pytest.mark.parametrize("reads", [reading("9H", 0.8), reading("QD"), reading("9S"), Reading()])
def test_a_doubtful_reading_or_one_that_no_swap_explains_is_not_an_accusation(reads):
    assert deal().miss("1,1", "2,4").turn("1,1", reads=reads).turn("1,2").back().raised == []


def test_a_card_that_nobody_turned_is_moved_and_a_sanction_asks_who():
    table = deal().miss().move("2,3", "3,3")
    assert (table.flags, table.view.flags[0].at) == (["moved"], spot("2,3"))
    with pytest.raises(Refused, match="which player"):
        table.rule("deliberate")
    assert table.rule("deliberate", player="Ben").player == "Ann"


def test_a_card_carried_elsewhere_in_a_hand_is_moved():
    assert deal().miss().lift("2,3").wait().put("2,3", at="3,3").wait().raised == ["moved"]


def test_a_nudge_is_not_a_move():
    assert deal().miss().move("2,1", beside("2,1", -0.4)).move("2,1", beside("2,1", -0.8)).raised == []


def test_many_cards_moved_are_one_disruption():
    assert disrupt().move("2,6", "4,6").raised == ["disrupted"]


def test_cards_that_all_move_together_are_nobodys_fault():
    table = deal().miss()
    for name in table.faces:
        table.move(name, beside(name, 0.9), then=0)
    assert table.wait().miss().raised == []


def test_restoring_guides_every_card_home():
    table = disrupt().rule("restore")
    for column in "123":
        table.move(f"2,{column}", f"2,{column}")
    assert [place.name for place in table.view.flags[0].places if place.lies_at] == ["row 2, column 4"]
    assert table.move("2,4", "2,4").view.past_flags[0].put_right


def test_the_table_may_be_agreed_as_it_is():
    table = disrupt().rule("agree").pair(1)
    assert (table.flags, table.raised, table.turns) == ([], ["disrupted"], "Ann- Ben+")


def test_a_rolled_card_that_was_reported_gone_before_the_mistake_showed_has_not_been_taken():
    table = deal().miss().turn("1,2", reads=reading("7H"), then=0.2).lift("1,1").send(Mistook, 1, 0)
    assert [face.rank for face in table.wait(5).view.faces] == ["7"]


def test_a_card_that_clearly_shows_another_face_does_not_rewrite_its_earlier_turn():
    table = deal().miss().miss("1,3", "1,4").swap_unseen("1,1", "1,3").miss("1,1", "1,5")
    assert (table.raised, table.ranks[0], table.ranks[2][0]) == (["swapped"], ["7", "K"], "2")


def test_after_a_disruption_no_face_is_held_against_a_back_that_was_moved():
    table = deal().miss("2,1", "2,2")
    for column, to in enumerate(["3,4", "4,1", "3,2", "5,5"], 1):
        table.move(f"2,{column}", to, then=0.1)
    table.wait().swap_unseen("2,1", "2,2").miss("2,1", "1,3")
    assert (table.raised, table.ranks[0]) == (["disrupted"], ["7", "K"])


def test_a_swap_is_flagged_though_one_face_was_in_doubt_between_two_others():
    in_doubt = Reading((("7H", 0.5), ("2D", 0.49)))
    table = deal().turn("1,1", reads=in_doubt).turn("2,4").back().swap_unseen("1,1", "2,4")
    assert table.miss("1,1", "1,2").raised == ["swapped"]


def test_a_card_that_was_left_astray_is_flagged_when_it_is_moved_again():
    table = deal().miss().move("2,6", "3,6").miss("1,3", "1,4").miss("1,5", "2,1").miss()
    assert table.move("2,6", "3.1,6").move("2,6", "4,1").raised == ["moved", "moved"]


def test_an_old_swap_may_still_be_put_right_by_sliding_one_card_aside():
    table = deal().turn("1,1", "1,2").put("1,1", at="1,2").put("1,2", at="1,1").wait()
    table.miss("1,3", "1,4").miss("1,5", "1,6").miss("2,1", "2,2")
    table.move("1,1", "0,2", then=0.5).move("1,2", "1,2", then=0.5).move("1,1", "1,1")
    assert table.raised == ["swapped"]


def test_two_cards_scattered_out_of_sight_with_others_are_not_a_pair():
    table = deal().miss().lift("1,5", "1,6")
    for column, to in enumerate(["3,4", "4,1", "3,2", "5,5"], 1):
        table.move(f"2,{column}", to, then=0.1)
    assert (table.wait(8).turns, table.raised) == ("Ann-", ["disrupted"])
