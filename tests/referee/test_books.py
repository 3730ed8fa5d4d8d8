"""Cards dealt are on the table or in pairs, and what went unseen is said."""

from referee.observations import Reading, ViewBack, ViewLost
from referee.rulings import InsertTurn, Pause, Resume
from tests.referee.family import seated
from tests.referee.table import EIGHT, deal

ALL_BUT_A_PAIR = [f"{row},{column}" for row in "12" for column in "23456"]


def sentences(table, kind):
    return [item.sentence for item in table.said(kind)]


def test_a_card_on_the_floor_is_missing_and_rejoins_wherever_it_is_put_back():
    table = deal(EIGHT).pair(1).lift("1,2").wait(9)
    assert (table.flags, table.wait(2).flags, table.view.sure) == ([], ["missing"], False)
    table.wait(50).put("1,2", at="1,1").wait()
    assert (table.flags, table.view.sure) == ([], True)
    table.pair(2, 3, 4)
    assert (table.scores["Ann"], table.view.finished, table.raised) == (4, True, ["missing"])


def test_a_game_that_ends_with_a_card_missing_is_not_sure_unless_it_was_given_up_for_lost():
    table = deal(EIGHT).pair(1).lift("1,2").wait(30).pair(3, 4)
    assert table.view.doubts == ("2 cards are in nobody's pile, so I may have missed a pair.",)
    table = deal(EIGHT).pair(1).lift("1,2").wait(11).rule("lost").pair(3, 4)
    assert (table.view.finished, table.view.sure) == (True, True)


def test_a_missed_pair_that_leaves_while_the_view_is_lost_may_be_the_next_players():
    table = deal(EIGHT).miss("1,1", "2,1").wait().send(ViewLost).wait(6)
    table.lift("1,1", "2,1", then=0).send(ViewBack).wait(3)
    assert table.view.doubts == ("I gave the pair of turn 1 to Ann, but did not see who won it.",)


def test_the_score_is_not_sure_while_the_table_cannot_be_seen():
    table = deal(EIGHT).pair(1).send(ViewLost).wait(6)
    assert table.view.doubts == ("I cannot see the table, so I may have missed a pair.",)
    assert table.send(ViewBack).wait(3).view.sure


def test_a_new_deal_shows_that_the_table_can_be_seen_again():
    table = deal().send(ViewLost).wait(3).deal(EIGHT).wait(3).pair(1, 2, 3, 4).wait(5)
    assert (table.scores, table.view.phase) == ({"Ann": 4, "Ben": 0}, "finished")


def test_more_pairs_than_were_dealt_are_doubted():
    table = deal(EIGHT).pair(1, 2, 3, 4).send(InsertTurn, "Ben", matched=True)
    assert table.view.doubts == ("I have counted more pairs than were dealt.",)


def test_two_cards_that_leave_together_are_a_pair_though_one_was_shown_in_the_air():
    table = deal().turn("1,1").lift("2,1").wait(3).lift("1,1").wait().pair(2)
    assert (table.turns, table.raised) == ("Ann+ Ann+", [])


def test_that_holds_when_the_second_card_is_missed_only_after_the_next_is_turned():
    table = deal().turn("1,1").lift("1,1").wait(1).turn("1,2", then=0.3).lift("2,1").turn("2,2").take()
    assert (table.turns, table.raised) == ("Ann+ Ann+", [])


def test_that_holds_when_the_second_card_was_held_up_for_long():
    table = deal().turn("1,1").lift("2,1").wait(8).lift("1,1").wait().pair(2)
    assert (table.turns, table.raised) == ("Ann+ Ann+", [])


def test_a_pair_taken_during_a_pause_is_counted_and_asked_about():
    table = deal().miss().send(Pause).turn("1,3", "2,3").take().send(Resume).wait()
    assert (table.view.pairs_left, table.flags, table.view.sure) == (5, ["question"], False)
    assert sentences(table, "doubt") == ["Meanwhile a pair was taken."]
    assert (table.rule("give", player="Ann").scores, table.view.sure) == ({"Ann": 1, "Ben": 0}, True)


