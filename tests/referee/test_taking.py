"""Pairs taken, snatched or wrongly claimed, and what becomes of doubt."""

import pytest

from referee.observations import Moved, Reading
from tests.referee.table import EIGHT, deal, reading, spot


def claim():
    return deal().turn("1,1", "1,2").take()


def overlook():
    return deal().turn("1,1", "2,1").back()


def test_unlike_cards_taken_are_a_false_claim_which_stands_until_a_ruling():
    table = claim()
    assert (table.flags, table.turns) == (["false_claim"], "Ann+")


def test_put_them_back_makes_it_a_miss():
    table = claim().rule("return").put("1,1").put("1,2").wait().pair(1)
    assert (table.turns, table.raised) == ("Ann- Ben+", ["false_claim"])


def test_a_false_claim_clears_itself_when_the_cards_are_put_back():
    table = claim().put("1,1").put("1,2").wait()
    assert (table.turns, table.flags, table.view.past_flags[0].put_right) == ("Ann-", [], True)


def test_they_did_match_keeps_the_pair():
    table = claim().rule("matched")
    assert (table.turns, table.flags) == ("Ann+", [])


def test_cards_only_held_in_the_hand_are_not_claimed():
    table = deal().turn("1,1", "1,2").lift("1,1", "1,2").put("1,1").put("1,2").wait()
    assert (table.turns, table.raised) == ("Ann-", [])


def test_a_match_put_back_is_a_missed_pair_and_a_miss_until_a_ruling():
    table = overlook()
    assert (table.flags, table.turns) == (["missed_pair"], "Ann-")
    assert table.rule("play_on").pair(1).turns == "Ann- Ben+"


def test_the_pair_may_be_awarded():
    table = overlook().rule("award").turn("1,1", "2,1").take()
    assert (table.turns, table.player, table.view.pairs_left) == ("Ann+", "Ann", 5)


def test_a_late_award_leaves_later_turns_with_those_who_played_them():
    assert overlook().pair(2).rule("award").turns == "Ann+ Ben+"


def test_a_missed_pair_picked_up_after_all_is_put_right():
    table = overlook().lift("1,1", "2,1").wait()
    assert (table.turns, table.flags, table.view.past_flags[0].put_right) == ("Ann+", [], True)


@pytest.mark.parametrize("reads", [reading("7H", 0.9), reading("KS", 0.9), Reading()])
def test_when_a_reading_is_unsure_taken_is_a_match_and_returned_is_a_miss(reads):
    table = deal().turn("2,1").turn("1,1", reads=reads).back().turn("2,2").turn("1,2", reads=reads).take()
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_hindsight_names_a_misread_card_by_its_partner():
    table = deal().turn("1,1", reads=Reading((("2H", 0.6), ("7H", 0.3)))).turn("1,2").back()
    assert table.turn("2,1").turn("1,1", reads=Reading()).take().ranks == [["7", "K"], ["7", "7"]]


def test_a_fifth_king_raises_doubt_instead_of_a_flag():
    table = deal("KS KH 7H 2D\nKD KC 7C 2S").pair(1, 2).turn("1,3").turn("2,3", reads=reading("KC")).take()
    assert (table.turns, table.raised, table.ranks[2]) == ("Ann+ Ann+ Ann+", [], ["7", "7"])


def test_matching_cards_that_leave_their_places_are_taken_wherever_they_are_put():
    table = deal().turn("1,1", "2,1").put("1,1", at="4,4").lift("2,1").wait()
    table.move("1,1", "1,1").turn("1,1").put("1,1", at="5,5").lift("1,1").pair(2)
    assert (table.turns, table.raised, len(table.said("reveal"))) == ("Ann+ Ann+", [], 4)


def test_an_unread_pair_piled_in_view_is_taken():
    table = deal().turn("1,1", "2,1", reads=Reading()).put("1,1", at="4,4").put("2,1", at="4,4").wait()
    assert (table.turns, table.raised) == ("Ann+", [])


def test_a_pair_left_lying_face_up_is_won():
    table = deal(EIGHT).turn("1,1", "2,1", "1,2", "2,2", "1,3", "2,3", "1,4", "2,4").wait(10)
    assert (table.scores["Ann"], table.view.finished) == (4, True)


@pytest.mark.parametrize("pause", [0.1, 3])
def test_a_snatched_pair_counts_and_its_unseen_rank_is_marked_as_inferred(pause):
    table = deal().turn("1,1").lift("1,1", "2,1").wait(pause).miss("1,2", "1,3")
    cards = table.game.record().turns[0].cards
    assert (table.turns, table.raised) == ("Ann+ Ann-", [])
    assert [(card.rank, card.inferred) for card in cards] == [("7", False), ("7", True)]


