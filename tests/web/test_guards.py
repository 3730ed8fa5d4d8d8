"""Who is let in. Another device is played by its address in the request, never by a real network."""

import io
import re
import socket
from urllib.parse import parse_qs, urlsplit

import pytest

from web import limits
from web.app import create_app
from web.commands import ChooseCamera
from web.phones import Phones

DEVICE = {"REMOTE_ADDR": "192.168.1.50"}
PAUSE = {"ruling": {"type": "pause"}}


@pytest.fixture
def phones():
    made = Phones(None, "127.0.0.1")
    yield made
    made.turn_off()


@pytest.fixture
def app(application, phones):
    return create_app(application.start(), phones)


@pytest.fixture
def device(app):
    client = app.test_client()
    client.environ_base.update(DEVICE)
    return client


def token(phones):
    phones.turn_on()
    return parse_qs(urlsplit(phones.links()[0].scoreboard).query)["token"][0]


def every_route(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule).replace("<path:filename>", "style.css")
        yield ("POST" if "POST" in rule.methods else "GET"), re.sub(r"<.*?>", "1", path)


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9%FF"])
@pytest.mark.parametrize("on", [False, True])
def test_another_device_is_refused_on_every_route_without_the_token(app, device, phones, on, query):
    if on:
        phones.turn_on()
    statuses = {path: device.open(path + query, method=verb).status_code for verb, path in every_route(app)}
    assert len(statuses) > 20
    assert set(statuses.values()) == {403}


def test_the_link_lets_a_device_watch_and_rule_from_then_on(application, device, phones):
    cookie = device.get(f"/?token={token(phones)}").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert device.get("/live.jpg").mimetype == "image/jpeg"
    device.post("/api/ruling", json=PAUSE)
    assert application.snapshot().game.paused


def test_turning_phones_off_spoils_the_old_link_for_good(device, phones):
    old = token(phones)
    assert device.get(f"/?token={old}").status_code == 200
    phones.turn_off()
    assert token(phones) != old
    assert device.get(f"/?token={old}").status_code == 403


def test_a_device_cannot_do_what_is_the_hosts_to_decide(application, device, phones):
    secret = token(phones)
    assert secret not in device.get(f"/?token={secret}").text
    done = len(application.commands)
    refused = [
        device.get("/phones"),
        device.get("/phones/camera.svg"),
        device.get("/cameras"),
        device.post("/api/phones/off"),
        device.post("/api/command", json={"command": {"type": "delete_pictures"}}),
        device.post("/api/command", json={"command": {"type": "choose_camera", "name": "Document camera"}}),
    ]
    assert {response.status_code for response in refused} == {403}
    assert phones.on and len(application.commands) == done


def test_a_forwarding_header_does_not_make_a_device_the_host(device):
    assert device.get("/", headers={"X-Forwarded-For": "127.0.0.1", "Host": "127.0.0.1"}).status_code == 403


@pytest.mark.parametrize(
    "host", ["localhost:8052", "127.0.0.1", "[::1]:80", "192.168.1.9:8052", socket.gethostname()]
)
def test_the_machines_own_names_are_accepted(app, host):
    assert app.test_client().get("/api/state", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["site.example", "localhost.site.example", "127.0.0.1.example", "a@localhost", ""]
)
def test_any_other_name_is_refused(app, host):
    assert app.test_client().get("/api/state", environ_overrides={"HTTP_HOST": host}).status_code == 400


@pytest.mark.parametrize("origin", ["http://site.example", "null", "http://localhost:9", "https://localhost"])
def test_another_site_cannot_write(app, origin):
    client = app.test_client()
    writes = [path for verb, path in every_route(app) if verb == "POST"]
    assert {client.post(path, json=PAUSE, headers={"Origin": origin}).status_code for path in writes} == {403}
    assert client.post("/api/ruling", json=PAUSE, headers={"Origin": "http://localhost"}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/live.jpg", "/static/style.css", "/nowhere"])
def test_every_answer_carries_the_policy(app, path):
    headers = app.test_client().get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert headers["Cache-Control"] == "no-store"
    assert "Strict-Transport-Security" not in headers  # it would make the certificate warning impassable


def test_bodies_past_the_limits_are_refused(application, client):
    application.do(ChooseCamera("phone"))
    command = client.post("/api/command", json={"command": "x" * limits.COMMAND_BYTES})
    frame = client.post("/api/frame", data=bytes(limits.FRAME_BYTES + 1), content_type="image/jpeg")
    endless = client.post(
        "/api/ruling",
        input_stream=io.BytesIO(b" " * 10 * limits.COMMAND_BYTES),
        content_type="application/json",
        environ_overrides={"CONTENT_LENGTH": "", "wsgi.input_terminated": True},
    )
    assert [response.status_code for response in (command, frame, endless)] == [413, 413, 413]
    assert "4096 kB" in frame.json["error"]


@pytest.mark.parametrize("name", ["game.mp4", "http://127.0.0.1:9/stream", "0"])
def test_the_page_cannot_open_a_file_or_an_address_as_the_camera(application, client, name):
    response = client.post("/api/command", json={"command": {"type": "choose_camera", "name": name}})
    assert (response.status_code, application.commands) == (400, [])
