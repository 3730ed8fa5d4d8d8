"""The sheets that settle a dispute: by place, or by face."""

from flask import Blueprint, abort, render_template

from referee.reports import View
from web.protocol import Application


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("places", __name__)

    def game() -> View:
        return application.snapshot().game or abort(404, "No game is being played.")

    def sheet(name: str, view: View, **values: object) -> str:
        settings = application.snapshot().settings
        return render_template(f"sheets/{name}.html", game=view, settings=settings, **values)

    @blueprint.get("/places")
    def places() -> str:
        return sheet("places", game())

    @blueprint.get("/places/<int:card>")
    def place(card: int) -> str:
        view, history = game(), application.dispute(card).history
        lies = next((each.lies for each in view.cards if each.card == card), "gone")
        return sheet("place", view, history=history, stills=(), lies=lies)

    return blueprint
