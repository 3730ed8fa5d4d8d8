"""One listening port under cheroot, with a thread for each connection.

Cheroot's own pool gives every silent connection one of a few threads, and shakes TLS hands in the
accept loop. Either lets one slow phone freeze every page.
"""

import ipaddress
import logging
import socket
import ssl
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot import errors, wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter

from web import limits

log = logging.getLogger(__name__)


class ServerError(Exception):
    """The page cannot be served. The message is one line with the cause and the remedy."""


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


class Allowance:
    """Counts open connections, so that no device can use up those of another."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: Counter[str] = Counter()

    def take(self, peer: str) -> bool:
        with self._lock:
            if is_loopback(peer):
                room = self._open[peer] < limits.CONNECTIONS_FOR_THIS_MACHINE
            else:
                others = sum(count for address, count in self._open.items() if not is_loopback(address))
                room = (
                    self._open[peer] < limits.CONNECTIONS_FOR_A_DEVICE
                    and others < limits.CONNECTIONS_FOR_ALL_DEVICES
                )
            if room:
                self._open[peer] += 1
            return room

    def give_back(self, peer: str) -> None:
        with self._lock:
            self._open -= Counter([peer])


class _LateHandshake(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        try:
            wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        except OSError as error:
            raise errors.FatalSSLAlert(*error.args) from error
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class Listener(wsgi.Server):
    max_request_header_size = limits.HEADER_BYTES
    max_request_body_size = limits.FRAME_BYTES
    expiration_interval = 0.1  # also how long stopping takes

    def __init__(self, app: WSGIApplication, allowance: Allowance, certificate: Path | None = None) -> None:
        super().__init__(
            ("127.0.0.1", 0),
            app,
            numthreads=1,
            server_name="Pelman",
            request_queue_size=128,
            timeout=limits.SILENCE_S,
        )
        if certificate:
            self.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
        self._allowance = allowance
        self._sockets: set[socket.socket] = set()
        self.port = 0
        self.reached = False  # by any connection, even one that ended at the certificate warning

    def listen(self, address: str, port: int) -> None:
        """Serves in the background, on a free port if this one cannot be had."""
        for wanted in (port if port < 2**16 else 0, 0):
            self.bind_addr = (address, wanted)
            with suppress(OSError):
                self.prepare()
                break
        else:
            raise ServerError(f"Cannot listen on {address}. Check that it is an address of this computer.")
        self.port = int(self.bind_addr[1])
        self._accepting = threading.Thread(target=self.serve, name="web-accept", daemon=True)
        self._accepting.start()

    def close(self) -> None:
        self.stop()
        self._accepting.join()
        for open_socket in tuple(self._sockets):
            with suppress(OSError):
                # Beneath any TLS layer, which the connection's own thread may be using.
                socket.socket.shutdown(open_socket, socket.SHUT_RDWR)

    def process_conn(self, conn: HTTPConnection) -> None:
        self.reached = True
        if self._allowance.take(str(conn.remote_addr)):
            self._sockets.add(conn.socket)
            threading.Thread(target=self._converse, args=(conn,), name="web", daemon=True).start()
        else:
            self._hang_up(conn)

    def _converse(self, conn: HTTPConnection) -> None:
        try:
            if isinstance(conn.socket, ssl.SSLSocket):
                conn.socket.do_handshake()
            while conn.communicate():  # type: ignore[no-untyped-call]
                pass
        except OSError as error:  # routine: a browser hangs up to show its certificate warning
            log.debug("A connection ended: %s", error)
        finally:
            self._sockets.discard(conn.socket)
            self._allowance.give_back(str(conn.remote_addr))
            self._hang_up(conn)

    def _hang_up(self, conn: HTTPConnection) -> None:
        with suppress(OSError):
            conn.close()
        conn.socket.close()

    def error_log(self, msg: Any = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Only dropped connections and malformed requests arrive here; Flask logs the page's errors."""
        log.debug("%s", msg, exc_info=traceback)
