"""Serves the page in the background, on loopback."""

from pathlib import Path
from typing import Self

from web.app import create_app
from web.listener import Allowance, Listener
from web.listener import ServerError as ServerError
from web.phones import Phones
from web.protocol import Application

LOOPBACK = "127.0.0.1"


class Server:
    """`folder` keeps the phones' certificate. Phones are heard at `lan_address`, or at every private one."""

    def __init__(
        self,
        application: Application,
        port: int = 0,
        folder: Path | None = None,
        lan_address: str | None = None,
    ) -> None:
        self.phones = Phones(folder, lan_address)
        self._listener = Listener(create_app(application, self.phones), Allowance())
        self._wanted_port = port

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self._listener.port}/"

    def __enter__(self) -> Self:
        self._listener.listen(LOOPBACK, self._wanted_port)
        self.phones.port = self._listener.port
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()
        self.phones.turn_off()
