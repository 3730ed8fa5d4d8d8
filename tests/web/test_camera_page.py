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
navigator.mediaDevices.getUserMedia = ({ video }) => open({ video: { ...video, width: 320, height: 180 } });
"""


@pytest.fixture(scope="module")
def browser():
    with chromium(
        "--use-fake-device-for-media-stream=device-count=2", "--use-fake-ui-for-media-stream"
    ) as it:
        yield it


@pytest.fixture
def phone(server, page):
    server.phones.turn_on()
    page.add_init_script(PHONE)
    page.goto(server.phones.links()[0].camera)
    return page


def locks_held(phone):
    return phone.evaluate("phone.locks.filter((lock) => !lock.released).length")


def sending(phone):
    expect(phone.get_by_role("status")).to_contain_text("Sending pictures")


def test_the_phone_keeps_sending_whatever_befalls_it(application, phone):
    def sends(shape):
        application.frames.clear()
        until(phone, lambda: application.frames.count(shape) >= 3)

    press(phone, "Start the camera")
    sends((180, 320, 3))
    assert application.snapshot().setup.camera == "phone"
    assert locks_held(phone) == 1

    phone.evaluate(
        "() => { phone.locked = true; phone.locks.forEach((lock) => lock.release()); phone.track().stop(); }"
    )
    phone.wait_for_timeout(300)
    phone.evaluate("phone.locked = false")
    sends((180, 320, 3))
    assert locks_held(phone) == 1

    phone.evaluate("phone.track().applyConstraints({ width: 180, height: 320 })")
    sends((320, 180, 3))

    phone.context.set_offline(True)
    expect(phone.get_by_role("status")).to_contain_text("Check the Wi-Fi")
    phone.context.set_offline(False)
    expect(phone.get_by_role("status")).to_contain_text("Sending pictures")

    phone.reload()
    sends((180, 320, 3))

    press(phone, "Stop the camera")
    assert (phone.evaluate("document.querySelector('video').srcObject"), locks_held(phone)) == (None, 0)


def test_a_blocked_camera_is_explained(phone):
    refusal = "async () => { throw new DOMException('', 'NotAllowedError') }"
    phone.evaluate(f"() => {{ navigator.mediaDevices.getUserMedia = {refusal} }}")
    press(phone, "Start the camera")
    expect(phone.get_by_role("status")).to_contain_text("Allow it for this page")
    expect(phone.get_by_role("button", name="Start the camera")).to_be_visible()


def test_frames_do_not_wait_for_a_busy_page_to_be_idle(phone):
    phone.evaluate(
        """() => {
          const toBlob = HTMLCanvasElement.prototype.toBlob;
          phone.waited = 0;
          HTMLCanvasElement.prototype.toBlob = function (...wish) {
            phone.waited += 1;
            setTimeout(() => toBlob.apply(this, wish), 4000);
          };
        }"""
    )
    press(phone, "Start the camera")
    sending(phone)
    assert phone.evaluate("phone.waited") == 0


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.OffscreenCanvas",
        "window.Worker = class extends Worker { constructor() { super('/gone.js') } }",
    ],
    ids=["old Safari", "the worker does not load"],
)
def test_a_phone_that_cannot_encode_in_a_worker_still_sends(phone, lack):
    phone.evaluate(f"() => {{ {lack} }}")
    press(phone, "Start the camera")
    sending(phone)


def test_the_lens_can_be_switched_and_is_remembered_while_it_exists(phone):
    def lens():
        phone.wait_for_function("() => document.querySelector('video').srcObject")
        return phone.evaluate("phone.track().label")

    phone.context.grant_permissions(["camera"])  # or each visit gets new ids for the lenses
    press(phone, "Start the camera")
    first = lens()
    press(phone, "Switch lens")
    until(
        phone,
        lambda: (
            phone.evaluate("document.querySelector('video').srcObject?.getTracks()[0].label")
            not in (None, first)
        ),
    )
    phone.reload()
    assert lens() != first
    phone.evaluate("localStorage.setItem('lens', 'gone')")
    phone.reload()
    assert lens() == first


def test_in_mid_game_the_phone_asks_before_it_takes_over_and_can_give_the_table_back(application, phone):
    with application.start().playing() as table:
        table.miss()
    press(phone, "Start the camera")
    expect(phone.get_by_role("status")).to_contain_text("watching it through Kitchen webcam")
    assert (application.snapshot().setup.camera, application.frames) == ("Kitchen webcam", [])

    press(phone, "Use this phone instead")
    sending(phone)
    assert application.snapshot().setup.camera == "phone"
    expect(phone.get_by_role("link")).to_have_count(0)  # any would stop the camera

    press(phone, "go back to Kitchen webcam")
    expect(phone.get_by_role("status")).to_contain_text("using Kitchen webcam again")
    assert application.snapshot().setup.camera == "Kitchen webcam"
    expect(phone.get_by_role("link", name="Scoreboard")).to_be_visible()
