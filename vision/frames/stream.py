"""A network camera's stream: MJPEG over HTTP, RTSP, or whatever else FFmpeg reads from a URL."""

import base64
import http.client
import ssl

import cv2

from vision.frames.address import Address, parse_address
from vision.frames.capture import Captured, WayIn
from vision.frames.clock import Clock
from vision.frames.ffmpeg import require_ffmpeg
from vision.frames.live import STALLED_AFTER_S
from vision.frames.pulse import Freeze
from vision.frames.source import Fault

# Left to itself FFmpeg waits 30 s. Opening may have to wait for a key frame.
OPEN_WITHIN_S = 10.0
ASK_WITHIN_S = 2.0
REMEDY = "Check that the camera is on and on this network. Pelman keeps trying."


class Stream(Captured):
    def __init__(self, url: str, clock: Clock | None = None) -> None:
        self._address = parse_address(url)
        require_ffmpeg()
        super().__init__(f"the stream from {self._address.host}", REMEDY, Freeze(expect_grain=False), clock)
        self._start(self._keep_connected)

    def _ways_in(self) -> list[WayIn]:
        return [WayIn(self._open, patience_s=0)]  # FFmpeg has done the waiting

    def _open(self) -> cv2.VideoCapture:
        options = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(OPEN_WITHIN_S * 1000)),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(STALLED_AFTER_S * 1000)),
            *(cv2.CAP_PROP_N_THREADS, 1),  # each further thread holds a frame back
        ]
        return cv2.VideoCapture(self._address.with_secrets(), cv2.CAP_FFMPEG, options)

    def _diagnose(self, *, opened: bool) -> Fault | None:
        if not self._address.scheme.startswith("http"):
            remedy = "Check its address and password, and that the camera is on and on this network."
            return Fault("unplugged", f"{self._subject} cannot be opened.", remedy)
        try:
            status = _http_status(self._address)
        except TimeoutError:
            return self._stalled()
        except ssl.SSLCertVerificationError:  # OpenCV 5.1 refuses it too, where 4.10 plays it
            remedy = "Give the camera's http:// or rtsp:// address instead."
            return Fault("refused", f"{self._subject} has a certificate that nobody vouches for.", remedy)
        except (OSError, ValueError, http.client.HTTPException):
            return Fault("unplugged", f"{self._subject} cannot be reached.", REMEDY)
        if status in (401, 403):
            remedy = "Put the right ones in its address, as in http://NAME:PASSWORD@HOST/video."
            return Fault("refused", f"{self._subject} did not accept the name and password.", remedy)
        if status in (409, 423, 429, 503):
            return Fault("busy", f"{self._subject} is busy.", "Close anything else that is watching it.")
        remedy = "Check that the address is that of the video itself, not of a page that shows it."
        return Fault("refused" if status >= 400 else "stalled", f"{self._subject} gives no video.", remedy)


def _http_status(address: Address) -> int:
    """OpenCV says only that a stream did not open, so the camera is asked why."""
    connect = http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection
    connection = connect(address.host, timeout=ASK_WITHIN_S)

    def ask(headers: dict[str, str]) -> tuple[int, str]:
        try:
            connection.request("GET", "/" + address.path.removeprefix("/"), headers=headers)
            with connection.getresponse() as answer:
                return answer.status, answer.getheader("WWW-Authenticate", "")
        finally:
            connection.close()

    status, challenge = ask({})
    # Basic sends the password in the clear, so it goes only to a camera that asks for it so.
    if status == 401 and address.login and challenge.lower().startswith("basic"):
        login = address.login.encode(errors="surrogateescape")
        status, _ = ask({"Authorization": "Basic " + base64.b64encode(login).decode()})
    return status
