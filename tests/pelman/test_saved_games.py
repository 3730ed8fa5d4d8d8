import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pelman.live import loop
from pelman.saved import database, pictures
from pelman.saved.database import FILE_NAME, Database
from pelman.saved.games import SavedGames
from pelman.saved.pictures import Picture, load_pictures, store_pictures
from pelman.simulator.script import Try
from referee.rulings import End, TurnIs, Undo
from referee.settings import Refused, Settings
from tests.pelman.disk import full_disk
from tests.pelman.evening import FINAL_SCORES, Evening, film_of, json_lines, played, wait_for
from web.commands import NewGame, ResumeGame
from web.saved import Best, Standing

PERFECT = (Try("7H 7C"), Try("KS KD"), Try("2D 2C"))


@pytest.fixture(autouse=True)
def eager_retries(monkeypatch):
    monkeypatch.setattr(loop, "SAVE_AGAIN_AFTER_S", 0)


def half_played(folder):
    with Evening(folder) as evening:
        return evening.start().play_until(lambda view: view.flags)


def tamper(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(script)


def test_whatever_is_shown_is_already_on_disk(tmp_path, monkeypatch):
    with Evening(tmp_path) as evening, closing(Database(tmp_path)) as second:
        display, compared = evening.host.loop.display, []
        show = display.show

        def checked(composed, *arguments, **options):
            view = composed.snapshot.game
            if view and view.cards and not view.finished and view != evening.view:
                assert SavedGames(second).unfinished(1).game.view() == view
                compared.append(view)
            show(composed, *arguments, **options)

        monkeypatch.setattr(display, "show", checked)
        evening.start().play_out()
        assert evening.banners == []  # the loop would have turned a failed comparison into one
    assert len(compared) > 10


def test_an_unfinished_game_is_offered_and_resumes_where_it_was(tmp_path):
    before = half_played(tmp_path)
    with Evening(tmp_path, start=before.reel.t) as evening:
        offered = evening.snapshot.resumable
        assert (offered.scores, offered.finished) == ({"Ann": 1, "Ben": 0}, False)
        evening.host.do(ResumeGame(offered.id))
        assert (evening.view.flags, evening.view.player) == (before.view.flags, before.view.player)
        assert (evening.play_out().view.scores, evening.snapshot.resumable) == (FINAL_SCORES, None)
    with Evening(tmp_path) as evening:
        assert evening.snapshot.resumable is None
        assert [(game.id, game.winners) for game in evening.saved.newest(9)] == [(1, ("Ben",))]


def test_the_offer_to_resume_stands_in_a_new_game_until_its_first_try_is_over(tmp_path):
    half_played(tmp_path)
    with Evening(tmp_path) as evening:
        assert evening.start().play_until(lambda view: view.cards).snapshot.resumable.id == 1
        assert evening.play_until(lambda view: len(view.turns) > 1).snapshot.resumable is None


def test_a_game_left_by_a_slip_of_the_finger_can_be_resumed():
    evening = Evening().start().play_until(lambda view: view.flags)
    evening.host.do(NewGame())
    evening.host.do(ResumeGame(evening.snapshot.resumable.id))
    assert evening.play_out().view.scores == FINAL_SCORES


@pytest.mark.parametrize("number", [1, 2, -1, 10**30])
def test_only_an_unfinished_game_can_be_resumed(tmp_path, number):
    played(tmp_path)
    with Evening(tmp_path) as evening, pytest.raises(Refused, match="no unfinished game"):
        evening.host.do(ResumeGame(number))


def test_a_full_disk_gets_a_warning_while_play_goes_on_and_saving_catches_up(tmp_path):
    with Evening(tmp_path) as evening:
        evening.start()
        with full_disk():
            evening.play_until(lambda view: view.scores["Ann"])
        (banner,) = evening.snapshot.banners
        assert (banner.kind, "disk is full" in banner.problem) == ("storage", True)

        assert evening.step().banners == []
        assert evening.saved.unfinished(1).game.log == evening.table.sitting.game.log


def test_a_read_only_database_gets_a_warning_while_play_goes_on(tmp_path, monkeypatch):
    played(tmp_path)
    connect = sqlite3.connect  # file permissions would not stop a test that is run as root
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, *a, **k: connect(f"{Path(path).as_uri()}?mode=ro", *a, uri=True, **k)
    )
    with Evening(tmp_path) as evening:
        evening.start().play_out()
        assert (evening.view.scores, evening.banners) == (FINAL_SCORES, ["storage"])
        assert "writable" in evening.snapshot.banners[0].remedy
        assert len(evening.host.saved_games(None, 9)) == 1
        assert evening.host.export(None)["scores"] == evening.host.review(None).record.scores == FINAL_SCORES


