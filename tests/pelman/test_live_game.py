import gc
import threading
import time
import weakref
from dataclasses import replace

import pytest

from pelman.live import loop
from pelman.simulator.script import Misplace, PutRight, Try, Wait
from referee.game import Game
from referee.log import replay
from referee.observations import TurnedUp, ViewBack, ViewLost
from referee.rulings import End, Pause, TurnIs, Undo
from referee.settings import Refused, Settings
from tests.pelman.evening import FINAL_SCORES, Evening, Reel, TrueTracker, film_of, wait_for
from vision.frames.frame import Frame
from vision.frames.newest import NewestFrame
from vision.frames.source import Fault, Health
from web.commands import ChooseCamera, NewGame, PlayAgain

UNPLUGGED = Fault("unplugged", "The camera is unplugged.", "Plug it in.")


def kinds_logged(evening):
    return [type(event) for event in evening.table.sitting.game.log]


def test_the_page_follows_a_game_from_first_pair_to_winner():
    evening = Evening().start()
    state = lambda: evening.page.get("/api/state").json  # noqa: E731

    evening.play_until(lambda view: view.scores["Ann"])
    assert (state()["scores"], state()["player"]) == ({"Ann": 1, "Ben": 0}, "Ann")
    evening.play_until(lambda view: view.flags)
    assert [flag["kind"] for flag in state()["flags"]] == ["misplaced"]
    evening.play_until(lambda view: not view.flags).play_out()
    assert (state()["scores"], state()["finished"], state()["banners"]) == (FINAL_SCORES, True, [])


def test_spoken_lines_never_include_a_reveal():
    evening, heard = Evening().start(), {}
    while not evening.view.finished:
        heard |= {line.id: line.kind for line in evening.step().snapshot.lines}
    assert {"pair", "flag", "finish"} <= set(heard.values())
    assert "reveal" not in heard.values()


@pytest.mark.parametrize("put_right", [True, False])
def test_the_end_of_a_flag_is_spoken_only_if_the_card_went_home(put_right):
    astray = [Try("7H 7C"), Try("KS 2D", fault=Misplace("KS", into="7H")), Wait(1)]
    script = [*astray, *[PutRight()] * put_right, *[Try("KD 2C")] * 3]
    evening, heard = Evening(film=film_of(script)).start(), set()
    while not evening.reel.health().ended:
        heard |= {line.kind for line in evening.step().snapshot.lines}
    assert (evening.view.flags, "flag" in heard, "flag_cleared" in heard) == ((), True, put_right)


def test_the_log_is_played_again_for_an_undo_on_the_askers_thread(monkeypatch):
    evening = Evening().start().play_until(lambda view: view.scores["Ann"] and not view.faces)
    evening.host.rule(TurnIs(0, "Ben"))
    evening.reel.read = lambda wait_s: time.sleep(0.01)
    threads, real = [], replay.replay

    def noted(*arguments):
        threads.append(threading.current_thread())
        return real(*arguments)

    monkeypatch.setattr(replay, "replay", noted)
    with evening.host:
        evening.host.rule(Undo(0))
        assert (evening.view.player, threads) == ("Ann", [threading.current_thread()])


def test_the_revision_rests_while_nothing_changes_and_rises_with_every_answer():
    evening = Evening(film=film_of([Try("7H KS", look=6)])).start()
    evening.play_until(lambda view: len(view.faces) == 2).step(10)
    before = evening.snapshot.revision
    assert evening.step(5).snapshot.revision == before
    evening.host.rule(Pause(0))
    evening.host.rule(Pause(0))
    assert evening.snapshot.revision == before + 2


def test_a_ruling_is_stamped_with_the_games_time():
    evening = Evening().start().play_until(lambda view: view.scores["Ann"])
    evening.host.rule(TurnIs(0, "Ben"))
    assert evening.view.player == "Ben"
    assert evening.view.rulings[-1].t == pytest.approx(evening.reel.t)


def test_a_refused_ruling_says_why_and_changes_nothing():
    evening = Evening()
    with pytest.raises(Refused, match="No game is on"):
        evening.host.rule(Undo(0))
    evening.start().play_until(lambda view: view.scores["Ann"])
    before = evening.view
    with pytest.raises(Refused, match="Zed"):
        evening.host.rule(TurnIs(0, "Zed"))
    assert (evening.step().view.scores, evening.banners) == (before.scores, [])


