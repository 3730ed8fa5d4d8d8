"""Saved games and the family table. Only a finished game shows its faces."""

import json

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.log.codec import decode_ruling
from referee.names import are_stand_ins, stand_ins
from referee.rulings import CorrectTurn, End, InsertTurn, MovePair, PilesAgree, StrikeTurn, TurnWas, Undo
from referee.settings import Refused, Settings
from web import played
from web.commands import NewGame
from web.guards import require_host
from web.protocol import Application
from web.replay import lay_out
from web.routes import videos
from web.saved import MOST_VIDEO_BYTES

GAMES_A_PAGE = 20
LARGEST_ID = 2**31 - 1
NOT_FINISHED = "There is no such finished game. A game keeps its cards secret until it is over."
Amendment = MovePair | PilesAgree | TurnWas | CorrectTurn | InsertTurn | StrikeTurn | Undo | End


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("history", __name__, url_prefix="/games")
    blueprint.register_blueprint(videos.routes(application))
    blueprint.context_processor(lambda: {"played": played})

    @blueprint.get("")
    def games() -> str:
        before = request.args.get("before", type=int)
        if before is not None and not 0 <= before <= LARGEST_ID:
            abort(404, "There is no such page of games.")
        found = application.saved_games(before, GAMES_A_PAGE + 1)
        snapshot = application.snapshot()
        players = snapshot.settings.players if snapshot.settings else ()
        return render_template(
            "games.html",
            games=found[:GAMES_A_PAGE],
            more=len(found) > GAMES_A_PAGE,
            family=application.family(),
            picture_bytes=application.picture_bytes(),
            demo=snapshot.demo,
            on_table=snapshot.game_id,
            players=() if are_stand_ins(players) else players,
            usual_rules=Settings(stand_ins(), "any"),
            progress=application.history.video_progress(),
            most_video_bytes=MOST_VIDEO_BYTES,
        )

    @blueprint.get("/current")
    @blueprint.get(f"/<int(max={LARGEST_ID}):game>")
    def review(game: int | None = None) -> str:
        found = application.review(game) or abort(404, NOT_FINISHED)
        filmed = game is not None and application.history.has_footage(game)
        return render_template("review.html", replay=lay_out(found, game, filmed=filmed))

    @blueprint.post(f"/<int(max={LARGEST_ID}):game>/ruling")
    def amend(game: int) -> ResponseReturnValue:
        ruling = decode_ruling(videos.sent_object().get("ruling"), t=0.0)
        if not isinstance(ruling, Amendment):
            raise Refused("That ruling can be made only while the game is on the table.")
        if game == application.snapshot().game_id:
            application.rule(ruling)
            view = application.snapshot().game
            return {} if view and view.finished else {"then_to": "/"}
        return {} if application.history.amend(game, ruling).finished else {"then_to": url_for(".games")}

    @blueprint.post(f"/<int(max={LARGEST_ID}):game>/deletion")
    def delete(game: int) -> ResponseReturnValue:
        require_host()
        if game == application.snapshot().game_id:
            application.do(NewGame())  # or it would be saved again
        application.history.delete(game)
        return {}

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
