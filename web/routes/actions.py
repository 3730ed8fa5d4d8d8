"""Everything that a page sends: commands, rulings and a phone's frames."""

import json
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from referee.log.codec import decode_ruling
from referee.settings import Refused
from web import limits
from web.commands import ChooseCamera, DeletePictures
from web.decoding import decode_command
from web.guards import require_host
from web.inbox import Inbox
from web.phones import Phones
from web.protocol import Application
from web.snapshots import PHONE


def routes(application: Application, phones: Phones) -> Blueprint:
    blueprint = Blueprint("actions", __name__, url_prefix="/api")
    inbox = Inbox(application)

    @blueprint.post("/ruling")
    def rule() -> ResponseReturnValue:
        body, seen = _read("ruling")
        applied = inbox.rule(decode_ruling(body, t=0.0), seen)
        return {"applied": applied, "revision": application.snapshot().revision}

    @blueprint.post("/command")
    def do() -> ResponseReturnValue:
        body, seen = _read("command")
        command = decode_command(body)
        match command:
            case DeletePictures():
                require_host()
            case ChooseCamera(name):
                require_host()
                # Never a path or an address: the page must not be a way to open those.
                if name != PHONE and name not in application.cameras():
                    raise Refused("That camera is not there any more. Plug it in, or choose another.")
        applied = inbox.do(command, seen)
        if command == ChooseCamera(PHONE) and not phones.on:
            phones.turn_on()
        return {"applied": applied, "revision": application.snapshot().revision}

    @blueprint.post("/frame")
    def frame() -> ResponseReturnValue:
        request.max_content_length = limits.FRAME_BYTES
        if request.mimetype != "image/jpeg":
            abort(415, "Send each frame as image/jpeg.")
        jpeg = request.get_data()
        if application.snapshot().setup.camera != PHONE:
            abort(409, "Pelman is using another camera.")
        if not inbox.frame(jpeg, request.args.get("sender", "")):
            abort(409, "Another phone is the camera. Close its page to use this one.")
        return "", 204

    return blueprint


def _read(field: str) -> tuple[Any, int | None]:
    """What was sent, and the revision that its sender was looking at."""
    if not request.is_json:
        abort(415, "Send application/json.")
    text = request.get_data()
    if len(text) >= limits.COMMAND_BYTES:  # a chunked body is cut short at the limit, not refused
        abort(413)
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("That is not JSON.") from None
    if not isinstance(body, dict) or field not in body or not isinstance(body.get("revision"), int | None):
        raise Refused(f'Send an object with "{field}" and, if known, a whole number "revision".')
    return body[field], body.get("revision")
