"""Getting a phone to be the camera, as the computer shows it."""

import socket
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.gestures import until
from web import phones
from web.commands import ChooseCamera
from web.server import Server


@pytest.fixture
def addresses(monkeypatch):
    found = []
    monkeypatch.setattr(phones, "own_addresses", lambda: list(found))
    return found


@pytest.fixture
def inviting(application, addresses, tmp_path):
    application.has_picture = False
    application.do(ChooseCamera("phone"))
    with Server(application, folder=tmp_path) as server:
        server.phones.turn_on()
        yield server


@pytest.mark.skipif(sys.platform == "darwin", reason="needs a second loopback address")
def test_a_code_that_nobody_has_reached_offers_the_other_addresses_and_the_firewall(
    addresses, inviting, page
):
    addresses += ["127.0.0.1", "127.0.0.2"]
    page.goto(inviting.url)
    waiting = page.locator("#waiting")
    expect(waiting.get_by_role("img")).to_have_count(1)
    expect(waiting).not_to_contain_text("firewall")

    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 20_000; }")
    expect(waiting).to_contain_text("The firewall must let Python in")
    waiting.get_by_text("Or try the address 127.0.0.2").click()
    expect(waiting.get_by_role("img")).to_have_count(2)

    camera = urlsplit(inviting.phones.links()[0].camera)
    socket.create_connection((camera.hostname, camera.port)).close()  # as at the certificate warning
    expect(waiting).not_to_contain_text("firewall")


def test_the_code_appears_once_the_laptop_joins_a_network(addresses, inviting, page):
    page.goto(inviting.url)
    expect(page.locator("#waiting")).to_contain_text("not on a home network")
    addresses.append("127.0.0.1")
    code = page.locator("#waiting").get_by_role("img")
    until(page, lambda: code.evaluate("image => image.naturalWidth"))


@pytest.fixture
def device(application, server):
    """A phone that has scanned the code."""
    server.phones.turn_on()
    client = server.phones.app.test_client()
    client.environ_base[phones.THROUGH_PHONE_PORT] = True
    client.get("/?" + urlsplit(server.phones.links()[0].scoreboard).query)
    return client


def test_in_mid_game_a_phone_becomes_the_camera_only_by_saying_that_it_is_sure(application, device):
    with application.start().playing() as table:
        table.miss()
    choose = {"command": {"type": "choose_camera", "name": "phone"}}
    assert device.post("/api/command", json=choose).status_code == 403
    assert device.post("/api/camera/take").json == {"taken": False, "other": "Kitchen webcam"}
    assert application.snapshot().setup.camera == "Kitchen webcam"
    assert device.post("/api/camera/take?sure").json == {"taken": True, "other": "Kitchen webcam"}
    assert application.snapshot().setup.camera == "phone"


def test_a_phone_cannot_switch_on_a_camera_that_the_computer_gave_up(application, device):
    application.do(ChooseCamera("phone"))
    assert device.post("/api/camera/take").json == {"taken": True, "other": None}
    assert device.post("/api/camera/give-back").status_code == 409
    assert application.snapshot().setup.camera == "phone"
