"""Secrets, and the statistics after a game."""

from referee.log.codec import plain
from referee.observations import Reading
from referee.rulings import SeeFace
from tests.referee.table import EIGHT, deal


def test_a_face_is_shown_only_while_it_is_up():
    table = deal().turn("1,1", "1,2")
    assert [face.rank for face in table.view.faces] == ["7", "K"]
    assert "rank" not in str(plain(table.back().view))


def test_memory_never_names_a_card_whose_face_cannot_be_read_now():
    table = deal().miss().turn("1,1", reads=Reading())
    assert (table.view.faces[0].rank, table.said("reveal")[-1].face.rank) == (None, None)


def test_the_table_may_choose_to_see_a_face_and_that_is_logged():
    table = deal().miss().send(SeeFace, 1)
    assert (table.view.shown[0].rank, table.game.place_history(1).face.rank) == ("K", "K")
    table.miss("1,3", "1,4")
    assert (table.view.shown, table.game.place_history(1).face) == ((), None)
    assert table.view.rulings[0].sentence == "The table chose to see the card at row 1, column 2."


def test_pairs_are_won_by_memory_or_by_luck_and_known_pairs_may_be_passed_over():
    table = deal().miss().turn("2,1", "1,1").take().pair(6).miss("2,2", "1,3")
    ann, ben = table.game.record().statistics
    assert (ann.tries, ann.passed_over) == (1, 0)
    assert (ben.tries, ben.by_memory, ben.by_luck, ben.passed_over) == (3, 1, 1, 1)


def test_solitaire_is_measured_against_a_perfect_memory():
    table = deal(EIGHT, players=["Ann"]).miss().miss().miss("1,3", "1,4").pair(1, 2, 3, 4)
    assert table.game.record().perfect_tries == 6


def test_the_record_has_the_score_after_every_turn():
    turns = deal().pair(1).miss("1,2", "1,3").pair(2).game.record().turns
    assert [tuple(turn.scores.values()) for turn in turns] == [(1, 0), (1, 0), (1, 1)]
