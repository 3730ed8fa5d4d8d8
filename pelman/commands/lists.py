"""`cameras`, `games` and `export`."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from pelman.commands.options import json_option
from pelman.commands.output import say, say_json
from pelman.saved.database import Database, home
from pelman.saved.games import SavedGames
from referee.log.codec import plain
from vision.frames.cameras import list_cameras
from web import played
from web.saved import SavedGame

GAMES_AT_ONCE = 200


@click.command()
@json_option
def cameras(as_json: bool) -> None:
    """List the cameras by name."""
    found = list_cameras()
    for camera in found:
        if as_json:
            say_json({"index": camera.index, "name": camera.name})
        else:
            say(f"{camera.index}  {camera.name}")
    if not found:
        remedy = "Plug one in, use a phone with `pelman --source phone`, or try `pelman demo`."
        click.echo(f"No camera was found. {remedy}", err=as_json)


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the saved games, newest first."""
    game = None
    with _saved_games() as saved:
        while page := saved.newest(GAMES_AT_ONCE, game.id if game else None):
            for game in page:
                if as_json:
                    say_json(_as_json(game))
                else:
                    say(_in_a_line(game))
    if game is None and not as_json:
        say("No games are saved yet. Run `pelman` to play one.")


@click.command()
@click.argument("game", type=int)
def export(game: int) -> None:
    """Print a finished game as JSON. GAME is its number in `pelman games`."""
    with _saved_games() as saved:
        document = saved.export(game)
    if document is None:
        raise click.ClickException(f"There is no finished game {game}. `pelman games` lists those saved.")
    say(json.dumps(document))


def _as_json(game: SavedGame) -> dict[str, object]:
    return {**plain(game), "started": game.started.isoformat(), "sure": game.sure}


def _in_a_line(game: SavedGame) -> str:
    scores = ", ".join(f"{side} {pairs}" for side, pairs in played.totals(game))
    if not game.finished:
        ending = "not finished"
    elif len(game.scores) == 1:
        ending = f"{game.tries} {'try' if game.tries == 1 else 'tries'}"
    else:
        ending = f"won by {' and '.join(game.winners) or 'nobody'}"
        ending += " in sudden death" if game.sudden_death else ""
    if game.finished and not game.sure:
        ending += " (unconfirmed)"
    return f"{game.id:4}  {game.started:%Y-%m-%d %H:%M}  {scores}: {ending}"


@contextmanager
def _saved_games() -> Iterator[SavedGames]:
    """Only looking leaves no file behind."""
    database = Database(home(), patient=True)
    with closing(database if database.exists else Database(None)) as opened:
        yield SavedGames(opened)
