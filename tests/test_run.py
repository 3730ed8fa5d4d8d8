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

# Makes a wheel whose `pelman` and `pytest` print their arguments, and counts its builds.
BACKEND = """
import os, zipfile

def build_editable(folder, *_):
    if os.path.exists("offline"):
        raise SystemExit("no network")
    with open("builds", "a") as builds:
        builds.write("x")
    name, info = "pelman-1-py3-none-any.whl", "pelman-1.dist-info/"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("echo.py", "import sys\\ndef main():\\n    print(sys.argv[1:])\\n    return 3")
        wheel.writestr("pytest.py", "import sys\\nprint('pytest', sys.argv[1:])")
        wheel.writestr(info + "entry_points.txt", "[console_scripts]\\npelman = echo:main")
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
    return folder


def run(project, *arguments, before=""):
    start = f"import runpy, sys\n{before}\nsys.argv.pop(0)\nrunpy.run_path(sys.argv[0], run_name='__main__')"
    command = [sys.executable, "-c", start, str(project / "run.py"), *arguments]
    environment = os.environ | {"PIP_NO_INDEX": "1", "PATH": str(project)}
    return subprocess.run(command, cwd=project.parent, env=environment, capture_output=True, text=True)


def test_it_installs_once_whatever_went_wrong_before(project):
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
    assert tests.stdout == "pytest ['-k', 'rules']\n"
    assert "browser tests will be skipped" in tests.stderr

    builds = (project / "builds").read_text()
    assert [run(project, command).stderr for command in ("demo", "test")] == ["", ""]
    assert (project / "builds").read_text() == builds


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
