"""run.py, with real venv and pip, on a stand-in project that needs nothing from the network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""

# Makes an editable wheel, with a `pytest` that prints its last arguments, and counts its builds.
BACKEND = """
import os, zipfile

def build_editable(folder, *_):
    if os.path.exists("offline"):
        raise SystemExit("no network")
    with open("builds", "a") as builds:
        builds.write("x")
    name, info = "pelman-1-py3-none-any.whl", "pelman-1.dist-info/"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("pelman.pth", os.getcwd())
        wheel.writestr("pytest.py", "import sys\\nprint('pytest', sys.argv[-3:])")
        wheel.writestr(info + "entry_points.txt", "[console_scripts]\\npelman = pelman.__main__:main")
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: pelman\\nVersion: 1")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any")
        wheel.writestr(info + "RECORD", "")
    return name

build_wheel = build_editable
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Zoë's games"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "run.py", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "pelman").mkdir()
    (folder / "pelman" / "__init__.py").touch()
    (folder / "pelman" / "__main__.py").write_text("import sys\nprint(sys.argv[1:])\nsys.exit(3)")
    return folder


def run(project, *arguments, before=""):
    start = f"import runpy, sys\n{before}\nsys.argv.pop(0)\nrunpy.run_path(sys.argv[0], run_name='__main__')"
    command = [sys.executable, "-c", start, str(project / "run.py"), *arguments]
    environment = os.environ | {"PIP_NO_INDEX": "1", "PATH": str(project), "PYTHONPATH": ""}
    return subprocess.run(command, cwd=project.parent, env=environment, capture_output=True, text=True)


def test_it_installs_once_whatever_went_wrong_before_and_runs_from_icloud(project):
    wreck = project / ".venv" / "half-written"
    wreck.parent.mkdir()
    wreck.touch()
    (project / ".venv" / "unfinished").touch()
    (project / "offline").touch()
    failed = run(project, "demo")
    assert (failed.returncode, wreck.exists()) == (2, False)
    assert failed.stderr.endswith("Check your connection and run this again.\n")

    (project / "offline").unlink()
    first = run(project, "watch", "a b.mp4", "--json")
    assert (first.returncode, first.stdout) == (3, "['watch', 'a b.mp4', '--json']\n")

    tests = run(project, "test", "-k", "rules")
    assert tests.stdout == "pytest ['--dist=loadfile', '-k', 'rules']\n"
    assert "browser tests will be skipped" in tests.stderr

    builds = (project / "builds").read_text()
    assert [run(project, command).stderr for command in ("demo", "test")] == ["", ""]
    assert (project / "builds").read_text() == builds

    (skipped_when_hidden,) = (project / ".venv").rglob("pelman.pth")
    skipped_when_hidden.unlink()
    (project.parent / "pelman.py").write_text("raise SystemExit('a file of the user')")
    assert run(project, "demo").stdout == "['demo']\n"


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ("sys.version_info = (3, 9, 6)", "needs Python 3.11 or newer"),
        ("sys.modules['ensurepip'] = None", "apt install python3-venv"),
    ],
)
def test_a_python_that_will_not_do_is_told_so_plainly(project, before, message):
    refused = run(project, "demo", before=before)
    assert (refused.returncode, (project / ".venv").exists()) == (2, False)
    assert message in refused.stderr.splitlines()[-1]