def test_a_folder_that_cannot_be_made_gets_a_warning_from_the_start(tmp_path):
    (tmp_path / "file").write_text("in the way")
    with Evening(tmp_path / "file" / "pelman") as evening:
        assert evening.banners == ["storage"]
        assert (evening.start().play_out().view.scores, evening.banners) == (FINAL_SCORES, ["storage"])


def scribble_in_the_middle(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'results'").fetchone()
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


SPOILED = {
    "not a database": (lambda folder: (folder / FILE_NAME).write_bytes(b"dear diary " * 500), "damaged"),
    "cut short": (
        lambda folder: (folder / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes()[:9000]),
        "damaged",
    ),
    "scribbled on": (scribble_in_the_middle, "damaged"),
    "another program's": (lambda folder: tamper(folder, "PRAGMA application_id = 7"), "damaged"),
    "newer": (lambda folder: tamper(folder, "PRAGMA user_version = 3"), "newer"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_damaged_or_newer_database_is_never_written_to(how, pelman_home, pelman):
    spoil, word = SPOILED[how]
    half_played(pelman_home)
    spoil(pelman_home)
    before = (pelman_home / FILE_NAME).read_bytes()
    with Evening(pelman_home) as evening:
        evening.start().play_until(lambda view: view.scores["Ann"])
        assert word in evening.snapshot.banners[0].problem
        assert word in evening.page.get("/games").text
    assert word in pelman("games").refusal()
    assert (pelman_home / FILE_NAME).read_bytes() == before


def test_an_unreadable_event_refuses_its_game_and_no_other(tmp_path):
    played(tmp_path)
    half_played(tmp_path)
    tamper(tmp_path, "UPDATE events SET event = '{' WHERE game = 2 AND number = 3")
    with Evening(tmp_path) as evening:
        with pytest.raises(Refused, match="game 2 is damaged"):
            evening.host.do(ResumeGame(2))
        assert evening.host.review(1).record.scores == FINAL_SCORES


def test_a_game_whose_table_cannot_be_recalled_still_resumes_with_its_score(tmp_path):
    half_played(tmp_path)
    tamper(tmp_path, "UPDATE trackers SET memory = x'00ff'")
    with Evening(tmp_path) as evening:
        evening.host.do(ResumeGame(1))
        assert (evening.view.scores, evening.banners) == ({"Ann": 1, "Ben": 0}, [])


def test_a_stored_winner_stands_though_the_log_be_judged_otherwise(tmp_path):
    played(tmp_path)
    tamper(tmp_path, "DELETE FROM events WHERE number > 4")
    with Evening(tmp_path) as evening:
        record, export = evening.host.review(1).record, evening.host.export(1)
    assert (record.winners, record.scores) == (("Ben",), FINAL_SCORES)
    assert (export["winners"], len(export["turns"])) == (["Ben"], 4)


def test_the_family_table_counts_wins_and_keeps_solitaire_bests(tmp_path):
    played(tmp_path)
    played(tmp_path, settings=Settings(("ben", "ann")))
    played(tmp_path, settings=Settings(("Ben", "Ann")))
    alone = Settings(("Cat",))
    for script in (None, PERFECT, None):
        played(tmp_path, script and film_of(script), alone)
    played(tmp_path, film_of([Try("7H 7C"), Try("KS KD")], "7H KS\n7C KD"), alone)
    with Evening(tmp_path) as evening:
        evening.start(alone).play_until(lambda view: view.scores["Cat"]).host.rule(End(0))  # no best
        assert evening.host.family() == [
            Standing("Ann", games=3, wins=2, most_pairs=2),
            Standing("Ben", games=3, wins=1, most_pairs=2),
            Standing("Cat", games=5, wins=0, most_pairs=3, solitaire=(Best(4, 2), Best(6, 3))),
        ]
        assert evening.host.review(4).best_tries == 3


def test_a_ruling_that_reopens_a_game_takes_its_result_back():
    evening = Evening().start().play_until(lambda view: view.scores["Ann"])
    evening.host.rule(End(0))
    assert evening.host.family()[0] == Standing("Ann", games=1, wins=1, most_pairs=1)
    evening.host.rule(Undo(0))
    assert (evening.host.family(), evening.host.review(1), evening.host.export(1)) == ([], None, None)


def test_two_pelmans_at_once_each_keep_their_own_game(tmp_path):
    with Evening(tmp_path) as first, Evening(tmp_path) as second:
        first.start()
        second.start(Settings(("Cat", "Dev")))
        with first.host, second.host:
            wait_for(lambda: first.view.finished and second.view.finished)
        assert first.banners == second.banners == []
        assert sorted(game.winners for game in first.saved.newest(9)) == [("Ben",), ("Dev",)]


def test_two_pelmans_that_resume_one_game_do_not_mix_their_logs(tmp_path):
    half_played(tmp_path)
    with Evening(tmp_path) as first, Evening(tmp_path) as second:
        for evening, player in ((first, "Ann"), (second, "Ben"), (first, "Ben")):
            evening.host.do(ResumeGame(evening.snapshot.game_id or 1))
            evening.host.rule(TurnIs(0, player))
        for evening in (first, second):
            assert (
                evening.saved.unfinished(evening.snapshot.game_id).game.log == evening.table.sitting.game.log
            )


def test_a_database_held_by_another_program_holds_up_nothing_for_good(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_WAIT_S", 0)
    with Evening(tmp_path) as evening, closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert evening.start().play_out().banners == ["storage"]
        other.rollback()
        assert (evening.step().banners, evening.saved.newest(1)[0].scores) == ([], FINAL_SCORES)


def test_past_the_cap_the_oldest_games_pictures_go(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 2500)
    half_played(tmp_path)
    half_played(tmp_path)
    with closing(Database(tmp_path)) as opened, opened.writing() as db:
        db.execute("DELETE FROM pictures")
        for game in (1, 2):
            store_pictures(db, game, [Picture(name, bytes(1000)) for name in "ab"])
        assert [len(load_pictures(db, game)) for game in (1, 2)] == [0, 2]


def test_games_saved_in_format_1_still_open_whole(tmp_path):
    tamper(tmp_path, Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    with Evening(tmp_path) as evening:
        saved, host = evening.saved, evening.host
        assert [(game.id, game.winners) for game in saved.newest(9)] == [
            (3, ()),
            (2, ("Ben",)),
            (1, ("Ben",)),
        ]
        with evening.database.reading() as db:
            stored = dict(db.execute("SELECT game, count(*) FROM events GROUP BY game"))
        assert {game: len(saved.replay(game).log) for game in (1, 2, 3)} == stored
        assert saved.replay(1).view().scores == host.export(1)["scores"] == {"Zoë": 1, "Ben": 2}
        assert (host.review(1).settings.sanction, host.review(2).best_tries) == ("warning", 2)
        assert host.family() == [Standing("Ben", 2, 1, 2, (Best(4, 2),)), Standing("Zoë", 1, 0, 1)]
        assert (evening.snapshot.settings.players, saved.remembered_camera()) == (("Ann", "Ben"), "Desk cam")

        host.do(ResumeGame(evening.snapshot.resumable.id))
        assert (evening.view.scores, evening.view.player) == ({"Ann": 0, "Ben": 1, "Cat": 0}, "Ann")
        assert ([flag.kind for flag in evening.view.flags], evening.banners) == (["misplaced"], [])
        assert any(name.startswith("table-") for name in evening.table.sitting.album.pictures)


def test_games_lists_the_newest_first(pelman, pelman_home):
    assert "No games" in pelman("games").out
    assert (pelman("games", "--json").out, list(pelman_home.iterdir())) == ("", [])
    played(pelman_home)
    half_played(pelman_home)
    lines = json_lines(pelman("games", "--json").out)
    assert [(line["scores"], line["finished"]) for line in lines] == [
        ({"Ann": 1, "Ben": 0}, False),
        (FINAL_SCORES, True),
    ]
    assert pelman("games").out.endswith("Ann 1, Ben 2: won by Ben\n")


def test_export_gives_a_finished_game_whole_and_keeps_an_unfinished_ones_secrets(pelman, pelman_home):
    names = ("Zoë'); DROP TABLE games;", "<b>Ben</b> 🎉")
    evening = played(pelman_home, settings=Settings(names))
    half_played(pelman_home)
    game = json.loads(pelman("export", 1).out)
    assert (game["format"], game["scores"]) == (2, dict(zip(names, (1, 2), strict=True)))
    assert [card["rank"] for card in game["turns"][1]["cards"]] == ["K", "2"]
    assert [(flag["kind"], flag["put_right"]) for flag in game["flags"]] == [("misplaced", True)]
    assert len(game["log"]) == len(evening.table.sitting.game.log)
    assert "no finished game 2" in pelman("export", 2).refusal()
