from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pelman.commands.options import WithPlayers, game_options, given, json_option
from pelman.commands.output import Progress, say, say_json, warn
from pelman.recording import UnusableLog, recorded_set_up
from pelman.saved.database import Database, home
from pelman.saved.filmed import Filming, save_filmed
from pelman.screening import Screening
from pelman.splitting import Splitter
from pelman.watch import Line
from referee.names import stand_ins
from referee.settings import Settings
from vision.frames.address import is_address
from vision.frames.frame import LEAST_FPS_WATCHED
from vision.frames.video import Video
from vision.scene import Hints


@click.command(cls=WithPlayers)
@click.argument("video")
@click.option("--save", is_flag=True, help="Keep its games among the saved ones.")
@game_options
@json_option
def watch(video: str, save: bool, as_json: bool, **options: Any) -> None:
    """Referee a recording, as fast as it can be read. It may hold several games."""
    if is_address(video):
        raise click.ClickException("`watch` reads a file. For a stream, use `pelman play --source`.")
    tell: Callable[[Line], None] = say_json if as_json else lambda line: say(account(line))
    splitter = Splitter(*_set_up(Path(video), given(options)))
    with (
        Video(video, stride_s=1 / LEAST_FPS_WATCHED) as film,
        closing(Database(home(), patient=True)) as database,
    ):
        if save:
            with database.writing():  # better refused now than after an hour
                filming = Filming.of(Path(video), film.name)
        screening = Screening(splitter)
        _run_through(film, screening, tell)
        tell(result := splitter.result())
        if warning := film.health().warning:
            warn(warning)
        if not result["cards_dealt"]:
            warn("no deal was found. The recording must show the cards face down, or face up with --study.")
        if save:
            _save(database, filming, screening)


def _set_up(video: Path, rules: dict[str, Any]) -> tuple[Settings, Hints | None]:
    try:
        recorded = recorded_set_up(video)
    except UnusableLog as problem:
        warn(f"{problem}, so the players and rules come from the options alone.")
        recorded = None
    settings, hints = recorded or (Settings(stand_ins(rules.get("teams")), deck="any"), None)
    if "players" in rules:  # whoever started the recorded game may not be among them
        settings = replace(settings, first=None)
    return replace(settings, **rules), hints


def _run_through(film: Video, screening: Screening, tell: Callable[[Line], None]) -> None:
    progress = Progress(film.name, film.duration_s)
    try:
        for frame in film:
            progress.reach(frame.t)
            for line in screening.see(frame):
                progress.clear()
                tell(line)
    finally:
        progress.clear()


def _save(database: Database, filming: Filming, screening: Screening) -> None:
    """Speaks on stderr, so that the result stays the last line."""
    drafts = [draft for draft, _, _ in screening.played()]
    if not drafts:
        warn("no turn was played, so nothing was saved.")
    for entry in save_filmed(database, filming, drafts):
        click.echo(f"{'Saved' if entry.is_new else 'Already saved'} as game {entry.game}.", err=True)


def account(line: Line) -> str:
    if line["event"] != "result":
        minutes, seconds = divmod(int(line["t"]), 60)
        mark = {"reveal": "    ", "flag": "  ! "}.get(line["event"], "  ")
        gap = "\n" if line["event"] == "new_game" else ""
        return f"{gap}{minutes:3}:{seconds:02}{mark}{line['sentence']}"
    scores = ", ".join(f"{player} {pairs}" for player, pairs in line["scores"].items())
    ending = (
        f"Won by {' and '.join(line['winners']) or 'nobody'}"
        if line["finished"]
        else "The game was not finished"
    )
    tally = f"\n{ending}. Score: {scores}. Tries: {len(line['turns'])}. Flags: {len(line['flags'])}."
    doubts = "".join(f"\n  {doubt}" for doubt in line["doubts"])
    return tally if line["sure"] else f"{tally}\nThe score is not sure, so count the piles:{doubts}"
