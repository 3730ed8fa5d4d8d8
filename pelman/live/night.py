"""The tally for the night. It is read from the saved games, so it follows corrections and restarts."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from web.saved import SavedGame
from web.snapshots import Night, Tally

MOST_GAMES = 100
LONGEST_BREAK = timedelta(hours=4)  # from the start of one game to the start of the next


def tonight(newest_first: Iterable[SavedGame], now: datetime) -> Night | None:
    games: list[SavedGame] = []
    for game in sorted(newest_first, key=lambda game: (game.started, game.id), reverse=True):
        if game.video:
            continue
        if now - game.started > LONGEST_BREAK:
            break
        now = game.started
        if game.finished:
            games.insert(0, game)
    if not games:
        return None
    spelling = {name.casefold(): name for game in games for name in game.scores}
    wins = Counter(name.casefold() for game in games if len(game.scores) > 1 for name in game.winners)
    pairs: Counter[str] = Counter()
    for game in games:
        pairs.update({name.casefold(): score for name, score in game.scores.items()})
    tallies = (Tally(name, wins[person], pairs[person]) for person, name in spelling.items())
    return Night(tuple(games), tuple(sorted(tallies, key=lambda each: (-each.wins, -each.pairs))))
