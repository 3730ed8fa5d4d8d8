"""The rulings that are always available."""

import pytest

from referee.rulings import (
    CorrectTurn,
    Decide,
    End,
    InsertTurn,
    Join,
    Leave,
    Pause,
    Resume,
    SeeFace,
    StrikeTurn,
    TurnIs,
    TurnWas,
    Undo,
)
from referee.settings import Refused
from tests.referee.table import EIGHT, deal

THREE = ["Ann", "Ben", "Cat"]


def test_it_is_this_players_turn():
    assert deal(players=THREE).send(TurnIs, "Cat").miss().miss().turns == "Cat- Ann-"


def test_it_is_this_players_turn_covers_a_card_already_turned():
    assert deal().turn("1,1").send(TurnIs, "Ben").turn("2,1").take().turns == "Ben+"


def test_that_was_this_players_turn_and_play_goes_on_from_them():
    table = deal(players=THREE).miss().miss().pair(3)
    assert table.send(TurnWas, table.turn_id(2), "Cat").turns == "Ann- Cat- Ann+"


def test_everything_after_a_correction_is_worked_out_again():
    table = deal().pair(1).miss("1,2", "1,3").pair(4)
    ids = [turn.id for turn in table.view.turns]
    table.send(CorrectTurn, ids[0], matched=False).wait(10)
    assert (table.turns, table.scores) == ("Ann- Ben- Ann+", {"Ann": 1, "Ben": 0})
    assert [turn.id for turn in table.view.turns] == ids


def test_a_misread_face_can_be_overridden():
    table = deal().miss().miss()
    table.send(CorrectTurn, table.turn_id(1), matched=False, faces=("QH", "KS"))
    assert table.ranks == [["Q", "K"], ["Q", "K"]]


def test_a_missed_turn_can_be_inserted():
    table = deal().miss().pair(3)
    table.send(InsertTurn, "Ben", matched=False, before=table.turn_id(2))
    assert table.turns == "Ann- Ben- Ann+"


def test_an_inserted_pair_takes_its_cards_out_of_play():
    table = deal(EIGHT).miss().send(InsertTurn, "Ben", matched=True, cards=(0, 4)).pair(2, 3, 4)
    assert (table.scores["Ben"], table.view.finished) == (4, True)


def test_a_turn_can_be_struck_out():
    table = deal().miss().pair(3)
    assert table.send(StrikeTurn, table.turn_id(1)).turns == "Ann+"


def test_undo_takes_back_rulings_and_turns_one_by_one():
    table = deal(players=THREE).miss().pair(3).send(TurnIs, "Cat")
    assert table.view.undo == "The turn was given to Cat"
    assert (table.send(Undo).player, table.view.undo) == ("Ben", "Ben's turn 2")
    assert table.send(Undo).send(Undo).turns == ""
    with pytest.raises(Refused, match="nothing to undo"):
        table.send(Undo)


def test_an_undone_pair_goes_back_into_play():
    table = deal().miss().pair(3).send(Undo).wait(5).put("1,3").put("2,3").wait().pair(3)
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_an_undone_turn_can_be_brought_back():
    table = deal().pair(1).send(Undo)
    assert table.send(Undo, table.view.rulings[-1].id).turns == "Ann+"


def test_an_old_ruling_can_be_undone_after_more_play():
    table = deal().send(TurnIs, "Ben").pair(1)
    assert table.send(Undo, table.view.rulings[0].id).turns == "Ann+"


def test_the_same_ruling_from_two_devices_applies_once():
    table = deal().turn("1,1", "1,2").put("1,1", at="3,1").back()
    flag = table.view.flags[0].id
    table.send(Decide, flag, "deliberate").send(Decide, flag, "deliberate")
    assert len(table.view.rulings) == 1


def test_while_paused_cards_are_followed_and_no_turns_are_counted():
    table = deal().miss().send(Pause).miss("1,3", "1,4").move("2,5", "4,4").wait()
    table.send(Resume).wait().pair(5)
    assert (table.turns, table.raised) == ("Ann- Ben+", [])


def test_a_player_may_join_and_leave():
    table = deal().send(Join, "Cat", after="Ann").pair(6).miss().send(Leave, "Ann").miss().miss().miss()
    assert (table.turns, table.scores) == ("Ann+ Ann- Cat- Ben- Cat-", {"Ann": 1, "Cat": 0, "Ben": 0})


def test_the_turn_passes_on_from_a_player_who_leaves():
    assert deal(players=THREE).send(Leave, "Ann").player == "Ben"


def test_a_newcomer_joins_the_smallest_team():
    assert deal(players=THREE, teams=2).send(Join, "Dev").view.teams[1].players == ("Ben", "Dev")


def test_ending_early_leaves_the_scores_as_they_stand():
    table = deal().pair(1).send(End).pair(2)
    assert (table.view.winners, table.scores["Ann"], table.game.record().ended_early) == (("Ann",), 1, True)
    assert table.send(Undo).turns == "Ann+ Ann+"


def test_a_correction_after_the_end_changes_the_winner():
    table = deal(EIGHT).pair(1, 2, 3, 4)
    for number in (2, 3, 4):
        table.send(TurnWas, table.turn_id(number), "Ben")
    assert (table.scores, table.view.winners) == ({"Ann": 1, "Ben": 3}, ("Ben",))


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        (TurnIs(0, "Zed"), "Zed is not playing"),
        (TurnWas(0, 999, "Ann"), "no such turn"),
        (CorrectTurn(0, 1, True, ("7H", "purple")), "not a face"),
        (CorrectTurn(0, 1, True, ("7H",)), "a face for each"),
        (InsertTurn(0, "Ann", True, cards=(3,)), "Pick 2 cards"),
        (Decide(0, "nothing", "leave"), "no such flag"),
        (SeeFace(0, 99), "no such card"),
        (Join(0, "ANN"), "Two players"),
        (Undo(0, 0), "no such ruling"),
    ],
)
def test_a_ruling_that_cannot_be_carried_out_changes_nothing(ruling, reason):
    game = deal().miss().game
    before = game.view(), list(game.log)
    with pytest.raises(Refused, match=reason):
        game.add(ruling)
    assert (game.view(), game.log) == before
