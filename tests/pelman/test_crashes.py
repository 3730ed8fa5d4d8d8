"""A real process plays into a real database, and is killed without warning."""

import multiprocessing
import os
import random
import signal
import sys
import time
from contextlib import suppress

import numpy as np
import pytest

from pelman.numbering import split_memory
from pelman.simulator.script import Try
from referee.game import Game
from tests.pelman.evening import SCRIPT, Evening, film_of
from web.commands import ResumeGame

KILLS = 50
FILM = film_of([Try("7H KS"), Try("2D 7C"), *SCRIPT])
SCORES = {"Ann": 1, "Ben": 2}

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")


def play_and_report(folder, pipe):
    """Carries on from whatever is saved, while another thread reports what a page would be showing."""
    evening = Evening(folder, FILM)
    saved = evening.saved.newest(1)
    if saved and not saved[0].finished:
        # A game resumed before its first card keeps no memory of the table, and looks at it afresh.
        memory = evening.saved.unfinished(saved[0].id).memory
        start = FILM.observations[int(split_memory(memory)[1]) - 1].t if memory else 0.0
        evening = Evening(folder, FILM, start=start)
        evening.host.do(ResumeGame(saved[0].id))
    else:
        evening.start()
    with evening.host:
        reported = None
        while True:
            snapshot = evening.snapshot
            if snapshot is not reported and snapshot.game_id:
                pipe.send((snapshot.game_id, snapshot.game))
                reported = snapshot
            time.sleep(0.0005)


def last_shown_before_a_kill(context, folder, rng):
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=play_and_report, args=(folder, theirs), daemon=True)
    child.start()
    theirs.close()
    shown = []
    try:
        for _ in range(rng.randint(1, 5)):
            if not (shown and shown[-1][1].finished):
                assert ours.poll(120), "the game has stuck"
                shown.append(ours.recv())
        time.sleep(rng.uniform(0, 0.02))
    finally:
        os.kill(child.pid, signal.SIGKILL)
        child.join()
    with ours, suppress(EOFError, OSError):
        while True:
            shown.append(ours.recv())
    assert child.exitcode == -signal.SIGKILL
    return shown[-1]


def every_view_of(saved, number):
    """Each state that the saved log passes through."""
    whole = saved.replay(number)
    game = Game(whole.settings)
    for event in whole.log:
        yield from views_until(game, event.t)
        game.add(event)
    yield from views_until(game, whole.now)


def views_until(game, end):
    yield game.view()
    for t in [*np.arange(game.now, end, 0.1).tolist(), end]:
        game.advance(t)
        yield game.view()


def test_killed_at_fifty_random_moments_it_loses_nothing_shown_and_every_game_ends_right(tmp_path):
    # A server that has loaded OpenCV once forks each child, where starting fifty afresh would take minutes.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    rng = random.Random(5)
    for _ in range(KILLS):
        number, shown = last_shown_before_a_kill(context, tmp_path, rng)
        with Evening(tmp_path) as after:
            assert shown in every_view_of(after.saved, number)

    with Evening(tmp_path, FILM) as evening:
        newest = evening.saved.newest(1)[0]
        if not newest.finished:
            evening.host.do(ResumeGame(newest.id))
            evening.play_out()
        games = evening.saved.newest(KILLS)
    assert len(games) < KILLS / 3  # so each was killed and resumed several times
    assert [(game.finished, game.scores, game.tries) for game in games] == [(True, SCORES, 6)] * len(games)
