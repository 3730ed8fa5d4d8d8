"""The live picture, the last good one, and the faces of picture decks."""

from flask import Blueprint, Response, abort

from referee.reports import View
from web.protocol import Application


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("pictures", __name__)

    @blueprint.get("/live.jpg")
    def live() -> Response:
        jpeg = application.live_jpeg()
        return _picture(jpeg) if jpeg else Response(status=204)

    @blueprint.get("/flags/<flag>/last-good.jpg")
    def last_good(flag: str) -> Response:
        return _picture(application.last_good_jpeg(flag))

    @blueprint.get("/games/current/faces/<picture>.jpg")
    def face(picture: str) -> Response:
        view = application.snapshot().game
        return _picture(application.face_jpeg(None, picture) if view and is_on_show(picture, view) else None)

    @blueprint.get("/games/<int(max=2147483647):game>/faces/<picture>.jpg")
    def saved_face(game: int, picture: str) -> Response:
        return _picture(application.face_jpeg(game, picture))

    return blueprint


def is_on_show(picture: str, view: View) -> bool:
    won = (face for pile in view.piles.values() for pair in pile for face in pair.faces)
    to_ask_about = view.asked.pictures if view.asked else ()
    faces = (*view.faces, *view.shown, *won)
    return view.finished or picture in to_ask_about or any(face.picture == picture for face in faces)


def _picture(jpeg: bytes | None) -> Response:
    if not jpeg:
        abort(404, "There is no such picture.")
    return Response(jpeg, mimetype="image/jpeg")
