"""The real server, on loopback."""

import http.client
import socket
import ssl
import sys
from contextlib import ExitStack, closing
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from web import certificate, limits, phones
from web.certificate import FILE_NAME, certificate_for
from web.listener import Allowance
from web.server import Server, ServerError


def fetch(url, trusting=None, headers=None):
    parts = urlsplit(url)
    if parts.scheme == "https":
        context = ssl.create_default_context(cafile=trusting)
        connection = http.client.HTTPSConnection(parts.netloc, timeout=60, context=context)
    else:
        connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    with closing(connection):
        connection.request("GET", f"{parts.path}?{parts.query}", headers=headers or {})
        return connection.getresponse().status


def connect(url):
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60)


def test_only_loopback_is_served_until_phones_are_turned_on(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert fetch(server.url) == 200
    assert (server.phones.on, server.phones.links()) == (False, [])


def test_a_busy_port_gives_way_to_a_free_one(application, server):
    with Server(application, port=urlsplit(server.url).port) as second:
        assert second.url != server.url
        assert fetch(second.url) == 200


def test_the_phone_ports_need_the_token_even_from_this_machine(server, tmp_path):
    server.phones.turn_on()
    (links,) = server.phones.links()
    for url in (links.scoreboard, links.camera):
        assert fetch(url, trusting=tmp_path / FILE_NAME) == 200
        assert fetch(url.partition("?")[0], trusting=tmp_path / FILE_NAME) == 403


def test_turning_phones_off_hangs_up_on_them(server):
    server.phones.turn_on()
    with connect(server.phones.links()[0].scoreboard) as phone:
        phone.sendall(b"HEAD / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert phone.recv(4096).startswith(b"HTTP/1.1 403")
        server.phones.turn_off()
        assert phone.recv(4096) == b""
    assert fetch(server.url) == 200


def test_silent_and_slow_clients_hold_up_nobody(application, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_S", 3600)  # so that waiting them out cannot pass the test
    with Server(application, folder=tmp_path, lan_address="127.0.0.1") as server, ExitStack() as idlers:
        server.phones.turn_on()
        (links,) = server.phones.links()
        for _ in range(15):
            idlers.enter_context(connect(links.camera))
            idlers.enter_context(connect(links.camera)).sendall(b"\x16\x03\x01")
            idlers.enter_context(connect(server.url)).sendall(b"GET / HTT")
            idlers.enter_context(connect(server.url)).sendall(
                b"POST /api/ruling HTTP/1.1\r\nHost: localhost\r\n"
                b"Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{"
            )
        assert fetch(links.camera, trusting=tmp_path / FILE_NAME) == 200
        assert fetch(server.url) == 200


def test_a_silent_client_is_dropped_in_the_end(application, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_S", 0.2)
    with Server(application, lan_address="127.0.0.1") as server:
        server.phones.turn_on()
        with connect(server.phones.links()[0].camera) as silent:
            assert silent.recv(1) == b""


def test_a_connection_past_the_limit_is_closed_at_once(server, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_FOR_THIS_MACHINE", 2)
    with connect(server.url), connect(server.url), connect(server.url) as third:
        assert third.recv(1) == b""


def test_devices_cannot_use_up_the_connections_of_others():
    allowance = Allowance()
    assert sum(allowance.take("192.168.1.2") for _ in range(99)) == limits.CONNECTIONS_FOR_A_DEVICE
    assert allowance.take("192.168.1.3")
    crowd = sum(allowance.take(f"10.0.0.{device}") for device in range(250))
    assert crowd + limits.CONNECTIONS_FOR_A_DEVICE + 1 == limits.CONNECTIONS_FOR_ALL_DEVICES
    assert allowance.take("127.0.0.1")
    allowance.give_back("192.168.1.2")
    assert allowance.take("192.168.1.2")


def test_vast_headers_are_refused(server):
    assert fetch(server.url, headers={"X-Filler": "x" * limits.HEADER_BYTES}) == 413


@pytest.mark.parametrize("address", ["0.0.0.0", "kitchen"])
def test_an_address_that_no_phone_could_use_is_named(application, address):
    with Server(application, lan_address=address) as server:
        with pytest.raises(ServerError, match=address):
            server.phones.turn_on()
        assert not server.phones.on


def addresses_among(monkeypatch, adapters):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters]
    monkeypatch.setattr(phones.ifaddr, "get_adapters", lambda: found)
    return phones.own_addresses()


def test_phones_are_heard_on_private_networks_only_and_home_wifi_comes_first(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "93.184.215.14", "192.168.1.9"]
    assert addresses_among(monkeypatch, [("eth", ip) for ip in found]) == ["192.168.1.9", "172.17.0.1"]


@pytest.mark.parametrize(
    "other",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.99.1"),
        ("Ethernet 2", "192.168.56.1"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("bridge100", "192.168.2.1"),
        ("utun3", "10.8.0.2"),
        ("tailscale0", "100.101.102.103"),
        ("virbr0", "192.168.122.1"),
    ],
)
def test_virtual_machines_hotspots_and_vpns_come_after_the_wifi(monkeypatch, other):
    assert addresses_among(monkeypatch, [other, ("en0", "172.20.0.9")]) == ["172.20.0.9", other[1]]


def test_links_appear_once_the_laptop_joins_a_network(application, monkeypatch):
    addresses = []
    monkeypatch.setattr(phones, "own_addresses", lambda: addresses)
    with Server(application) as server:
        server.phones.turn_on()
        assert "not on a home network" in server.phones.app.test_client().get("/phones").text
        addresses.append("127.0.0.1")
        assert fetch(server.phones.links()[0].scoreboard) == 200


def test_the_qr_code_holds_the_link(server, page):
    page.goto(server.url)
    page.get_by_role("button", name="Phones").click()
    page.get_by_role("button", name="Turn phones on").click()
    code = page.get_by_alt_text("QR code for the camera")
    code.evaluate("image => image.decode()")
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    text = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(picture, None, fx=3, fy=3))[0]
    assert text == server.phones.links()[0].camera


def test_the_certificate_is_one_that_phones_accept(tmp_path):
    path = certificate_for(["192.168.1.9"], tmp_path)
    made = x509.load_pem_x509_certificate(path.read_bytes())
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    uses = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(map(str, names.get_values_for_type(x509.IPAddress))) == ["192.168.1.9"]
    assert list(uses) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def test_the_certificate_is_kept_between_runs_and_between_known_networks(tmp_path):
    home = certificate_for(["192.168.1.9"], tmp_path).read_bytes()
    assert certificate_for(["192.168.1.9"], tmp_path).read_bytes() == home
    away = certificate_for(["10.0.0.4"], tmp_path).read_bytes()
    assert away != home
    assert certificate_for(["192.168.1.9"], tmp_path).read_bytes() == away


def test_a_damaged_or_expiring_certificate_is_replaced(tmp_path, monkeypatch):
    path = certificate_for(["192.168.1.9"], tmp_path)
    path.write_bytes(path.read_bytes()[:-100])
    monkeypatch.setattr(certificate, "LIFETIME", timedelta(days=2))
    expiring = certificate_for(["192.168.1.9"], tmp_path).read_bytes()
    assert expiring.endswith(b"END PRIVATE KEY-----\n")
    assert certificate_for(["192.168.1.9"], tmp_path).read_bytes() != expiring


def test_phones_work_when_the_data_folder_cannot_be_written(application, tmp_path):
    (tmp_path / "file").touch()
    with Server(application, folder=tmp_path / "file" / "home", lan_address="127.0.0.1") as server:
        server.phones.turn_on()
        assert fetch(server.phones.links()[0].scoreboard) == 200