def test_what_was_looked_at_and_moved_during_a_pause_is_told():
    table = deal().miss().send(Pause).miss("1,3", "1,4").miss("1,5", "1,6").move("2,5", "4,4")
    told = "Meanwhile 4 cards were looked at and a card was moved."
    assert (table.send(Resume).wait().view.news, table.raised) == ((told,), [])


def test_a_quiet_pause_is_not_spoken_of():
    table = deal().miss().send(Pause).wait(60).send(Resume).wait().pair(3)
    assert (table.said("doubt"), table.view.sure) == ([], True)


def test_a_deal_played_under_a_forgotten_pause_ends_with_its_piles_as_the_score():
    table = seated().plays("Ann+ Ann- Ben+ Ben- Cat+ Cat-").send(Pause)
    table.plays("Ann+ Ann- Ben+ Ben+ Ben- Cat+ Cat+").wait(5)
    assert (table.view.finished, table.scores) == (True, {"Ann": 2, "Ben": 3, "Cat": 3})
    assert (sentences(table, "prompt"), table.view.sure) == (["The game is still paused."], False)


def test_wiping_the_table_during_a_pause_ends_nothing():
    table = deal().pair(1).send(Pause).lift(*ALL_BUT_A_PAIR, then=0).wait(60)
    assert (table.view.paused, table.view.finished) == (True, False)


def test_two_pairs_won_while_the_camera_was_out_are_pairs_and_not_a_swept_table():
    table = deal().miss().send(ViewLost).wait(20).send(ViewBack).lift("1,3", "2,3", "1,4", "2,4", then=0)
    assert (sum(table.wait().scores.values()), table.view.sure) == (2, False)
    assert sentences(table, "doubt") == ["Meanwhile 2 pairs were taken. I may have missed a turn."]


def test_after_play_on_a_swept_table_waits_to_be_laid_out_again():
    table = deal().pair(1).lift(*ALL_BUT_A_PAIR).wait().rule("play_on").wait(600)
    assert not table.view.finished
    for name in ALL_BUT_A_PAIR:
        table.put(name, at=name.replace("1,", "3,"))
    table.wait().pair(2, 3, 4, 5, 6)
    assert (table.scores["Ann"], table.view.sure, table.raised) == (6, True, ["question"])


def test_cards_slid_together_one_by_one_share_one_flag_and_one_tap():
    table = deal().pair(1)
    for column in range(2, 7):
        table.move(f"1,{column}", f"1,{column - 0.8}")
    assert (len(table.raised), table.flags, len(table.view.flags[0].places)) == (1, ["disrupted"], 5)
    assert table.rule("agree").flags == []


def test_a_card_left_up_earns_one_prompt():
    table = deal().turn("1,1").wait(180)
    assert (sentences(table, "prompt"), table.view.news) == (["Turn another card."], ("Turn another card.",))
    table.turn("1,2").wait(120)
    assert (sentences(table, "prompt")[1:], table.back().view.news) == (["Turn the cards back down."], ())


def test_the_pile_names_no_card_that_is_still_on_the_table():
    table = deal().turn("1,1", "2,1")
    assert [pair.faces for pair in table.view.piles["Ann"]] == [()]
    assert [face.rank for face in table.take().view.piles["Ann"][0].faces] == ["7", "7"]
    assert table.turn("1,2", "1,3").take().view.piles["Ann"][1].faces == ()


def test_the_deck_is_told_from_the_first_face():
    table = deal("p1 p2\np1 p2", deck="any")
    assert table.turn("1,1", reads=Reading()).view.deck == "any"
    assert (table.turn("2,1").view.deck, table.view.faces[1].picture) == ("pictures", "p1")
    assert deal(deck="any").pair(1).ranks == [["7", "7"]]


def test_an_unread_card_that_never_goes_back_to_its_place_may_be_half_of_a_pair():
    table = deal(EIGHT).turn("1,1").turn("2,1", reads=Reading()).put("1,1").put("2,1", at="4,1").wait()
    assert (
        "A card did not go back to its place, so I may have missed a pair." in table.pair(2, 3, 4).view.doubts
    )


def test_the_last_cards_may_have_been_swept_up_if_one_is_off_its_place():
    table = deal(EIGHT).pair(1, 2).wait()
    assert table.turn("1,3").view.doubts == ()
    assert "may have missed a pair" in table.lift("2,4").view.doubts[0]
