"""CPU time to resume a saved game of 100 tries and of 1,000, to undo a ruling, and to open it once ended.

    python benchmarks/resuming.py

To time release 1ec89f5, put a checkout of it on PYTHONPATH and give --no-arms: it knows no such events.
"""

import json
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click

from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from referee.observations import RANKS, SUITS
from referee.rulings import End, TurnIs, Undo
from vision.scene import Hints
from web.app import create_app
from web.commands import NewGame, ResumeGame

PLAYERS = ("Ann", "Ben", "Cat")
PAIRS_WON = 20
MOST_RATIO = 12


def log_of(tries: int, arms: bool) -> Iterator[dict[str, Any]]:
    """A deck of 52, with the pairs spread evenly among the misses."""
    chance = random.Random(1)
    faces = chance.sample([rank + suit for rank in RANKS for suit in SUITS], 52)
    spots = {card: [1.3 * (card % 13 - 6), 1.7 * (card // 13 - 1.5)] for card in range(52)}
    names = {card: f"row {card // 13 + 1}, column {card % 13 + 1}" for card in spots}
    yield {"type": "dealt", "t": 0, "places": [{"card": n, "at": spots[n], "name": names[n]} for n in spots]}
    seat = 0
    for number in range(1, tries + 1):
        t, matched = 8.0 * number, number % (tries // PAIRS_WON) == 2
        first = chance.choice(list(spots))
        others = [n for n in spots if n != first and (faces[n][:-1] == faces[first][:-1]) == matched]
        cards = first, chance.choice(others)
        angle = 2 * math.pi * seat / len(PLAYERS)
        shoulder = [11 * math.cos(angle), 11 * math.sin(angle)]
        for at, card in enumerate(cards):
            reading = {"odds": [[faces[card], 0.9]]}
            yield {"type": "turned_up", "t": t + at, "card": card, "at": spots[card], "reading": reading}
            if arms:
                yield {"type": "reached", "t": t + at, "card": card, "shoulder": shoulder}
            yield {
                "type": "read",
                "t": t + at + 0.3,
                "card": card,
                "reading": {"odds": [[faces[card], 0.999]]},
            }
        for at, card in enumerate(cards, 3):
            if matched:
                del spots[card]
                yield {"type": "gone", "t": t + at, "card": card}
            else:
                yield {"type": "put_down", "t": t + at, "card": card, "at": spots[card]}
        if matched and arms:
            yield {"type": "carried", "t": t + 4, "card": first, "to": shoulder}
        seat += not matched


def store(database: Database, tries: int, arms: bool) -> None:
    """Straight into the tables of format 1, which every version can read."""
    events = list(log_of(tries, arms))
    settings, scores = json.dumps({"players": PLAYERS}), json.dumps(dict.fromkeys(PLAYERS, 0))
    with database.writing() as db:
        row = (settings, scores, events[-1]["t"] + 3, tries)
        db.execute("INSERT INTO games VALUES (1, '2026-03-14T19:30:00+00:00', ?, ?, '[]', ?, ?, 1, 0)", row)
        db.execute("INSERT INTO trackers VALUES (1, ?, NULL)", (json.dumps(asdict(Hints())),))
        db.executemany("INSERT INTO events VALUES (1, ?, ?)", enumerate(map(json.dumps, events)))


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def on_the_games_thread(host: Host, work: Callable[[], object]) -> float:
    """The CPU time for which it would keep frames waiting."""
    spent, ask = [], host.loop.ask

    def timed(job: Callable[[Table], Any], **options: bool) -> Any:
        answers = []
        spent.append(cpu_seconds(lambda: answers.append(ask(job, **options))))
        return answers[0]

    with patch.object(host.loop, "ask", timed):
        work()
    return sum(spent)


def measure(tries: int, arms: bool) -> tuple[float, float, float, float]:
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        store(database, tries, arms)
        host = Host(Table(None, Equipment(SavedGames(database))))
        began = time.process_time()
        held = on_the_games_thread(host, lambda: host.do(ResumeGame(1)))
        resume = time.process_time() - began
        view = host.snapshot().game
        assert view is not None
        assert (len(view.turns), sum(view.scores.values())) == (tries, PAIRS_WON)
        host.rule(TurnIs(0, next(name for name in PLAYERS if name != view.player)))
        undo = on_the_games_thread(host, lambda: host.rule(Undo(0)))
        host.rule(End(0))
        host.do(NewGame())
        page = create_app(host).test_client()
        assert page.get("/games/1").status_code == 200  # the first also compiles the templates
        return resume, held, undo, cpu_seconds(lambda: page.get("/games/1"))


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
@click.option("--arms/--no-arms", default=True, help="Whether the log tells of arms and piles.")
def main(runs: int, arms: bool) -> None:
    measure(100, arms)  # loads the tracker's modules
    timings = [[measure(tries, arms) for tries in (100, 1000)] for _ in range(runs)]
    click.echo(f"{'':18}   100 tries 1,000 tries   ratio")
    ratios = []
    for index, name in enumerate(("resume", "frames held by it", "held by an undo", "open from History")):
        short, long = (statistics.median(run[size][index] for run in timings) for size in (0, 1))
        ratios.append(long / short)
        click.echo(f"{name:18}{1000 * short:9.0f} ms{1000 * long:9.0f} ms{ratios[-1]:8.1f}")
    raise SystemExit(ratios[0] > MOST_RATIO)


if __name__ == "__main__":
    main()
