"""History in a real browser, over real saved games."""

from playwright.sync_api import expect

from tests.browser import PATIENCE_MS
from tests.browser import browser as browser
from tests.pelman.shelf import host_of, in_doubt, shelve
from tests.referee.table import deal
from tests.web.gestures import heading, press
from web.server import Server


def test_a_family_corrects_confirms_ends_deletes_and_resumes_on_a_phone_sized_page(browser, tmp_path):
    shelve(tmp_path, deal().pair(1, 2, 3), deal().miss().pair(1), in_doubt())
    with host_of(tmp_path) as host, Server(host) as server, browser.new_context() as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.set_viewport_size({"width": 360, "height": 740})
        page.on("pageerror", errors.append)

        page.goto(server.url + "games")
        assert page.evaluate("document.querySelector('table').getBoundingClientRect().right") < 350
        page.get_by_role("link", name="Open game 3").click()
        page.locator(".won summary").first.click()
        press(page, "Give to Ben")
        expect(heading(page)).to_have_text("Ben wins")
        press(page, "The piles agree")
        expect(page.get_by_text("Unconfirmed")).to_have_count(0)

        page.get_by_label("Turn", exact=True).first.select_option(label="Turn 3: Ben, a match")
        page.get_by_label("What really happened").select_option(
            label="was Ann\N{RIGHT SINGLE QUOTATION MARK}s"
        )
        press(page, "Correct it")
        expect(heading(page)).to_have_text("A tie")
        page.get_by_text("Delete", exact=True).click()
        press(page, "Delete it for good")

        page.locator("#game-2").get_by_role("button", name="End it").click()
        expect(page.locator(".games li")).to_contain_text(["Ben wins", "Not finished"])
        press(page, "Resume")
        page.wait_for_url(server.url)
        assert (host.snapshot().game.scores, errors) == ({"Ann": 3, "Ben": 0}, [])
