"""The sheets that settle a dispute: by place, or by face."""

from math import dist

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.observations import JOKER, RANKS
from referee.reports import View
from web.marks import counts, still_astray
from web.overlay import Overlay
from web.protocol import Application

LIES_THERE_WITHIN_WIDTHS = 0.65


def routes(application: Application) -> Blueprint:
    blueprint = Blueprint("places", __name__)
    blueprint.add_app_template_global(still_astray)

    def game() -> View:
        return application.snapshot().game or abort(404, "No game is being played.")

    def sheet(name: str, view: View, **values: object) -> str:
        settings = application.snapshot().settings
        return render_template(f"sheets/{name}.html", game=view, settings=settings, **values)

    @blueprint.get("/places")
    def places() -> str:
        view = game()
        return sheet("places", view, places=_places(view), ranks=(*RANKS, JOKER))

    @blueprint.get("/places/<int:card>")
    def place(card: int) -> str:
        view, history = game(), application.place_history(card)
        lies = next((each.lies for each in view.cards if each.card == card), "gone")
        pairs = (pair for pile in view.piles.values() for pair in pile)
        won_in = next((pair.turn for pair in pairs if any(face.card == card for face in pair.faces)), None)
        flags = [*view.flags, *still_astray(view)]
        flags = [flag for flag in flags if any(place.card == card for place in flag.places)]
        return sheet("place", view, history=history, lies=lies, won_in=won_in, flags=flags)

    @blueprint.get("/places/at")
    def tapped() -> ResponseReturnValue:
        view = application.snapshot().game
        tap = request.args.get("x", 0.0, float), request.args.get("y", 0.0, float)
        card = Overlay(application.sight()).card_at(tap, view) if view else None
        return ("", 204) if card is None else {"sheet": url_for(".place", card=card)}

    @blueprint.get("/places/by-face")
    def by_face() -> str:
        view = game()
        asked = view.asked or abort(404, "Play has gone on. Ask again.")
        verdicts = {seen.card: application.place_history(seen.card).verdict for seen in asked.seen}
        return sheet("face", view, asked=asked, verdicts=verdicts)

    return blueprint


def _places(view: View) -> list[tuple[str, int, str]]:
    """Each place once and in order: its name, the card to ask about, and a note if none lies there."""
    lying = [card for card in view.cards if card.lies == "down"]
    places = []
    for (name, at), dealt in zip(view.spots, view.cards, strict=False):
        there = next((card for card in lying if dist(card.at, at) < LIES_THERE_WITHIN_WIDTHS), None)
        note = "" if there or dealt.lies == "up" else "won" if dealt.lies == "won" else "empty"
        places.append((name, (there or dealt).card, note))
    return sorted(places, key=lambda place: counts(place[0]))
