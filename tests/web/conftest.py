import pytest

from tests.browser import PATIENCE_MS
from tests.browser import browser as browser
from tests.web.fake import FakeApplication
from web.app import create_app
from web.server import Server


@pytest.fixture
def application():
    return FakeApplication()


@pytest.fixture
def client(application):
    return create_app(application).test_client()


@pytest.fixture
def server(application, tmp_path):
    with Server(application, folder=tmp_path, lan_address="127.0.0.1") as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Opens a page as if on a device of its own. A script error or a breach of the policy fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(ignore_https_errors=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
