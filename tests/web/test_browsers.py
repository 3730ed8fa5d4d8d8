"""Other browsers' ways, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.gestures import heading, until

SAFARI_WAKE_LOCK = """
Object.assign(window, { locks: [], justTapped: false });
addEventListener("click", () => { justTapped = true; setTimeout(() => (justTapped = false)); }, true);
navigator.wakeLock.request = async () => {
  if (document.hidden || !(justTapped || locks.length)) throw new DOMException("", "NotAllowedError");
  locks.push({ released: false, release() { this.released = true; } });
  return locks.at(-1);
};
"""


def test_safari_keeps_the_screen_on_after_any_earlier_tap_and_again_after_being_hidden(
    application, server, page
):
    def held():
        return page.evaluate("locks.filter((lock) => !lock.released).length") == 1

    page.add_init_script(SAFARI_WAKE_LOCK)
    page.goto(server.url)
    page.locator("#marks svg").wait_for(state="attached")
    heading(page).click()
    with application.start().playing() as table:
        table.miss()
    expect(heading(page)).to_contain_text("Ben")
    until(page, held)
    page.evaluate(
        "locks.forEach((lock) => lock.release()); document.dispatchEvent(new Event('visibilitychange'))"
    )
    until(page, held)


@pytest.mark.parametrize(
    "age",
    ["", "delete window.HTMLDialogElement", "CSS.supports = (...asked) => !/dvh|:has/.test(asked)"],
    ids=["new", "no dialog", "no dvh or has"],
)
def test_a_browser_that_is_too_old_is_told_so(server, page, age):
    page.add_init_script(age)
    page.goto(server.url)
    assert page.get_by_text("This browser is too old").is_visible() == bool(age)
