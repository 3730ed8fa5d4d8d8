"""Every screen is accessible, fits its device, and comes wholly from Pelman."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

import web
from tests.web.scenes import LAPTOP_SIZE, PHONE_SIZE, tour

# Sifted in the page: handing over the whole report takes longer than making it.
SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((violation) => ["serious", "critical"].includes(violation.impact))
  .flatMap((violation) => violation.nodes.map((node) => `${violation.id}: ${node.html}`))"""


@pytest.mark.parametrize(
    ("size", "scheme"), [(LAPTOP_SIZE, "light"), (PHONE_SIZE, "dark")], ids=["laptop", "phone"]
)
def test_every_screen(application, server, new_page, size, scheme):
    page = new_page(viewport=size, color_scheme=scheme)
    fetched, faults, axe = [], [], Axe()
    page.on("request", lambda request: fetched.append(request.url.removeprefix("blob:")))
    for screen in tour(application, page, server.url):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.axe_script)
        faults += [(screen, fault) for fault in page.evaluate(SERIOUS_VIOLATIONS)]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            faults.append((screen, "wider than the screen"))
    assert faults == []
    assert [url for url in fetched if not url.startswith(server.url)] == []


def test_the_page_stays_small():
    static = Path(web.__file__).parent / "static"
    assert sum(file.stat().st_size for file in static.iterdir()) < 64_000
