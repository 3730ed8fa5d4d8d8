"""The action replay: a clip, its frames, and whether those already fetched may still be shown."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import TypeVar
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from web.footage import Footage, Wanted

Number = TypeVar("Number", int, float)


def routes(footage: Callable[[], Footage]) -> Blueprint:
    blueprint = Blueprint("footage", __name__, url_prefix="/footage")

    @blueprint.get("")
    def clip() -> ResponseReturnValue:
        wanted = Wanted(
            game=_number("game", int),
            card=_number("card", int),
            turn=_number("turn", int),
            flag=request.args.get("flag"),
            t=_number("t", float),
            until=_number("until", float),
        )
        clip = footage().clip(wanted)
        return {
            "html": render_template("sheets/footage.html", clip=clip),
            "frames": [asdict(frame) for frame in clip.frames],
            "again": urlencode(
                {name: value for name, value in asdict(clip.again).items() if value is not None}
            ),
            "paths": clip.paths,
            "secrecy": clip.secrecy,
        }

    @blueprint.get("/<int:number>.jpg")
    def frame(number: int) -> Response:
        jpeg = footage().jpeg(_number("game", int), number)
        return Response(jpeg or abort(404, "That footage is no longer held."), mimetype="image/jpeg")

    @blueprint.get("/secrecy")
    def secrecy() -> ResponseReturnValue:
        return {"secrecy": footage().secrecy(_number("game", int))}

    return blueprint


def _number(name: str, kind: type[Number]) -> Number | None:
    number = request.args.get(name, type=kind)
    if name in request.args and (number is None or not -math.inf < number < math.inf):
        abort(400, f'"{name}" must be a number.')
    return number
