"""The sheets that settle a dispute: by place, or by face."""

from math import dist

from flask import Blueprint, abort, render_template

from referee.observations import JOKER, RANKS
from referee.reports import CardView, View
from web.marks import counts, still_astray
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
        view, history = game(), application.dispute(card).history
        lies = next((each.lies for each in view.cards if each.card == card), "gone")
        pairs = (pair for pile in view.piles.values() for pair in pile)
        won_in = next((pair.turn for pair in pairs if any(face.card == card for face in pair.faces)), None)
        flags = [*view.flags, *still_astray(view)]
        flags = [flag for flag in flags if any(place.card == card for place in flag.places)]
        return sheet("place", view, history=history, lies=lies, won_in=won_in, flags=flags)

    @blueprint.get("/places/by-face")
    def by_face() -> str:
        view = game()
        asked = view.asked or abort(404, "Play has gone on. Ask again.")
        verdicts = {seen.card: application.dispute(seen.card).history.verdict for seen in asked.seen}
        return sheet("face", view, asked=asked, verdicts=verdicts)

    return blueprint


def _places(view: View) -> list[tuple[str, CardView]]:
    """Each place once and in order, with the card that lies there, or else the one that was dealt there."""
    down = [card for card in view.cards if card.lies == "down"]
    places = [
        (name, next((card for card in down if dist(card.at, at) < LIES_THERE_WITHIN_WIDTHS), dealt))
        for (name, at), dealt in zip(view.spots, view.cards, strict=False)
    ]
    return sorted(places, key=lambda place: counts(place[0]))
