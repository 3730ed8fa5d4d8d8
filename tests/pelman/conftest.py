from dataclasses import dataclass

import pytest

pytest.register_assert_rewrite("tests.pelman.evening")

from pelman.cli import main  # noqa: E402


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    def refusal(self):
        """The one line that explains exit status 2."""
        assert (self.status, self.out) == (2, "")
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def pelman(capfd):
    """Runs the command in this process, which saves loading OpenCV each time."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capfd.readouterr())

    return run


@pytest.fixture(autouse=True)
def no_cameras(monkeypatch):
    """Whoever runs the tests may have a webcam, and it must stay off."""
    monkeypatch.setattr("vision.frames.cameras.enumerate_cameras", lambda backend: [])
    monkeypatch.setattr("pelman.commands.play.ask_permission", lambda: None)
