"""Rulings have no side effects, and Undo says what it took back."""

import pytest

from referee.game import Game
from referee.observations import Mistook
from referee.rulings import End, Pause, Redo, Resume, TurnIs, TurnWas, Undo
from referee.settings import Refused
from tests.referee.table import deal


def cheated():
    """Ann has a pair, and then misplaces a card on purpose."""
    return deal().pair(1).turn("1,2", "1,3").put("1,2", at="3,1").back().rule("deliberate")


def test_undoing_a_sanction_takes_no_pair_from_the_player_who_won_it():
    table = cheated().miss("1,4", "1,5").pair(6)
    assert table.scores == {"Ann": 1, "Ben": 1}
    assert table.send(Undo, table.view.rulings[0].id).scores == {"Ann": 1, "Ben": 1}
    assert Game(table.game.settings, table.game.log).view().scores == {"Ann": 1, "Ben": 1}


def test_a_turn_to_be_missed_is_marked_only_while_the_ruling_stands():
    table = cheated()
    assert (table.view.to_miss, table.send(Undo).view.to_miss) == (("Ann",), ())
    assert [item.kind for item in table.news[-3:]].count("sanction") == 1
    assert table.rule("deliberate").view.to_miss == ("Ann",)


def test_undo_says_what_went_and_redo_puts_it_back_step_by_step():
    table = deal().miss().pair(3).send(TurnIs, "Ann")
    before = table.view
    table.send(Undo).send(Undo)
    assert [item.sentence for item in table.said("undo")] == [
        "Undone: The turn was given to Ann.",
        "Undone: Ben's turn 2.",
    ]
    assert (table.view.redo, table.send(Redo).view.redo) == ("Ben's turn 2", "The turn was given to Ann")
    assert (table.send(Redo).view, table.view.redo) == (before, None)
    assert Game(table.game.settings, table.game.log).view() == before


def test_there_is_nothing_to_redo_once_play_has_gone_on():
    table = deal().miss().send(Undo).turn("1,3")
    with pytest.raises(Refused, match="nothing to redo"):
        table.send(Redo)


def test_the_end_of_an_old_pause_cannot_be_undone():
    table = deal().send(Pause).send(Resume).miss().pair(3)
    assert [ruling.can_undo for ruling in table.view.rulings] == [False, False]
    with pytest.raises(Refused, match="cannot be undone"):
        table.send(Undo, table.view.rulings[1].id)


def test_a_ruling_holds_when_its_tries_first_card_proves_to_have_been_a_hand():
    table = deal().turn("1,6", "1,1")
    table.send(TurnWas, table.turn_id(1), "Ben").send(Mistook, table.numbers["1,6"], None)
    assert table.turn("1,2").back().turns == "Ben-"


def test_reading_the_cards_at_the_end_and_playing_on_is_logged():
    table = deal().miss().miss("1,3", "1,4").send(End).wait(20).send(Undo)
    (ruling,) = table.view.rulings
    assert (ruling.sentence, ruling.can_undo) == (
        "The cards were on show at the end, and then play went on.",
        False,
    )
