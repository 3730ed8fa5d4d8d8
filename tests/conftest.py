import pytest


@pytest.fixture(autouse=True)
def pelman_home(tmp_path_factory, monkeypatch):
    """No test may touch the games of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PELMAN_HOME", str(home))
    return home
