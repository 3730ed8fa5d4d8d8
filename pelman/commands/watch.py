from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pelman import watch as core
from pelman.commands.options import game_options, given, json_option
from pelman.commands.output import Progress, say, say_json, warn
from pelman.recording import recorded_set_up
from referee.settings import Settings
from vision.frames.address import is_address
from vision.frames.frame import Frame
from vision.frames.video import Video

UNNAMED = ("Player 1", "Player 2")


@click.command()
@click.argument("video")
@game_options
@json_option
def watch(video: str, as_json: bool, **options: Any) -> None:
    """Referee a recording, as fast as it can be read."""
    if is_address(video):
        raise click.ClickException("`watch` reads a file. For a stream, use `pelman play --source`.")
    settings, hints = recorded_set_up(Path(video)) or (Settings(UNNAMED), None)
    settings = replace(settings, **given(options))
    with Video(video) as film:
        progress = Progress(film.name, film.duration_s)
        try:
            for line in core.watch(settings, _counted(film, progress), hints):
                progress.clear()
                if as_json:
                    say_json(line)
                else:
                    say(account(line))
        finally:
            progress.clear()
        if warning := film.health().warning:
            warn(warning)
    if not line["cards_dealt"]:
        warn("no deal was found. The recording must show the cards face down, or face up with --study.")


def _counted(frames: Iterable[Frame], progress: Progress) -> Iterator[Frame]:
    for frame in frames:
        progress.reach(frame.t)
        yield frame


def account(line: core.Line) -> str:
    if line["event"] != "result":
        minutes, seconds = divmod(int(line["t"]), 60)
        mark = {"reveal": "    ", "flag": "  ! "}.get(line["event"], "  ")
        return f"{minutes:3}:{seconds:02}{mark}{line['sentence']}"
    scores = ", ".join(f"{player} {pairs}" for player, pairs in line["scores"].items())
    ending = f"Won by {' and '.join(line['winners'])}" if line["finished"] else "The game was not finished"
    return f"\n{ending}. Score: {scores}. Tries: {len(line['turns'])}. Flags: {len(line['flags'])}."
