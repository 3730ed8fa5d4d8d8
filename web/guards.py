"""Who may ask, and from which page. Every route passes through here, static files too."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from web.listener import is_loopback
from web.phones import THROUGH_PHONE_PORT, Phones

COOKIE = "pelman_token"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",  # or any web site could embed the live picture
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_host() -> bool:
    """Whether the request comes from the computer that runs the game."""
    return is_loopback(request.remote_addr or "") and THROUGH_PHONE_PORT not in request.environ


def require_host() -> None:
    if not is_host():
        abort(403, "Only the computer that runs Pelman can do that.")


def guard(app: Flask, phones: Phones) -> None:
    machine = socket.gethostname().lower()
    own_names = {"localhost", machine, machine.partition(".")[0], machine.partition(".")[0] + ".local"}

    @app.before_request
    def check() -> None:
        if not _names_this_machine(request.headers.get("Host", ""), own_names):
            abort(400, "Open Pelman by the address that it printed, or by its QR code.")
        tokens = (request.args.get("token"), request.cookies.get(COOKIE))
        if not is_host() and not any(map(phones.admits, tokens)):
            abort(
                403, "This table is private. Scan the QR code under Phones on the computer that runs Pelman."
            )
        # Browsers send an Origin with every write. Scripts do not, and no web site can drive those.
        origin = request.headers.get("Origin")
        if request.method not in ("GET", "HEAD") and origin not in (None, request.host_url.rstrip("/")):
            abort(403, "Only Pelman's own page may do that.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        if phones.admits(request.args.get("token")):
            response.set_cookie(COOKIE, request.args["token"], httponly=True, samesite="Lax")
        return response


def _names_this_machine(host: str, own_names: set[str]) -> bool:
    """Any other name could be a web site's, pointed at this machine to read the page."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name not in own_names:
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return "@" not in host
