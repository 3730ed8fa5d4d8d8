"""The Flask app."""

import mimetypes

from flask import Flask, Response, jsonify, make_response, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from referee.settings import Refused
from web import limits, wording
from web.guards import guard, is_host
from web.listener import ServerError
from web.phones import Phones
from web.protocol import Application
from web.routes import actions, footage, history, pairing, pictures, places, sheets, table


def create_app(application: Application, phones: Phones | None = None) -> Flask:
    # The Windows registry may call these plain text, which browsers refuse to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = limits.COMMAND_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]  # scores stay in seat order
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(words=wording, is_host=is_host)

    phones = phones or Phones(folder=None, address="127.0.0.1")
    phones.app = app
    guard(app, phones)
    for routes in (
        table.routes(application, phones),
        actions.routes(application, phones),
        places.routes(application),
        footage.routes(lambda: application.footage),
        sheets.routes(application),
        pictures.routes(application),
        history.routes(application),
        pairing.routes(application, phones),
    ):
        app.register_blueprint(routes)

    app.register_error_handler(Refused, lambda error: _explain(str(error), 400))
    app.register_error_handler(ServerError, lambda error: _explain(str(error), 503))
    app.register_error_handler(HTTPException, _explain_http)
    return app


def _explain_http(error: HTTPException) -> Response:
    if error.code == 413:
        return _explain(
            f"That is too large: the limit is {(request.max_content_length or 0) // 1024} kB.", 413
        )
    return _explain(error.description or error.name, error.code or 500)


def _explain(message: str, status: int) -> Response:
    if "text/html" in request.headers.get("Accept", ""):
        return make_response(render_template("error.html", message=message), status)
    return make_response(jsonify(error=message), status)
