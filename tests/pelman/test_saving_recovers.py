"""Saving keeps its promise through a full disk, a replaced file and Play again."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pelman.live import loop
from pelman.saved.database import FILE_NAME, Database, StorageError
from pelman.saved.draft import Draft
from pelman.saved.games import SavedGames
from pelman.saved.keeper import Keeper
from referee.game import Game
from referee.settings import Refused, Settings
from tests.pelman.disk import full_disk
from tests.pelman.evening import FINAL_SCORES, Evening, played
from tests.pelman.shelf import shelve, won_by_ann
from tests.referee.table import deal
from web.commands import PlayAgain

replaces_an_open_file = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow it")


@pytest.fixture(autouse=True)
def eager_retries(monkeypatch):
    monkeypatch.setattr(loop, "SAVE_AGAIN_AFTER_S", 0)


def on_disk(folder):
    with closing(Database(folder)) as database:
        return [(game.scores, game.finished) for game in SavedGames(database).newest(9)]


@pytest.mark.parametrize("fills_after_a_pair", [True, False])
def test_a_game_that_ended_on_a_full_disk_is_saved_after_play_again(tmp_path, fills_after_a_pair):
    with Evening(tmp_path) as evening:
        evening.start()
        if fills_after_a_pair:
            evening.play_until(lambda view: view.scores["Ann"])
        with full_disk():
            evening.play_out().deal_again()
            evening.host.do(PlayAgain())
            assert evening.step(2).banners == ["storage"]
        assert (evening.step(2).banners, on_disk(tmp_path)) == ([], [(FINAL_SCORES, True)])
        assert evening.host.family()[0].wins == 1


def test_what_is_owed_is_saved_as_pelman_stops(tmp_path):
    with Evening(tmp_path) as evening, full_disk():
        evening.start().play_out().deal_again()
        evening.host.do(PlayAgain())
    assert on_disk(tmp_path) == [(FINAL_SCORES, True)]


def test_a_game_whose_end_is_still_owed_cannot_be_taken_up_from_its_older_copy(tmp_path):
    with closing(Database(tmp_path)) as database:
        saved, keeper, table = SavedGames(database), Keeper(database), deal().pair(1)
        keeper.write(Draft.of(table.game))
        with full_disk():
            keeper.write(Draft.of(table.pair(2).game))
            saved.leave(keeper)
        with pytest.raises(Refused, match="not saved yet"):
            saved.unfinished(1)
        assert saved.catch_up() is None
        assert saved.unfinished(1).game.view().scores["Ann"] == 2


@replaces_an_open_file
@pytest.mark.parametrize("when", ["in play", "after the end"])
def test_a_deleted_database_is_made_afresh_with_the_game_on_the_table(tmp_path, when):
    with Evening(tmp_path) as evening:
        evening.start().play_until(lambda view: view.flags)
        if when == "after the end":
            evening.play_out()
        (tmp_path / FILE_NAME).unlink()
        evening.play_out()
        assert ("storage" in evening.banners, on_disk(tmp_path)) == (False, [(FINAL_SCORES, True)])


@replaces_an_open_file
def test_a_database_renamed_into_place_keeps_its_games_and_gains_the_one_on_the_table(tmp_path):
    shelve(tmp_path / "other", won_by_ann())
    with Evening(tmp_path) as evening:
        evening.start().play_until(lambda view: view.flags)
        (tmp_path / "other" / FILE_NAME).replace(tmp_path / FILE_NAME)
        assert "storage" not in evening.play_out().banners
    assert sorted(on_disk(tmp_path), key=str) == [(FINAL_SCORES, True), ({"Ann": 3, "Ben": 1}, True)]


@replaces_an_open_file
@pytest.mark.parametrize("put_back", [shutil.copyfile, shutil.move])
def test_a_backup_put_back_in_mid_game_is_brought_up_to_date_with_no_second_copy(tmp_path, put_back):
    with Evening(tmp_path) as evening:
        evening.start().play_until(lambda view: view.scores["Ann"])
        shutil.copyfile(tmp_path / FILE_NAME, tmp_path / "backup")
        evening.play_until(lambda view: view.scores["Ben"])
        put_back(tmp_path / "backup", tmp_path / FILE_NAME)
        log = evening.play_out().table.sitting.game.log
        assert (on_disk(tmp_path), evening.saved.replay(1).log) == ([(FINAL_SCORES, True)], log)


def test_a_database_that_was_read_only_at_first_is_saved_to_once_it_is_writable(tmp_path, monkeypatch):
    played(tmp_path)
    connect = sqlite3.connect  # file permissions would not stop a test that is run as root
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, *a, **k: connect(f"{Path(path).as_uri()}?mode=ro", *a, uri=True, **k)
    )
    with Evening(tmp_path) as evening:
        assert evening.start().play_until(lambda view: view.flags).banners == ["storage"]
        monkeypatch.setattr(sqlite3, "connect", connect)
        assert "storage" not in evening.play_out().banners
    assert on_disk(tmp_path) == [(FINAL_SCORES, True)] * 2


def test_a_damaged_file_that_is_moved_away_is_replaced_with_no_restart(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"dear diary " * 500)
    with Evening(tmp_path) as evening:
        assert evening.start().play_until(lambda view: view.flags).banners == ["storage"]
        (tmp_path / FILE_NAME).rename(tmp_path / "diary")
        assert "storage" not in evening.play_out().banners
    assert on_disk(tmp_path) == [(FINAL_SCORES, True)]


def test_another_programs_read_lock_is_hardly_waited_for_and_loses_nothing(tmp_path):
    with closing(Database(tmp_path)) as database, closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        with database.reading() as db:
            assert db.execute("PRAGMA busy_timeout").fetchone()[0] <= 200
        other.execute("BEGIN")
        other.execute("SELECT * FROM games").fetchall()
        keeper = Keeper(database)
        keeper.write(Draft.of(won_by_ann().game))
        assert isinstance(keeper.trouble, StorageError)
        assert "Another program" in keeper.trouble.problem
        other.rollback()
        SavedGames(database).leave(keeper)
    assert on_disk(tmp_path) == [({"Ann": 3, "Ben": 1}, True)]


def test_a_game_that_is_renamed_or_played_again_differently_keeps_its_one_entry():
    saved, table = SavedGames(Database(None)), deal().miss().pair(1)
    keeper = Keeper(saved.database)
    keeper.write(Draft.of(table.game))
    other = Game(Settings(("Cat", "Dev")), deal().pair(2).game.log)
    keeper.write(Draft.of(other))
    (game,) = saved.newest(9)
    assert (game.scores, saved.replay(game.id).log) == ({"Cat": 1, "Dev": 0}, other.log)
