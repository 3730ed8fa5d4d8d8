import threading
import time
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from pelman.live.night import tonight
from pelman.saved.games import SavedGames
from pelman.saved.keeper import Keeper
from pelman.simulator.deals import grid
from pelman.simulator.game import Camera, Game
from pelman.simulator.night import Night
from pelman.simulator.script import Outage, Try, Wait
from referee.observations import Dealt, Place, Point
from referee.rulings import End, Join, Leave, MovePair, PilesAgree, Undo
from referee.settings import Settings
from tests.pelman.evening import FINAL_SCORES, SCRIPT, SIZE, Evening, TrueTracker, film_of, wait_for
from web.commands import ChooseSettings, PlayAgain, ResumeGame
from web.saved import SavedGame
from web.snapshots import Tally

FOUR = "7H KS\nKD 7C"
# Whoever starts misses, and the other takes both pairs.
QUICK = (Try("7H KS"), Try("7H 7C"), Try("KS KD"))


def night_of(*rules, script=QUICK):
    camera = Camera(SIZE, fps=3, margin=1.5)
    return Night([Game(grid(FOUR), script, each, camera=camera, pace=1.5) for each in rules])


def won(evening):
    return evening.play_until(lambda view: view.finished)


def tallies(evening):
    return [(each.player, each.wins, each.pairs) for each in evening.snapshot.night.tallies]


@pytest.fixture(scope="module")
def in_turn():
    return night_of(Settings(("Ann", "Ben")), Settings(("Ann", "Ben"), first="Ben"))


def test_the_winner_stays_until_the_next_deal_and_then_the_lead_has_moved_on(in_turn):
    evening = won(Evening(film=in_turn).start())
    evening.play_until(lambda view: not view.finished)
    assert evening.reel.t > in_turn.films[1].observations[0].t
    assert (evening.view.player, evening.view.scores) == ("Ben", {"Ann": 0, "Ben": 0})
    assert tallies(evening) == [("Ben", 1, 2), ("Ann", 0, 0)]
    assert len(evening.host.sight().outlines) == 4  # or the advice would be that no cards are in view
    assert tallies(evening.play_out()) == [("Ann", 1, 2), ("Ben", 1, 2)]


def test_a_family_that_lets_someone_else_start_is_followed():
    evening = Evening(film=night_of(Settings(("Ann", "Ben")), Settings(("Ann", "Ben")))).start().play_out()
    assert tallies(evening) == [("Ben", 2, 4), ("Ann", 0, 0)]
    assert "Ann started this game." in [line.sentence for line in evening.snapshot.lines]


def test_play_again_seats_the_players_as_they_now_are(in_turn):
    evening = Evening(film=in_turn).start().play_until(lambda view: view.turns)
    for ruling in (Join(0, "Cat"), Leave(0, "Ben"), End(0)):
        evening.host.rule(ruling)
    evening.host.do(PlayAgain())
    assert (evening.view.players, evening.view.player) == (("Ann", "Cat"), "Cat")


def test_names_given_on_the_winners_screen_are_for_the_next_game(in_turn):
    evening = won(Evening(film=in_turn).start())
    evening.host.do(ChooseSettings(Settings(("Ann", "Ben", "Cat"))))
    assert evening.view.scores == {"Ann": 0, "Ben": 2}
    assert evening.play_until(lambda view: not view.finished).view.players == ("Ann", "Ben", "Cat")


def test_the_last_game_can_be_put_right_after_the_next_has_begun(in_turn):
    evening = won(Evening(film=in_turn).start())
    first, pair = evening.snapshot.game_id, evening.view.turns[-1].id
    evening.play_until(lambda view: not view.finished)
    evening.host.history.amend(first, MovePair(0, pair, "Ann"))
    assert tallies(evening) == [("Ann", 1, 1), ("Ben", 1, 1)]


def test_a_doubtful_result_is_still_asked_about_during_the_next_deal():
    unseen = (QUICK[0], Wait(1), Outage("covered", 7), QUICK[1], Wait(5), QUICK[2])
    evening = Evening(
        film=night_of(Settings(("Ann", "Ben")), Settings(("Ann", "Ben")), script=unseen)
    ).start()
    assert not won(evening).view.sure
    first = evening.snapshot.game_id
    evening.play_until(lambda view: not view.finished)
    assert f'href="/games/{first}">Game 1 is unconfirmed' in evening.page.get("/").text
    evening.host.history.amend(first, PilesAgree(0))
    assert "unconfirmed" not in evening.page.get("/").text


