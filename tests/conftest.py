import pytest


@pytest.fixture(autouse=True)
def pelman_home(tmp_path_factory, monkeypatch):
    """No test may touch the games of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PELMAN_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def laptop_left_alone(monkeypatch):
    """Nor may one touch their computer's sleep."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
