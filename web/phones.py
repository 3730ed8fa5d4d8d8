"""Lets other devices in: nothing listens beyond this machine until the host turns phones on."""

import ipaddress
import re
import secrets
import tempfile
import threading
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr

from web.certificate import certificate_for
from web.listener import Allowance, Listener, ServerError

THROUGH_PHONE_PORT = "pelman.phone_port"
# Virtual machines, containers, VPNs and hotspots. They go last but are kept: a phone may be on the hotspot.
_VIRTUAL_ADAPTER = re.compile(
    r"virtual|vmware|vpn|wireguard|tailscale|zerotier|tunnel"
    r"|^(vbox|vmnet|veth|virbr|docker|br-|bridge|u?tun|tap|ppp|ipsec|wg|zt)",
    re.IGNORECASE,
)
_VIRTUAL_NETWORKS = ("192.168.56.", "192.168.137.")  # VirtualBox's, and that of Windows' hotspot


@dataclass(frozen=True)
class Links:
    address: str
    scoreboard: str
    camera: str


def own_addresses() -> list[str]:
    """This machine's addresses on private networks, the likeliest home Wi-Fi first."""
    unlikeliness = {
        ip.ip: (
            bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)) or ip.ip.startswith(_VIRTUAL_NETWORKS),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_private(ipaddress.IPv4Address(ip.ip))
    }
    return sorted(unlikeliness, key=unlikeliness.__getitem__)


def _is_private(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local or address.is_global)


class Phones:
    """Scoreboards use plain HTTP, which spares them the certificate warning. A camera needs HTTPS."""

    app: WSGIApplication  # set by `create_app`, which in turn needs this object for its token

    def __init__(self, folder: Path | None, address: str | None) -> None:
        self.port = 0
        self.tokens_made = 0
        self._folder = folder
        self._address = address
        self._lock = threading.Lock()
        self._allowance = Allowance()
        self._token: str | None = None
        self._listeners: dict[str, tuple[Listener, Listener]] = {}

    @property
    def on(self) -> bool:
        return self._token is not None

    @property
    def camera_reached(self) -> bool:
        """Whether any phone has got through to a camera link, so that address and firewall are right."""
        with self._lock:
            return any(secure.reached for _, secure in self._listeners.values())

    def admits(self, token: str | None) -> bool:
        ours = self._token
        return bool(ours and token and secrets.compare_digest(ours.encode(), token.encode(errors="replace")))

    def turn_on(self) -> None:
        with self._lock:
            self._follow_addresses()
            if self._token is None:
                self._token = secrets.token_urlsafe(16)
                self.tokens_made += 1

    def turn_off(self) -> None:
        """The old links stop working for good."""
        with self._lock:
            self._token = None
            self._close(tuple(self._listeners))

    def links(self) -> list[Links]:
        with self._lock:
            if not self.on:
                return []
            self._follow_addresses()
            return [
                Links(
                    address,
                    scoreboard=f"http://{address}:{plain.port}/?token={self._token}",
                    camera=f"https://{address}:{secure.port}/camera?token={self._token}",
                )
                for address, (plain, secure) in self._listeners.items()
            ]

    def _follow_addresses(self) -> None:
        """A laptop's addresses come and go with its Wi-Fi."""
        addresses = [_checked(self._address)] if self._address else own_addresses()
        self._close(set(self._listeners) - set(addresses))
        for address in addresses:
            if address not in self._listeners:
                try:
                    self._listeners[address] = self._listen(address, addresses)
                except ServerError:
                    if len(addresses) == 1:  # among several, an idle adapter may well refuse
                        raise
        self._listeners = {each: self._listeners[each] for each in addresses if each in self._listeners}

    def _listen(self, address: str, addresses: list[str]) -> tuple[Listener, Listener]:
        plain, secure = Listener(self._answer, self._allowance), self._secure_listener(addresses)
        with ExitStack() as on_failure:
            plain.listen(address, self.port)
            on_failure.callback(plain.close)
            secure.listen(address, plain.port + 1)
            on_failure.pop_all()
        return plain, secure

    def _secure_listener(self, addresses: list[str]) -> Listener:
        if self._folder:
            with suppress(OSError):  # a full or read-only folder costs only a fresh warning next time
                return Listener(self._answer, self._allowance, certificate_for(addresses, self._folder))
        try:
            with tempfile.TemporaryDirectory() as folder:
                return Listener(self._answer, self._allowance, certificate_for(addresses, Path(folder)))
        except OSError as error:
            raise ServerError("Cannot write a certificate for phones. Free some disk space.") from error

    def _close(self, addresses: Iterable[str]) -> None:
        for address in addresses:
            for listener in self._listeners.pop(address):
                listener.close()

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self.app({**environ, THROUGH_PHONE_PORT: True}, start_response)


def _checked(text: str) -> str:
    with suppress(ValueError):
        if not ipaddress.IPv4Address(text).is_unspecified:
            return text
    raise ServerError(f"Phones cannot reach {text!r}. Give this computer's address, such as 192.168.1.20.")