def test_the_last_pair_swept_up_unturned_goes_to_the_player_whose_turn_it_is():
    table = deal(EIGHT).miss().pair(1, 2, 3).lift("1,4", "2,4").wait()
    assert (table.scores, table.view.finished, table.raised) == ({"Ann": 0, "Ben": 4}, True, [])


def test_two_cards_that_come_back_were_never_won():
    table = deal().miss().lift("1,3", "1,4").wait().put("1,3").put("1,4").wait().pair(3)
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_the_referee_asks_about_a_claim_that_it_did_not_see_and_doubts():
    table = deal().miss().miss("1,3", "1,4").lift("1,1", "1,3").wait(6)
    assert (table.flags, table.view.flags[0].default, table.turns) == (
        ["question"],
        "matched",
        "Ann- Ben- Ann+",
    )
    assert table.rule("miss").turns == "Ann- Ben- Ann-"


def test_no_more_than_two_questions_are_asked():
    table = deal()
    for column in "123":
        table.turn(f"1,{column}", "1,6", reads=Reading()).lift(f"1,{column}").back().wait(10)
    assert table.raised.count("question") == 2


def test_a_lost_card_does_not_stick_the_game():
    table = deal(EIGHT).pair(1).lift("1,2").wait(30).pair(3, 4)
    assert (table.view.finished, table.scores["Ann"]) == (True, 3)


def test_sweeping_the_table_scores_nothing():
    table = deal().pair(1).lift(*(f"{row},{column}" for row in "12" for column in "23456")).wait()
    assert (table.flags, table.view.finished) == (["question"], False)
    assert (table.wait(30).view.finished, table.scores["Ann"]) == (True, 1)


def test_a_pair_that_has_scored_is_no_longer_left():
    table = deal().turn("1,1", "2,1")
    assert (table.scores["Ann"], table.view.pairs_left) == (1, 5)
    assert table.take().view.pairs_left == 5


def test_the_turn_passes_on_if_a_false_claim_began_to_come_back_before_the_next_card():
    table = deal().turn("1,1", "1,2").take().put("1,1").turn("1,3", then=0.1).put("1,2").turn("1,4").back()
    assert table.turns == "Ann- Ben-"


def test_a_won_card_face_up_on_its_pile_does_not_make_a_card_taken_back_an_extra_one():
    table = deal().turn("1,1", "2,1").lift("1,1").move("2,1", "5,1").turn("1,2").put("1,2").wait()
    assert table.raised == ["taken_back"]


def test_an_unread_pair_piled_face_up_beside_its_place_is_won():
    table = deal().turn("1,1", "2,1", reads=Reading()).lift("2,1")
    table.send(Moved, table.numbers["1,1"], spot("1,0")).wait()
    assert (table.turns, table.raised) == ("Ann+", [])


def test_backs_that_come_to_lie_in_the_places_of_an_old_pair_do_not_undo_it():
    table = deal().turn("1,1", "2,1", reads=reading("7H", 0.9)).take().pair(2, 3)
    assert table.put("1,1", sure=False).put("2,1", sure=False).wait().turns == "Ann+ Ann+ Ann+"


def test_a_snatched_partner_is_the_card_that_left_at_the_same_time():
    table = deal().turn("1,1").lift("1,1", "2,1", then=0.4).lift("2,5").put("2,5", "3,5").wait(3)
    assert [card.place for card in table.game.record().turns[0].cards] == [
        "row 1, column 1",
        "row 2, column 1",
    ]


def test_a_moved_card_that_is_snatched_is_recorded_where_it_lay():
    table = deal().miss().move("2,1", "3,1").turn("1,1").lift("1,1", "2,1").wait()
    assert table.game.record().turns[1].cards[1].at == spot("3,1")


def test_the_last_pair_counts_though_one_face_showed_only_on_the_pile():
    table = deal(EIGHT).pair(1, 2, 3).lift("2,4").turn("1,4", at="1,3").wait()
    assert (table.view.phase, table.scores["Ann"]) == ("finished", 4)


def test_a_pair_put_back_is_missed_though_the_next_player_pounces_at_once():
    table = deal().turn("1,1", "2,1").put("1,1").put("2,1", then=0.5).turn("2,1", "1,1").take()
    assert (table.turns, table.raised) == ("Ann- Ben+", ["missed_pair"])
