"""Every screen is accessible, fits its device, and comes wholly from Pelman."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

import web
from tests.pelman.shelf import host_of, in_doubt, shelve
from tests.referee.table import deal
from tests.web.scenes import LAPTOP_SIZE, PHONE_SIZE, saved_games, tour
from web.server import Server

# Sifted in the page: handing over the whole report takes longer than making it.
SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((violation) => ["serious", "critical"].includes(violation.impact))
  .flatMap((violation) => violation.nodes.map((node) => `${violation.id}: ${node.html}`))"""


on_each_device = pytest.mark.parametrize(
    ("size", "scheme"), [(LAPTOP_SIZE, "light"), (PHONE_SIZE, "dark")], ids=["laptop", "phone"]
)


def faults_of(screens, page):
    faults, axe = [], Axe()
    for screen in screens:
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.axe_script)
        faults += [(screen, fault) for fault in page.evaluate(SERIOUS_VIOLATIONS)]
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            faults.append((screen, "wider than the screen"))
    return faults


@on_each_device
def test_every_screen(application, server, new_page, size, scheme):
    page = new_page(viewport=size, color_scheme=scheme)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.removeprefix("blob:")))
    assert faults_of(tour(application, page, server.url), page) == []
    assert [url for url in fetched if not url.startswith(server.url)] == []


@on_each_device
def test_the_screens_that_mend_saved_games(tmp_path, new_page, size, scheme):
    page = new_page(viewport=size, color_scheme=scheme)
    shelve(tmp_path, deal().pair(1), in_doubt())
    with host_of(tmp_path) as host, Server(host) as server:
        assert faults_of(saved_games(page, server.url), page) == []


def test_the_page_stays_small():
    static = Path(web.__file__).parent / "static"
    assert sum(file.stat().st_size for file in static.iterdir()) < 64_000
