"""Saved games and the family table. Only a finished game shows its faces."""

import json

from flask import Blueprint, Response, abort, render_template, request

from web.protocol import Application
from web.replay import lay_out

GAMES_A_PAGE = 20
LARGEST_ID = 2**31 - 1
NOT_FINISHED = "There is no such finished game. A game keeps its cards secret until it is over."


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("history", __name__, url_prefix="/games")

    @blueprint.get("")
    def games() -> str:
        before = request.args.get("before", type=int)
        if before is not None and not 0 <= before <= LARGEST_ID:
            abort(404, "There is no such page of games.")
        found = application.saved_games(before, GAMES_A_PAGE + 1)
        return render_template(
            "games.html",
            games=found[:GAMES_A_PAGE],
            more=len(found) > GAMES_A_PAGE,
            family=application.family(),
            picture_bytes=application.picture_bytes(),
            demo=application.snapshot().demo,
        )

    @blueprint.get("/current")
    @blueprint.get(f"/<int(max={LARGEST_ID}):game>")
    def review(game: int | None = None) -> str:
        found = application.review(game) or abort(404, NOT_FINISHED)
        return render_template("review.html", replay=lay_out(found, game))

    @blueprint.get("/current.json")
    @blueprint.get(f"/<int(max={LARGEST_ID}):game>.json")
    def export(game: int | None = None) -> Response:
        found = application.export(game) or abort(404, NOT_FINISHED)
        name = "pelman-game.json" if game is None else f"pelman-game-{game}.json"
        return Response(
            json.dumps(found, ensure_ascii=False, indent=1),
            mimetype="application/json",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )

    return blueprint