def test_the_cards_left_by_a_game_that_was_ended_early_are_no_new_deal():
    evening = Evening(film=film_of([Try("7H 7C"), Wait(15), Try("KS KD"), Try("2D 2C")])).start()
    evening.play_until(lambda view: view.scores["Ann"] and not view.faces).host.rule(End(0))
    assert (evening.step(50).view.finished, evening.table.coming) == (True, None)
    evening.host.rule(Undo(0))
    assert evening.play_out().view.scores == {"Ann": 3, "Ben": 0}


def test_a_deal_that_is_gathered_up_after_a_glimpse_was_a_false_start():
    class Gathered(TrueTracker):
        def scene(self):
            scene = super().scene()
            gone = tuple(replace(outline, lies="gone") for outline in scene.outlines)
            return replace(scene, outlines=gone) if self._reel.t > 8 else scene

    evening = Evening(film=film_of([Try("7H KS"), Wait(8)]), tracker=Gathered).start()
    view = evening.play_until(lambda view: view.turns).play_out().view
    assert (view.phase, view.player, view.turns, view.flags) == ("dealing", "Ann", (), ())


@pytest.mark.parametrize("rounds", [1, 2])
def test_the_piles_are_not_the_next_deal_and_the_last_turn_can_still_be_undone(rounds):
    class SeesPiles(TrueTracker):
        def see(self, frame):
            piles = tuple(Place(pile, Point(12.0 * pile - 6, 0), f"spot {pile}") for pile in (0, 1))
            return super().see(frame) or ([Dealt(frame.t, piles)] if self is not evening.trackers[1] else [])

    evening = Evening(film=film_of([*SCRIPT, Wait(20)]), tracker=SeesPiles)
    evening.start(Settings(("Ann", "Ben"), rounds=rounds))
    evening.play_until(lambda view: view.phase in ("finished", "between_rounds")).step(40)
    assert (evening.view.round, evening.view.scores, len(evening.trackers)) == (1, FINAL_SCORES, 3)
    assert evening.view.undo == "Ben's turn 4"
    evening.host.do(PlayAgain())
    assert evening.step(20).view.phase == "dealing"


def test_the_night_goes_back_to_the_last_long_break():
    now = datetime(2026, 3, 7, 1, 0).astimezone()

    def game(hours_ago, winner, **other):
        scores = {"Ann": 0, "Ben": 0} if winner in ("Ann", "Ben") else {"Ben": 0}
        saved = SavedGame(1, now - timedelta(hours=hours_ago), scores | {winner: 2}, (winner,), True, 3)
        return replace(saved, **other)

    games = [game(1, "ANN"), game(2, "Ben", video="old.mp4"), game(3, "Ben", finished=False), game(6, "Ann")]
    assert tonight([*games, game(11, "Ben")], now).tallies == (Tally("ANN", 2, 4), Tally("Ben", 0, 0))
    assert tonight(games, now + timedelta(hours=5)) is None


def test_a_slow_disk_keeps_the_page_waiting_but_no_frame(monkeypatch):
    evening, disk, write = Evening().start(), threading.Event(), Keeper.write
    monkeypatch.setattr(Keeper, "write", lambda *arguments: disk.wait(120) and write(*arguments))
    with evening.host:
        wait_for(lambda: evening.reel.health().ended)
        assert evening.view.turns == ()
        disk.set()
        wait_for(lambda: evening.view.finished)
        assert evening.saved.newest(1)[0].scores == FINAL_SCORES


def test_frames_are_looked_at_while_a_game_is_read_to_be_resumed(tmp_path, monkeypatch):
    with Evening(tmp_path) as evening:
        evening.start().play_until(lambda view: view.scores["Ann"])
    read = SavedGames.unfinished
    with Evening(tmp_path, film_of([Wait(5)])) as evening, evening.host:
        next_frame, evening.reel.read = evening.reel.read, lambda wait_s: time.sleep(0.01)

        def slowly(*arguments):
            evening.reel.read = next_frame
            wait_for(lambda: evening.reel.health().ended)
            return read(*arguments)

        monkeypatch.setattr(SavedGames, "unfinished", slowly)
        evening.host.do(ResumeGame(1))
        assert evening.view.scores == {"Ann": 1, "Ben": 0}
