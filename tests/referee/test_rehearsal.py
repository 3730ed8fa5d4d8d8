"""An Undo that was rehearsed while play went on gives just what an unrehearsed one does."""

import random

import pytest

from referee.log import replay
from referee.rulings import MovePair, Redo, TurnIs, Undo
from tests.referee.table import deal


def played(seed, rehearsed, monkeypatch):
    chance = random.Random(seed)
    table = deal(players=("Ann", "Ben", "Cat")).miss().pair(1).miss("1,2", "1,3")
    table.send(*chance.choice([(TurnIs, "Ann"), (MovePair, table.turn_id(2), "Cat")])).wait()
    undo = Undo(0.0, table.view.rulings[-1].id)
    meanwhile = [
        lambda: table.pair(2),
        lambda: table.miss("1,4", "1,5"),
        lambda: table.turn("1,6"),
        table.wait,
    ]
    for ruling, play in ((undo, chance.choice(meanwhile)), (Redo(0.0), table.wait)):
        with monkeypatch.context() as patch:
            if rehearsed:
                table.game.rehearse(ruling).run()
                patch.delattr(replay, "replay")
            play().send(type(ruling), *([ruling.ruling] if ruling is undo else []))
    return table.back().pair(3)


@pytest.mark.parametrize("seed", range(12))
def test_a_rehearsed_undo_and_redo_replay_nothing_and_come_to_the_same(seed, monkeypatch):
    rehearsed, plain = (played(seed, each, monkeypatch) for each in (True, False))
    assert (rehearsed.view, rehearsed.game.log, rehearsed.news) == (plain.view, plain.game.log, plain.news)


def test_a_rehearsal_is_dropped_if_another_ruling_comes_first():
    table = deal().miss().pair(1).send(TurnIs, "Ann").wait()
    first = table.view.rulings[-1].id
    table.game.rehearse(Undo(0.0, first)).run()
    table.send(MovePair, table.turn_id(2), "Ann").send(Undo, first)
    assert (table.scores, table.player) == ({"Ann": 1, "Ben": 0}, "Ben")


def test_only_what_plays_the_log_again_is_rehearsed():
    table = deal().miss()
    assert [table.game.rehearse(each) for each in (Undo(0.0), Redo(0.0), TurnIs(0.0, "Ann"))] == [None] * 3
