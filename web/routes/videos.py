"""A video opened on the page, by the host alone. It arrives in pieces, so a wrong file is refused at once."""

from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.names import split_names
from referee.settings import Refused
from web import limits
from web.decoding import decode_rules
from web.guards import require_host
from web.protocol import Application
from web.saved import VideoFile

LONGEST_NAME = 120
LATEST_MS = 2**42  # in the year 2109


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("videos", __name__, url_prefix="/video")
    blueprint.before_request(require_host)

    @blueprint.get("")
    def progress() -> str:
        return render_template("video_progress.html", progress=application.history.video_progress())

    @blueprint.post("")
    def begin() -> ResponseReturnValue:
        match sent_object():
            case {
                "name": str(name),
                "size": int(size),
                "modified": int(ms) | float(ms),
                "players": str(players),
                "rules": dict(rules),
            }:
                settings = decode_rules(rules, split_names(players))
                # A file that has lost its date claims to be from 1970.
                modified = (
                    datetime.fromtimestamp(ms / 1000, UTC) if 1e9 < ms < LATEST_MS else datetime.now(UTC)
                )
                shown = name[-LONGEST_NAME:].encode(errors="replace").decode()
                return {"ticket": application.history.open_video(VideoFile(shown, size, modified), settings)}
        raise Refused("Send the video's name, size and time, with the players and rules.")

    @blueprint.put("/<ticket>")
    def piece(ticket: str) -> ResponseReturnValue:
        request.max_content_length = limits.FRAME_BYTES
        application.history.add_to_video(ticket, request.args.get("at", -1, int), request.get_data())
        return {}

    @blueprint.post("/closing")
    def close() -> ResponseReturnValue:
        application.history.close_video()
        return {}

    return blueprint


def sent_object() -> dict[str, Any]:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise Refused("Send a JSON object.")
    return body
