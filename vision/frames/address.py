"""A stream's URL, split so that its password is never shown."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from vision.frames.source import SourceError

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "tcp", "udp")
_ADDRESS = re.compile(r"://|^\s*(https?|rtsps?):|^/*[^/\\:]{2,}:.*@", re.IGNORECASE)
# As camera apps show it, and as a browser takes it: 192.168.1.20:8080/video.
_WITHOUT_SCHEME = re.compile(
    r"\s*((\d+(\.\d+){3}|[\w.-]+\.local|localhost|\[[\da-f:]+\])(:\d+)?([/?]|\s*$)|[\w.-]{2,}:\d+/)",
    re.IGNORECASE,
)
_RTSP_PORT = re.compile(r"[^/?]*:8?554\b")


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str  # with its port, if it has one
    login: str = field(repr=False)  # "name:password", or empty
    path: str = field(repr=False)  # with the query; some cameras take their password in either

    def with_secrets(self) -> str:
        login = quote(self.login, safe=":", errors="surrogateescape") + "@" if self.login else ""
        return f"{self.scheme}://{login}{self.host}{self.path}"


def is_address(typed: str) -> bool:
    """Whether this is a URL, even a mistyped one. It may hold a password: do not show, log or store it."""
    return bool(_ADDRESS.search(typed) or _WITHOUT_SCHEME.match(typed)) and not os.path.exists(typed)


def parse_address(url: str) -> Address:
    url = url.strip()
    if _WITHOUT_SCHEME.match(url):
        url = f"{'rtsp' if _RTSP_PORT.match(url) else 'http'}://{url}"
    scheme, _, rest = url.partition("://")
    # People paste passwords as they are, with / ? # and @ in them, so the login ends at the last @,
    # unless a host and a path have plainly begun before it.
    login, _, place = rest.rpartition("@")
    first_login, _, first_host = rest.partition("/")[0].rpartition("@")
    if "/" in login and _is_host(first_host) and _is_plainly_a_host(first_host, first_login):
        login, place = first_login, rest.removeprefix(f"{first_login}@")
    host = place.partition("/")[0].partition("?")[0]
    if scheme.lower() not in SCHEMES or not _is_host(host) or not url.isprintable():
        raise SourceError(
            "That is not a stream's address. Give one that starts with http:// or rtsp://, "
            "such as http://camera.local:8080/video."
        )
    path = quote(place.removeprefix(host), safe="%/?&=:;,+@!$'()*[]")
    return Address(scheme.lower(), host, unquote(login, errors="surrogateescape"), path)


def _is_host(text: str) -> bool:
    try:
        parts = urlsplit(f"//{text}")
        return bool(parts.hostname) and parts.port != 0 and not re.search(r"[\s#?]", text)
    except ValueError:
        return False


def _is_plainly_a_host(text: str, login: str) -> bool:
    """Where "admin:1234" or the tail of "admin:p@ss" might as well be the start of a login."""
    if login:
        return bool(re.fullmatch(r"(\d+(\.\d+){3}|.+\.local|localhost|\[.+\])(:\d+)?", text))
    return ":" not in text or "." in text or text.startswith(("localhost:", "["))