def test_rulings_from_many_threads_are_all_applied_by_the_games_own():
    evening = Evening().start().play_until(lambda view: view.scores["Ann"])
    evening.reel.close()
    threads_seen = set()
    with evening.host as host:
        askers = [
            threading.Thread(target=host.loop.ask, args=(lambda _: threads_seen.add(threading.get_ident()),))
            for _ in range(8)
        ]
        for asker in askers:
            asker.start()
        for asker in askers:
            asker.join()
        host.rule(End(0))
        assert host.snapshot().game.finished
    assert len(threads_seen) == 1
    assert threading.get_ident() not in threads_seen


def test_a_camera_fault_is_a_banner_and_stops_the_clock_until_the_view_is_back():
    evening = Evening().start(Settings(("Ann", "Ben"), clock=60)).play_until(lambda view: view.faces)
    assert evening.view.countdown.ends_at is not None

    evening.reel.fault = UNPLUGGED
    evening.step(3)
    assert evening.banners == ["unplugged"]
    assert evening.view.countdown.ends_at is None

    evening.reel.fault = None
    evening.step(2)
    assert evening.banners == []
    assert evening.view.countdown.ends_at is not None
    assert [kind for kind in kinds_logged(evening) if kind in (ViewLost, ViewBack)] == [ViewLost, ViewBack]


def test_when_a_film_ends_early_the_page_says_so_and_still_takes_rulings():
    evening = Evening(film=film_of([Try("7H 7C")])).start().play_out()
    assert evening.banners == ["ended"]
    evening.host.rule(End(0))
    assert (evening.view.winners, evening.banners) == (("Ann",), [])


def test_another_camera_in_mid_game_carries_on_with_the_same_cards(monkeypatch):
    evening = Evening().start().play_until(lambda view: view.scores["Ann"])
    evening.reel = Reel(evening.reel.film, start=evening.reel.t)
    monkeypatch.setattr("pelman.live.camera.open_source", lambda name: evening.reel)
    evening.host.do(ChooseCamera("Spare"))
    assert evening.play_out().view.scores == FINAL_SCORES


def test_the_next_round_takes_a_new_tracker_and_pairs_add_up():
    evening = Evening().start(Settings(("Ann", "Ben"), rounds=2))
    evening.play_until(lambda view: view.phase == "between_rounds")
    evening.deal_again()
    evening.play_out()
    assert (evening.view.finished, evening.view.round, sum(evening.view.scores.values())) == (True, 2, 6)


def test_sudden_death_takes_a_new_tracker_and_the_first_pair_wins():
    tied = [Try("7H 7C"), Try("KS KD"), Try("2D 9S"), Try("2D 2C"), Try("9S 9H")]
    evening = Evening(film=film_of(tied, "7H KS 2D 9S\n9H 2C 7C KD"))
    evening.start(Settings(("Ann", "Ben"), tie="sudden_death"))
    evening.play_until(lambda view: view.phase == "between_rounds")
    evening.deal_again(film_of([Try("7H 7C")], rules=Settings(("Ann", "Ben"), first="Ben")))
    starter = evening.play_until(lambda view: view.faces and view.sudden_death).view.player
    assert evening.play_out().view.winners == (starter,)


def test_each_rounds_pictures_have_numbers_of_their_own():
    film = film_of([Try("p1 p1'"), Try("p2 p2'")], "p1 p2\np2 p1")
    evening = Evening(film=film).start(replace(film.settings, rounds=2))
    evening.play_until(lambda view: view.phase == "between_rounds")
    evening.deal_again()
    turns = evening.play_out().host.review(None).record.turns
    pictures = [turn.cards[0].picture for turn in turns]
    assert len(set(pictures)) == 4
    jpegs = [evening.host.face_jpeg(None, picture) for picture in pictures]
    assert all(jpegs)
    assert jpegs[:2] == jpegs[2:]  # the stand-in draws by its own numbers, which start again


