"""`play` and `demo`: the commands that serve the page."""

import os
import signal
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from pelman.commands.options import WithPlayers, folder, game_options, given
from pelman.commands.output import say, warn
from pelman.laptop import Laptop
from pelman.live.host import Host
from pelman.live.table import Equipment, Table, usual_settings
from pelman.saved.database import Database, StorageError, home
from pelman.saved.games import SavedGames
from referee.names import may_be_several, stand_ins
from referee.settings import Refused, Settings
from vision.frames.cameras import ask_permission, list_cameras
from vision.frames.ffmpeg import require_ffmpeg
from vision.frames.opening import open_source
from vision.frames.playback import PlayedFilm
from vision.frames.source import Source, SourceError
from vision.frames.webcam import Webcam
from web.commands import Command, ResumeGame, Start
from web.server import Server, ServerError
from web.snapshots import PHONE, Notice

USUAL_PORT = 8052


@dataclass(frozen=True)
class Serving:
    port: int
    no_browser: bool
    lan: bool
    lan_address: str | None


def serving_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            default=USUAL_PORT,
            metavar="N",
            help=f"Default: {USUAL_PORT}. If it is busy, a free one is taken.",
        ),
        click.option("--no-browser", is_flag=True, help="Print the page's address without opening it."),
        click.option("--lan", is_flag=True, help="Let phones and tablets on this network join."),
        click.option("--lan-address", metavar="ADDRESS", help="Listen for them on this address only."),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command(cls=WithPlayers)
@click.option("--source", help="A camera's name or index, a stream's URL, `phone`, or a video file.")
@click.option("--record", type=folder, metavar="DIR", help="Keep each game's footage and log in this folder.")
@click.option("--resume", is_flag=True, help="Carry on with the last game, which was not finished.")
@serving_options
@game_options
def play(source: str | None, record: Path | None, resume: bool, **options: Any) -> None:
    """Referee a live table and serve the page.

    Each game begins by itself once it is dealt. Without --players, the page asks for names.
    """
    serving = Serving(*(options.pop(name) for name in ("port", "no_browser", "lan", "lan_address")))
    rules = given(options)
    with closing(Database(home())) as database:
        saved = SavedGames(database)
        settings = _settings(rules, saved)
        first: Command | None = Start(settings) if "players" in rules else None
        if resume:
            first = _resuming(saved, rules)
        if record:
            require_ffmpeg()
            _prepare_folder(record)
        table = Table(
            _open(source, saved, needed=first is not None), Equipment(saved, record_in=record), settings
        )
        if source is not None and table.camera.name == PHONE:
            serving = replace(serving, lan=True)
        _serve(table, first, serving, home())


@click.command()
@serving_options
def demo(**options: Any) -> None:
    """Watch Pelman referee a simulated game. Needs no camera, and saves nothing."""
    from pelman.simulator.demo import demo_film

    film = demo_film()

    def from_the_start() -> Source:
        return PlayedFilm(lambda t: film.frame_at(t).bgr, fps=film.fps, duration_s=film.seconds)

    with closing(Database(None)) as database:
        table = Table(from_the_start(), Equipment(SavedGames(database), demo_film=from_the_start))
        _serve(table, Start(film.settings), Serving(**options), None)


def _settings(rules: dict[str, Any], saved: SavedGames) -> Settings:
    """With names, the options say it all. Without, they go on top of the last game's."""
    if rules.get("match") == "identical":  # only playing cards have suits
        rules = {"deck": "standard", **rules}
    if "players" in rules:
        settings = Settings(**{"deck": "any", **rules})
        if may_be_several(settings.players):
            warn(f"is {settings.players[0]} playing alone? If not, put commas between the names.")
        return settings
    with suppress(Refused):
        return replace(usual_settings(saved), **rules)
    return Settings(stand_ins(rules.get("teams")), **{"deck": "any", **rules})


def _resuming(saved: SavedGames, rules: dict[str, Any]) -> ResumeGame:
    if rules:
        raise click.ClickException(
            "A resumed game keeps its own players and rules. Give --resume without them."
        )
    game = saved.resumable()
    if game is None:
        raise click.ClickException("There is no unfinished game to resume. Leave out --resume to start one.")
    return ResumeGame(game.id)


def _prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise click.ClickException(
            f"{folder} cannot be written to: {error.strerror}. Give --record another folder."
        ) from None


def _open(wanted: str | None, saved: SavedGames, *, needed: bool) -> Source | None:
    """With no camera the page can still offer a phone, so that is an error only if a game is to start."""
    if wanted is None:
        with suppress(StorageError):
            remembered = saved.remembered_camera()
            if remembered == PHONE or (remembered and remembered in _camera_names()):
                wanted = remembered
    elif not wanted.strip():
        raise click.ClickException("--source is empty. Give a camera's name, a URL, `phone` or a video file.")
    if wanted is None or wanted.isdecimal() or not os.path.exists(wanted):
        ask_permission()
    try:
        source = open_source(wanted)
    except SourceError:
        if needed or wanted is not None:
            raise
        return None
    if isinstance(source, Webcam):
        with suppress(StorageError):
            saved.remember_camera(source.name)
    return source


def _camera_names() -> list[str]:
    return [camera.name for camera in list_cameras()]


def _serve(table: Table, first: Command | None, serving: Serving, folder: Path | None) -> None:
    # Closing the terminal or logging out ends as tidily as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    host = Host(table)
    try:
        if first is not None:
            host.do(first)
        with Server(host, port=serving.port, folder=folder, lan_address=serving.lan_address) as server, host:
            if serving.lan:
                server.phones.turn_on()
            _announce(server, serving)
            _report_banners(host)
    except ServerError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        pass  # the ordinary way to stop
    finally:
        table.close()


def _announce(server: Server, serving: Serving) -> None:
    say(f"Pelman is at {server.url} (Ctrl-C stops it)")
    links = server.phones.links()
    for link in links:
        say(f"A phone as a scoreboard: {link.scoreboard}\nA phone as the camera: {link.camera}")
    if serving.lan and not links:
        warn("this computer is on no network, so phones cannot join. Connect it to their Wi-Fi.")
    # With no display, `webbrowser` may start a text browser over this very terminal.
    has_display = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys()
    if has_display and not serving.no_browser:
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()


def _report_banners(host: Host) -> None:
    """Until interrupted. The terminal may be all that someone is looking at."""
    reported: tuple[Notice, ...] = ()
    with Laptop(warn) as laptop:
        while True:
            snapshot = host.snapshot()
            laptop.tend(snapshot)
            for banner in snapshot.banners:
                if banner not in reported:
                    warn(f"{banner.problem} {banner.remedy}".strip())
            reported = snapshot.banners
            time.sleep(0.5)
