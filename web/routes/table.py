"""The main page, and the state that it and scripts poll."""

import math
import time
from dataclasses import asdict

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from web import wording
from web.guards import is_host
from web.phones import Phones
from web.protocol import Application
from web.screen import Screens
from web.snapshots import Sight, Snapshot

STALE_LINE_S = 4.0


def routes(application: Application, phones: Phones) -> Blueprint:
    blueprint = Blueprint("table", __name__)
    screens = Screens(application, phones)

    @blueprint.get("/")
    def page() -> str:
        return render_template("table.html", screen=screens.of(application.snapshot(), is_host()))

    @blueprint.get("/api/state")
    def state() -> ResponseReturnValue:
        snapshot = application.snapshot()
        view = snapshot.game
        return {
            "revision": snapshot.revision,
            "player": view.player if view else None,
            "scores": view.scores if view else {},
            "flags": [
                {"kind": flag.kind, "id": flag.id, "sentence": flag.sentence}
                for flag in (view.flags if view else ())
            ],
            "finished": bool(view and view.finished),
            "winners": view.winners if view else (),
            "phase": view.phase if view else "setup",
            "paused": bool(view and view.paused),
            "banners": [asdict(banner) for banner in snapshot.banners],
            "sure": view.sure if view else True,
            "doubts": view.doubts if view else (),
        }

    @blueprint.get("/api/screen")
    def screen() -> ResponseReturnValue:
        snapshot, sight = application.snapshot(), application.sight()
        current = request.args.get("revision", type=int) == snapshot.revision
        return {
            "revision": snapshot.revision,
            "screen": None if current else vars(screens.of(snapshot, is_host())),
            "sight": {
                "marks": screens.marks(snapshot, sight, "outlines" in request.args),
                **_figures(snapshot, sight),
            },
            "heard": snapshot.lines[-1].id if snapshot.lines else -1,
            "lines": _fresh_lines(snapshot, request.args.get("heard", type=int)),
        }

    return blueprint


def _figures(snapshot: Snapshot, sight: Sight) -> dict[str, object]:
    """Those that change between revisions."""
    countdown = snapshot.game and snapshot.game.countdown
    rate = f", {sight.fps:.0f} frames a second" if sight.fps else ""
    return {
        "shape": sight.shape,
        "count": wording.count(len(sight.on_the_table), "card"),
        "mode": f"{sight.size[0]} \N{MULTIPLICATION SIGN} {sight.size[1]}{rate}" if sight.size else "",
        "clock": wording.clock(math.ceil(countdown.seconds_left(sight.now))) if countdown else "",
    }


def _fresh_lines(snapshot: Snapshot, heard: int | None) -> list[dict[str, str | None]]:
    """A page that has just opened, or was asleep, is not told old news."""
    if heard is None:
        return []
    return [
        {"kind": line.kind, "sentence": line.sentence, "flag": line.flag}
        for line in snapshot.lines
        if line.id > heard and line.kind != "reveal" and time.monotonic() - line.said_at < STALE_LINE_S
    ]