def test_a_ruling_that_reopens_a_round_brings_its_tracker_back():
    evening = Evening().start(Settings(("Ann", "Ben"), rounds=2))
    evening.play_until(lambda view: view.scores == FINAL_SCORES)
    refereeing = evening.table.sitting.refereeing
    first = refereeing.tracker
    evening.play_until(lambda view: view.phase == "between_rounds")
    evening.deal_again(film_of([Wait(5)], ""))
    assert evening.step().table.sitting.refereeing.tracker is not first
    evening.host.rule(Undo(0))
    assert evening.step().view.phase == "playing"
    assert refereeing.tracker is first


@pytest.mark.parametrize("culprit", ["tracker", "referee"])
def test_an_exception_in_analysis_does_not_lose_the_game(culprit, monkeypatch, caplog):
    monkeypatch.setattr(loop, "REST_AFTER_FAILURE_S", 0)
    evening = Evening().start().play_until(lambda view: view.scores["Ann"])
    owner, name = (TrueTracker, "see") if culprit == "tracker" else (Game, "add")
    sound, failures = getattr(owner, name), []

    def faulty(self, argument):
        result = sound(self, argument)  # so it fails with its work half done
        if len(failures) < 2 and evening.host.snapshot().game.faces == () and _turns_a_card(argument, result):
            failures.append(argument)
            raise ZeroDivisionError
        return result

    def _turns_a_card(argument, result):
        fresh = isinstance(argument, TurnedUp) and argument.t > evening.view.turns[0].t + 3
        return fresh or any(isinstance(each, TurnedUp) for each in result)

    monkeypatch.setattr(owner, name, faulty)
    evening.play_out()
    assert len(failures) == 2
    assert (evening.view.scores, len(evening.view.turns)) == (FINAL_SCORES, 4)
    assert evening.banners == ["error"]
    assert caplog.text.count("ZeroDivisionError\n") == 2  # one traceback: the line raising it, and its name


def test_rulings_still_work_when_every_frame_fails(monkeypatch):
    evening = Evening().start().play_until(lambda view: view.scores["Ann"])
    monkeypatch.setattr(TrueTracker, "see", lambda *_: 1 / 0)
    evening.step(5).host.rule(End(0))
    assert (evening.view.winners, evening.saved.newest(1)[0].finished) == (("Ann",), True)


def test_slow_analysis_skips_frames_rather_than_falling_behind():
    """For ten minutes, twelve frames arrive at 30 a second during each one that is analysed."""

    class Webcam(NewestFrame):
        taken = 0

        def health(self):
            return Health()

        def take(self, frames):
            for _ in range(frames):
                self._offer(Frame(blank, self.taken / 30))
                self.taken += 1

    class Slow(TrueTracker):
        def see(self, frame):
            webcam.take(12)
            lags.append(webcam.taken / 30 - frame.t)
            return []

    evening, webcam, lags = Evening(tracker=Slow).start(), Webcam("the camera"), []
    blank = evening.reel.read().bgr[:20, :20]
    evening.table.camera.change_to(webcam)
    webcam.take(1)
    evening.step(1500)
    assert webcam.taken / 30 > 600
    assert max(lags) < 0.5


def test_ten_games_in_a_row_leave_nothing_behind(tmp_path):
    evening, games, objects = Evening(tmp_path).start(), [], []
    for _ in range(10):
        assert evening.play_out().view.scores == FINAL_SCORES
        sitting = evening.table.sitting
        games += map(weakref.ref, (sitting.game, sitting.reel, *evening.trackers))
        del sitting
        evening.trackers.clear()
        evening.deal_again()
        evening.host.do(PlayAgain())
        gc.collect()
        objects.append(len(gc.get_objects()))
    assert [game() for game in games if game()] == []
    assert objects[-1] - objects[2] < 200
    assert [game.scores for game in evening.saved.newest(20)] == [FINAL_SCORES] * 10


def test_the_demo_plays_its_film_again_for_each_game():
    def rewind():
        evening.reel = Reel(evening.reel.film)
        return evening.reel

    evening = Evening(demo_film=rewind).start().play_out()
    evening.host.do(NewGame())
    evening.start(Settings(("Cat", "Dev")))
    with evening.host:
        wait_for(lambda: evening.view.finished)
    assert (evening.snapshot.demo, evening.view.scores) == (True, {"Cat": 1, "Dev": 2})
    assert evening.host.cameras() == []
