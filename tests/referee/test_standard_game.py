import pytest

from referee.observations import Point, Read, Reading
from referee.rulings import Chosen
from referee.settings import Refused, Settings
from tests.referee.table import EIGHT, TWELVE, Table, deal, reading, spot


def test_a_match_scores_one_and_earns_another_turn():
    table = deal().turn("1,1", "2,1").take()
    assert (table.scores, table.player) == ({"Ann": 1, "Ben": 0}, "Ann")
    assert [item.sentence for item in table.said("pair")] == ["A pair for Ann."]


def test_a_miss_passes_the_turn_clockwise():
    table = deal(players=["Ann", "Ben", "Cat"]).miss().miss().miss()
    assert (table.turns, table.player, table.raised) == ("Ann- Ben- Cat-", "Ann", [])
    assert [item.player for item in table.said("turn")] == ["Ann", "Ben", "Cat", "Ann"]


def test_picture_cards_match_when_they_are_the_same():
    table = deal("p0 p1 p2\np0 p1 p2", deck="pictures").miss().pair(1)
    assert table.turns == "Ann- Ben+"
    assert [card.picture for card in table.game.record().turns[0].cards] == ["p0", "p1"]


def test_every_card_is_announced_at_once_by_its_place():
    table = deal().turn("1,2", at="1,3", then=0)
    (reveal,) = table.said("reveal")
    assert (reveal.t, reveal.face.at, reveal.face.rank, reveal.face.suit) == (table.t, spot("1,2"), "K", "S")
    assert reveal.sentence == "Turned up at row 1, column 2: the king of spades."


def test_a_better_reading_replaces_the_first():
    table = deal().turn("1,1", reads=reading("2D", 0.6))
    table.send(Read, 0, reading("7H"))
    assert [face.rank for face in table.view.faces] == ["7"]


def test_more_cards_arriving_reopen_the_deal_and_a_glimpsed_face_is_not_play():
    table = deal(EIGHT).turn("1,1").back().deal(TWELVE).wait(3)
    assert (len(table.view.cards), table.raised) == (12, [])
    assert table.view.hints == ("A face showed while dealing. Shuffle that card in.",)
    assert table.pair(2).turns == "Ann+"


def test_the_last_card_dealt_may_flash_its_face():
    table = Table(Settings(("Ann", "Ben"))).deal(TWELVE).turn("2,6").back().pair(1)
    assert (table.turns, table.raised) == ("Ann+", [])


def test_straightening_the_deal_is_no_fault():
    assert deal().move("1,1", "1,0").miss().raised == []


def test_an_odd_count_gets_a_warning_and_the_odd_card_is_left_over():
    table = deal("7H KS JOKER\n7C KD")
    assert table.view.hints == ("5 cards do not make whole pairs. Check the deal.",)
    assert table.pair(1, 2).view.winners == ("Ann",)


def test_the_referee_asks_to_end_when_the_last_cards_do_not_pair_up():
    table = deal("7H KS\n7C JOKER").pair(1).miss("1,2", "2,2")
    assert (table.flags, table.view.flags[0].default, table.view.finished) == (["question"], "play_on", False)
    assert table.rule("end").view.winners == ("Ann",)


def test_clearing_away_cards_that_do_not_pair_up_ends_the_game_and_scores_nothing():
    table = deal("7H KS\n7C JOKER").pair(1).miss("1,2", "2,2").lift("1,2", "2,2").wait()
    assert (table.view.finished, table.scores) == (True, {"Ann": 1, "Ben": 0})


def test_under_the_touch_rule_a_chosen_card_counts():
    table = deal(touch_rule=True).send(Chosen, 0).turn("1,2").turn("1,1").back()
    assert (table.turns, table.ranks, table.raised) == ("Ann-", [["7", "K"]], [])


def test_without_the_touch_rule_only_a_face_counts():
    with pytest.raises(Refused, match="touch rule"):
        deal().send(Chosen, 0)


@pytest.mark.parametrize(("agreed", "reminders"), [(1.0, 1), (0.0, 0)])
def test_a_short_reveal_gets_a_reminder_and_no_penalty(agreed, reminders):
    table = deal(shortest_reveal=agreed).turn("1,1", "1,2", then=0.3).back()
    assert (len(table.said("reminder")), len(table.view.hints)) == (reminders, reminders)
    assert (table.turns, table.raised) == ("Ann-", [])


def test_passing_over_a_known_pair_is_legal():
    assert deal().miss().miss("2,1", "2,2").miss("1,3", "1,4").raised == []


def test_most_pairs_wins_when_the_table_is_clear():
    table = deal(EIGHT).pair(1).miss("1,2", "1,3").pair(2, 3)
    assert table.view.winners == ()
    table.pair(4)
    assert (table.view.finished, table.view.winners, table.player) == (True, ("Ben",), None)
    assert [item.sentence for item in table.said("finish")] == ["Ben wins."]


def tie(**settings):
    return deal(EIGHT, **settings).pair(1, 2).miss("1,3", "1,4").pair(3, 4)


def test_a_tie_is_shared():
    assert tie().view.winners == ("Ann", "Ben")


def test_in_sudden_death_the_tied_players_take_turns_and_the_first_pair_wins():
    table = tie(players=["Ann", "Ben", "Cat"], tie="sudden_death")
    assert (table.view.phase, table.view.sudden_death, table.view.winners) == ("between_rounds", True, ())
    table.deal(EIGHT).wait(3).miss().miss().miss().pair(1)
    assert table.turns.endswith("Ben- Ann- Ben- Ann+")
    assert (table.view.winners, table.scores) == (("Ann",), {"Ann": 2, "Ben": 2, "Cat": 0})


def test_a_match_adds_up_pairs_not_rounds():
    table = deal("7H\n7C", rounds=3).pair(1)
    table.deal(EIGHT).wait(3).pair(1, 2, 3, 4)
    table.deal("7H\n7C").wait(3).pair(1)
    assert (table.scores, table.view.winners) == ({"Ann": 2, "Ben": 4}, ("Ben",))
    assert len(table.said("round_over")) == 2


def test_gathering_up_the_piles_between_rounds_is_not_play():
    table = deal("7H\n7C", rounds=2).pair(1).deal("7H 7C").lift("1,1", "1,2").wait(60)
    assert table.deal(EIGHT).wait(3).pair(1).scores == {"Ann": 1, "Ben": 1}


def test_a_fresh_survey_in_mid_game_keeps_the_score():
    table = deal().pair(1).miss("1,2", "1,3").deal(EIGHT).wait(3).pair(1)
    assert table.turns == "Ann+ Ann- Ben+"


def test_a_survey_that_finds_nothing_does_not_end_the_game():
    assert deal().pair(1).deal("").wait(60).view.pairs_left == 5


def test_when_a_card_is_unread_what_the_players_do_decides():
    table = deal().turn("1,1", "1,2", reads=Reading())
    assert table.turns == "Ann?"
    table.back().turn("1,3", "2,3", reads=Reading()).take()
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_a_tap_finds_its_card():
    game = deal().game
    assert (game.card_at(spot("1,2")), game.card_at(Point(50, 50))) == (1, None)
