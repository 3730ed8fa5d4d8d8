"""Turning phones on and off, their QR codes, and the page that makes a phone the camera."""

import io

import segno
from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from web.guards import require_host
from web.phones import Phones


def routes(phones: Phones) -> Blueprint:
    blueprint = Blueprint("pairing", __name__)

    @blueprint.get("/phones")
    def sheet() -> str:
        require_host()
        return render_template("sheets/phones.html", phones=phones, links=phones.links())

    @blueprint.post("/api/phones/<any(on, off):switch>")
    def switch(switch: str) -> ResponseReturnValue:
        require_host()
        if switch == "on":
            phones.turn_on()
        else:
            phones.turn_off()
        return {"on": phones.on}

    @blueprint.get("/phones/<any(scoreboard, camera):use>.svg")
    def code(use: str) -> Response:
        require_host()
        address = request.args.get("address")
        links = next((links for links in phones.links() if address in (None, links.address)), None)
        if links is None:
            abort(404, "Phones are off, or this computer is on no network.")
        svg = io.BytesIO()
        segno.make_qr(getattr(links, use)).save(svg, kind="svg", scale=6, light="white")
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    @blueprint.get("/camera")
    def camera() -> str:
        return render_template("camera.html")

    return blueprint
