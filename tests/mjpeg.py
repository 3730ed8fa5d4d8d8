"""A network camera on loopback, which can fail in the ways that real ones do."""

import base64
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

from vision.frames.video import Video


def film_pictures(path):
    """A video file as a function of time. Past its end, the last picture stays."""
    frames = iter(Video(path))
    shown = next(frames)

    def picture_at(t):
        nonlocal shown
        while shown.t < t and (later := next(frames, None)):
            shown = later
        return shown.bgr

    return picture_at


class MjpegServer:
    """Streams `picture_at(t)`, with `t` in seconds since the first viewer came.

    Set `behaviour` at any time: "stream", "stall" (connected but silent), "freeze" (the last picture again
    and again), "busy" or "page" (HTML in place of video). `stop` and `start` unplug it and plug it in.
    """

    def __init__(self, picture_at, fps=15, login=None, certificate=None):
        self.behaviour = "stream"
        self.fps = fps
        self.login = login  # "name:password"
        self.port = 0
        self._certificate = certificate  # a PEM file with its key, for HTTPS
        self._picture_at = picture_at
        self._lock = threading.Lock()
        self._began = self._jpeg = self._server = None

    @property
    def url(self):
        scheme = "https" if self._certificate else "http"
        return f"{scheme}://{self.login + '@' if self.login else ''}127.0.0.1:{self.port}/video"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Viewer)
        if self._certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(self._certificate)
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._server.camera = self
        self._server.unplugged = threading.Event()
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.unplugged.set()
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def jpeg(self):
        with self._lock:
            self._began = self._began or time.monotonic()
            if self.behaviour != "freeze" or self._jpeg is None:
                picture = self._picture_at(time.monotonic() - self._began)
                self._jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
            return self._jpeg

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Viewer(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server.camera
        password = camera.login and "Basic " + base64.b64encode(camera.login.encode()).decode()
        try:
            if password and self.headers["Authorization"] != password:
                self.answer(401, {"WWW-Authenticate": 'Basic realm="camera"', "Content-Length": "0"})
            elif not self.path.startswith("/video"):
                self.send_error(404)
            elif camera.behaviour == "busy":
                self.send_error(503)
            elif camera.behaviour == "page":
                self.answer(200, {"Content-Type": "text/html"})
                self.wfile.write(b"<img src=/video>")
            else:
                self.stream(camera)
        except (ConnectionError, ssl.SSLError):
            pass  # the viewer left

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def stream(self, camera):
        self.answer(200, {"Content-Type": "multipart/x-mixed-replace; boundary=frame"})
        due = time.monotonic()
        while not self.server.unplugged.wait(max(0, due - time.monotonic())):
            due = max(due + 1 / camera.fps, time.monotonic())
            if camera.behaviour != "stall":
                jpeg = camera.jpeg()
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                self.wfile.write(head + jpeg + b"\r\n")

    def log_message(self, *_):
        pass
