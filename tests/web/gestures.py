"""What a player does on the page, and where they look."""

import time

from tests.browser import PATIENCE_MS


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()


def tap_picture(page, share):
    picture = page.locator("#picture")
    box = picture.bounding_box()
    picture.click(position={"x": share[0] * box["width"], "y": share[1] * box["height"]})


def heading(page):
    return page.get_by_role("heading", level=1)


def turn_of(player):
    return f"{player}\N{RIGHT SINGLE QUOTATION MARK}s turn"


def score(page, player):
    return card_of(page, player).locator(".score")


def card_of(page, player):
    return page.locator(f'[data-player="{player}"]')


def pile(page, player):
    return card_of(page, player).locator(".pair")


def until(page, condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        page.wait_for_timeout(50)
