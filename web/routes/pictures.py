"""The live picture, evidence, and the faces of picture decks."""

from flask import Blueprint, Response, abort

from web.protocol import Application


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("pictures", __name__)

    @blueprint.get("/live.jpg")
    def live() -> Response:
        jpeg = application.live_jpeg()
        return _picture(jpeg) if jpeg else Response(status=204)

    @blueprint.get("/stills/<key>.jpg")
    def still(key: str) -> Response:
        return _picture(application.still_jpeg(key))

    @blueprint.get("/flags/<flag>/last-good.jpg")
    def last_good(flag: str) -> Response:
        return _picture(application.last_good_jpeg(flag))

    @blueprint.get("/games/current/faces/<picture>.jpg")
    def face(picture: str) -> Response:
        view = application.snapshot().game
        on_show = view and (view.finished or any(f.picture == picture for f in view.faces + view.shown))
        return _picture(application.face_jpeg(None, picture) if on_show else None)

    @blueprint.get("/games/<int(max=2147483647):game>/faces/<picture>.jpg")
    def saved_face(game: int, picture: str) -> Response:
        return _picture(application.face_jpeg(game, picture) if application.review(game) else None)

    return blueprint


def _picture(jpeg: bytes | None) -> Response:
    if not jpeg:
        abort(404, "There is no such picture.")
    return Response(jpeg, mimetype="image/jpeg")
