"""Which cards make up which try, and the flags `exposed` and `taken_back`."""

from referee.observations import Mistook, Reading
from tests.referee.table import deal, reading


def expose():
    return deal().turn("1,1", "1,2", "1,3").put("1,3").wait().back()


def take_back():
    return deal().miss().turn("1,3").back()


def test_a_card_turned_while_the_last_are_up_is_the_next_first_card():
    table = deal().turn("1,1", "1,2", "1,3").put("1,1").put("1,2").turn("2,3").take()
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_four_faces_at_once_are_grouped_by_order():
    table = deal().turn("1,1", "1,2", "1,3", "1,4").back()
    assert (table.ranks, table.raised) == ([["7", "K"], ["2", "9"]], [])


def test_an_extra_card_that_goes_down_again_is_exposed_and_uses_no_turn():
    table = expose()
    assert (table.raised, table.turns, table.player) == (["exposed"], "Ann-", "Ben")
    assert table.pair(4).turns == "Ann- Ben+"


def test_everyone_may_look_at_an_exposed_card():
    table = expose().rule("look").turn("1,3").back().pair(4)
    assert (table.raised, table.turns) == (["exposed"], "Ann- Ben+")


def test_cards_shuffled_in_are_forgotten_and_may_move_freely():
    table = expose().rule("shuffle", cards=(0, 1)).swap_unseen("1,1", "1,2").move("1,3", "3,3")
    assert table.miss().raised == ["exposed"]
    assert table.ranks == [["7", "K"], ["K", "7"]]


def test_a_first_card_taken_back_still_counts():
    table = take_back()
    assert table.flags == ["taken_back"]
    table.turn("1,4").back().rule("counts")
    assert (table.turns, table.ranks[1], table.raised) == ("Ann- Ben-", ["2", "9"], ["taken_back"])


def test_a_card_taken_back_by_accident_does_not_count_even_if_ruled_later():
    table = take_back().turn("1,4", "2,4", then=0.5).rule("accident").take()
    assert (table.turns, table.ranks[1], table.flags) == ("Ann- Ben+", ["9", "9"], [])


def test_turning_the_same_card_again_is_not_a_second_card():
    table = take_back().turn("1,3", "1,3", "2,3").take()
    assert (table.turns, table.flags) == ("Ann- Ben+", [])


def test_a_card_taken_back_may_be_turned_again_to_be_won():
    table = take_back().turn("2,3", "1,3").take().pair(4)
    assert (table.turns, table.view.pairs_left) == ("Ann- Ben+ Ben+", 4)


def test_a_card_just_put_down_may_start_the_next_try():
    table = deal().turn("1,1", "1,2").put("1,1").put("1,2").turn("1,2", "2,2").take()
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_a_return_that_the_camera_missed_loses_no_turn():
    table = deal().turn("1,1", "1,2").put("1,1").wait().turn("1,2", "2,2").take()
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_a_card_lifted_without_showing_its_face_has_not_been_turned():
    table = deal().miss().lift("1,3").wait(5).put("1,3").pair(4)
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_a_card_shown_round_and_laid_down_again_is_one_card():
    table = deal().turn("1,1", "1,2").lift("1,2").wait().turn("1,2").back()
    assert (table.turns, table.raised, len(table.said("reveal"))) == ("Ann-", [], 2)


def test_the_referee_asks_about_a_second_card_whose_face_it_did_not_see():
    table = deal().miss().turn("1,3").lift("1,4").wait().put("1,4").back()
    assert (table.raised, table.view.flags[0].default) == (["question"], "turned")
    assert table.turns == "Ann- Ben-"
    assert table.rule("not_turned").turns == "Ann-"


def test_a_card_found_shifted_after_a_lone_first_card_brings_a_question_and_no_accusation():
    table = deal().miss().wait().turn("1,3").move("1,4", "1,4.1").back()
    assert (table.raised, table.turns) == (["question"], "Ann- Ben-")


def test_two_reports_close_together_may_be_out_of_order():
    table = deal().miss().turn("1,3").put("1,3").turn("1,4").back()
    assert (table.turns, table.raised) == ("Ann- Ben-", [])


def test_a_missed_second_card_does_not_shift_the_later_turns():
    table = take_back().miss("1,4", "1,5").pair(1)
    assert (table.turns, table.ranks[1:3]) == ("Ann- Ben- Ann- Ben+", [["2"], ["9", "4"]])
    assert table.game.record().flags == ()


def test_an_exposed_card_whose_return_is_seen_late_does_not_shift_the_later_turns():
    table = deal().turn("1,1", "1,2", "1,3").put("1,1").put("1,2").wait(3)
    table.turn("1,4", then=1).put("1,3").turn("1,5").back().pair(6)
    assert (table.turns, table.ranks[1], table.raised) == ("Ann- Ben- Ann+", ["9", "4"], [])


def test_a_pair_after_a_missed_second_card_is_still_won():
    assert take_back().pair(4).turns == "Ann- Ben- Ann+"


def test_a_glimpsed_face_counts_though_unread():
    table = deal().turn("1,1").turn("1,2", reads=Reading()).back().pair(2)
    assert table.ranks == [["7", "K"], ["K", "K"]]


def test_a_flicker_that_was_never_read_is_no_first_card():
    table = deal().miss().turn("1,3", reads=reading("2D", 0.5), then=0.4).put("1,3", then=0.6).pair(4)
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_a_card_turned_once_half_a_pair_was_seen_to_go_is_not_exposed():
    table = deal().turn("1,1", "2,1").lift("1,1", then=2).turn("1,2").put("1,2").wait()
    assert table.raised == ["taken_back"]


def test_a_face_that_proves_to_have_been_a_hand_on_a_back_leaves_the_try():
    table = deal().miss().turn("1,3", "1,4").send(Mistook, 2, None).turn("2,4").lift("1,4", "2,4").wait()
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_a_brisk_try_counts_though_a_thumb_hid_its_first_card():
    table = deal().miss().turn("1,3", reads=reading("2D", 0.55), then=0.8).put("1,3", then=0.1)
    assert (table.turn("1,4").back().turns, table.raised) == ("Ann- Ben-", [])


def test_a_card_of_a_miss_that_the_next_player_takes_leaves_the_miss_whole():
    table = deal().turn("1,1", "1,2").put("1,1", then=1).turn("2,2").lift("2,2", "1,2").wait()
    assert (table.turns, table.ranks, table.raised) == ("Ann- Ben+", [["7", "K"], ["K", "K"]], [])


def test_a_card_of_a_miss_that_is_lifted_and_shown_again_is_the_next_tries_second():
    table = deal().turn("1,1", "1,2", "1,3").put("1,1").lift("1,2").turn("1,2").back()
    assert (table.turns, table.raised) == ("Ann- Ben-", [])


def test_no_card_is_taken_back_while_the_second_may_be_in_a_hand():
    table = deal().miss().turn("1,3").lift("1,4").put("1,3", then=3).put("1,4").wait()
    assert (table.turns, table.raised) == ("Ann- Ben-", ["question"])


def test_a_back_in_the_first_cards_place_is_the_pile_if_play_goes_on_without_the_second():
    table = deal().miss().turn("1,3").lift("2,3").put("1,3", then=1).miss("1,4", "1,5")
    assert (table.turns, table.raised) == ("Ann- Ben+ Ben-", [])
