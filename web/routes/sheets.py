"""Fragments that open over the table: turns, piles, corrections, players and cameras."""

from flask import Blueprint, abort, render_template, request

from referee.observations import JOKER, RANKS, SUITS
from referee.reports import TurnView, View
from web.guards import require_host
from web.protocol import Application

FACES = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER)


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("sheets", __name__)

    def game() -> View:
        return application.snapshot().game or abort(404, "No game is being played.")

    def sheet(name: str, view: View, **values: object) -> str:
        snapshot = application.snapshot()
        return render_template(f"sheets/{name}.html", game=view, settings=snapshot.settings, **values)

    @blueprint.get("/cameras")
    def cameras() -> str:
        require_host()
        chosen = application.snapshot().setup.camera
        return render_template("sheets/cameras.html", cameras=application.cameras(), chosen=chosen)

    @blueprint.get("/turns")
    def turns() -> str:
        return sheet("turns", game(), with_places="places" in request.args)

    @blueprint.get("/turns/<int(signed=True):turn_id>")
    def turn(turn_id: int) -> str:
        view = game()
        return sheet("turn", view, turn=_find_turn(view, turn_id), faces=FACES)

    @blueprint.get("/turns/missed")
    def missed_turn() -> str:
        return sheet("missed_turn", game(), before=request.args.get("before", type=int))

    @blueprint.get("/piles")
    def piles() -> str:
        return sheet("piles", game())

    @blueprint.get("/pairs/<int(signed=True):turn_id>")
    def pair(turn_id: int) -> str:
        view = game()
        won = {pair.turn: (owner, pair) for owner, pile in view.piles.items() for pair in pile}
        owner, pair = won.get(turn_id) or abort(404, "That pair is no longer in a pile.")
        turn = _find_turn(view, turn_id)
        return sheet("pair", view, owner=owner, pair=pair, turn=turn, checking="checking" in request.args)

    @blueprint.get("/flags/<flag_id>/<choice>")
    def offer(flag_id: str, choice: str) -> str:
        view = game()
        flags = view.flags + view.past_flags
        offers = {(flag.id, offer.choice): (flag, offer) for flag in flags for offer in flag.offers}
        flag, offer = offers.get((flag_id, choice)) or abort(404, "That flag has been dealt with.")
        return sheet("offer", view, flag=flag, offer=offer)

    @blueprint.get("/players")
    def players() -> str:
        return sheet("players", game())

    return blueprint


def _find_turn(view: View, turn_id: int) -> TurnView:
    found = next((turn for turn in view.turns if turn.id == turn_id), None)
    return found or abort(404, "That turn is no longer in the game.")
