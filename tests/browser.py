"""A real Chromium for tests: the system's, or else Playwright's own."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

PATIENCE_MS = 60_000


@contextmanager
def chromium(*flags):
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    api.expect.set_options(timeout=PATIENCE_MS)
    with api.sync_playwright() as playwright:
        on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
        path = next(on_path, playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("No Chromium: install it, or run `playwright install chromium`")
        launched = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server", *flags])
        try:
            yield launched
        finally:
            launched.close()


# One a module: Playwright cannot be started twice at once, and some modules need flags of their own.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
