"""Turning phones on and off, their QR codes, and the page that makes a phone the camera."""

import io

import segno
from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from web.commands import ChooseCamera
from web.guards import require_host
from web.phones import Phones
from web.protocol import Application
from web.snapshots import PHONE, Snapshot

# Long enough to find the phone's camera app and scan.
HELP_AFTER_S = 20


def routes(application: Application, phones: Phones) -> Blueprint:
    blueprint = Blueprint("pairing", __name__)
    displaced: str | None = None  # the camera that a phone took over from, and may give the table back to

    @blueprint.get("/phones")
    def sheet() -> str:
        require_host()
        return render_template("sheets/phones.html", phones=phones, links=phones.links())

    @blueprint.get("/phones/invitation")
    def invitation() -> str:
        require_host()
        links = phones.links()
        unreached = request.args.get("shown_s", 0, type=int) >= HELP_AFTER_S and not phones.camera_reached
        return render_template("invitation.html", phones=phones, links=links, unreached=unreached)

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

    @blueprint.post("/api/camera/take")
    def take() -> ResponseReturnValue:
        nonlocal displaced
        snapshot = application.snapshot()
        in_use = snapshot.setup.camera
        if in_use != PHONE:
            if in_use and _in_mid_game(snapshot) and "sure" not in request.args:
                return {"taken": False, "other": in_use}
            application.do(ChooseCamera(PHONE))
            displaced = in_use
        return {"taken": True, "other": displaced}

    @blueprint.post("/api/camera/give-back")
    def give_back() -> ResponseReturnValue:
        nonlocal displaced
        name, displaced = displaced, None
        if name is None or application.snapshot().setup.camera != PHONE or name not in application.cameras():
            abort(409, "There is no camera to go back to. Choose one on the computer that runs Pelman.")
        application.do(ChooseCamera(name))
        return {"camera": name}

    return blueprint


def _in_mid_game(snapshot: Snapshot) -> bool:
    game = snapshot.game
    return bool(game and not game.finished and (game.turns or game.faces))
