"""The phone's page over HTTPS, with Chromium's test pattern for a camera."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.web.gestures import press, until

PHONE = """
window.phone = { locks: [], locked: false };
navigator.wakeLock.request = async () => {
  phone.locks.push({ released: false, release() { this.released = true; } });
  return phone.locks.at(-1);
};
Object.defineProperty(document, "hidden", { get: () => phone.locked });
phone.track = () => document.querySelector("video").srcObject.getVideoTracks()[0];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = () => open({ video: { width: 320, height: 180 } });
"""


@pytest.fixture(scope="module")
def browser():
    with chromium("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream") as launched:
        yield launched


@pytest.fixture
def phone(server, page):
    server.phones.turn_on()
    page.add_init_script(PHONE)
    page.goto(server.phones.links()[0].camera)
    return page


def test_the_phone_keeps_sending_whatever_befalls_it(application, phone):
    def sends(shape):
        application.frames.clear()
        until(phone, lambda: application.frames.count(shape) >= 3)

    press(phone, "Start the camera")
    sends((180, 320, 3))
    assert application.snapshot().setup.camera == "phone"
    assert phone.evaluate("phone.locks.length") == 1

    phone.evaluate("() => { phone.locked = true; phone.locks[0].release(); phone.track().stop(); }")
    phone.wait_for_timeout(300)
    phone.evaluate("phone.locked = false")
    sends((180, 320, 3))
    assert phone.evaluate("phone.locks.length") == 2

    phone.evaluate("phone.track().applyConstraints({ width: 180, height: 320 })")
    sends((320, 180, 3))

    phone.context.set_offline(True)
    expect(phone.get_by_role("status")).to_contain_text("Check the Wi-Fi")
    phone.context.set_offline(False)
    expect(phone.get_by_role("status")).to_contain_text("Sending pictures")

    phone.reload()
    sends((180, 320, 3))

    press(phone, "Stop the camera")
    assert phone.evaluate("[document.querySelector('video').srcObject, phone.locks[0].released]") == [
        None,
        True,
    ]


def test_a_blocked_camera_is_explained(phone):
    refusal = "async () => { throw new DOMException('', 'NotAllowedError') }"
    phone.evaluate(f"() => {{ navigator.mediaDevices.getUserMedia = {refusal} }}")
    press(phone, "Start the camera")
    expect(phone.get_by_role("status")).to_contain_text("Allow it for this page")
    expect(phone.get_by_role("button", name="Start the camera")).to_be_visible()
