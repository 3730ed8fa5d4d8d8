"""The action replay: a clip, its frames, and whether those already fetched may still be shown."""

import math
from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from web.clips import lay_out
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
        return lay_out(footage().clip(wanted))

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
