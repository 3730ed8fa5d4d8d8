#!/usr/bin/env python3
"""Runs Pelman from a checkout, first installing what it needs into .venv.

python3 run.py demo                       or any other pelman command
python3 run.py test [pytest arguments]    on up to four cores; -n 0 keeps to one
"""

# This file keeps to syntax that Python 3.6 can parse, so that an old Python gets a message.
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import IO

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
# Left behind only by an install that was cut short, after which nothing in .venv can be trusted.
UNFINISHED = VENV / "unfinished"
BROWSER_DOWNLOAD_LIMIT_S = 600
# By file, since a file's tests share their browser and their films. Each process may run a Chromium.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


class SetupError(Exception):
    pass


def main(arguments: "list[str]") -> int:
    testing = arguments[:1] == ["test"]
    check_python()
    with open(ROOT / ".venv.lock", "w") as lock:
        wait_for(lock)
        install("dev" if testing else None)
        if testing:
            find_browser()
    os.environ["PATH"] = str(SCRIPTS) + os.pathsep + os.environ.get("PATH", "")
    # iCloud marks the editable install's .pth file hidden, and Python then skips it.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if testing:
        os.chdir(ROOT)
        return become([str(PYTHON), "-m", "pytest", *IN_PARALLEL, *arguments[1:]])
    # -P, or a folder called `web` or `vision` where the user stands could be taken for Pelman's.
    return become([str(PYTHON), "-P", "-m", "pelman", *arguments])


def check_python() -> None:
    if sys.version_info[:2] >= OLDEST_PYTHON:
        return
    newer = [name for name in (f"python3.{minor}" for minor in range(11, 20)) if shutil.which(name)]
    remedy = "Install a newer one from python.org" + (f", or try `{newer[0]} run.py`." if newer else ".")
    raise SetupError(f"Pelman needs Python 3.11 or newer, and this is {sys.version.split()[0]}. {remedy}")


def wait_for(lock: IO[str]) -> None:
    """Two terminals may start at once, and only one should install."""
    if sys.platform == "win32":
        import msvcrt

        while True:
            try:
                msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
                return
            except OSError:
                say("Waiting for another run.py to finish installing.")
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX)


def install(extra: "str | None") -> None:
    # An editable install points at this folder, so moving the checkout calls for a new one.
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    receipts = [VENV / "installed", *([VENV / f"installed-{extra}"] if extra else [])]
    if PYTHON.exists() and all(path.exists() and path.read_text() == wanted for path in receipts):
        return
    say(f"Installing {'the test tools' if extra else 'Pelman'} into {VENV}. This happens only once.")
    if UNFINISHED.exists() or not has_pip():
        make_venv()
    UNFINISHED.touch()
    target = f".[{extra}]" if extra else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    # To stderr, since stdout may be bound for a program that expects JSON.
    status = subprocess.call([*pip, "--editable", target], cwd=ROOT, stdout=sys.stderr)
    if status >= 0:  # pip was not killed, so it has tidied up after itself
        UNFINISHED.unlink()
    if status != 0:
        raise SetupError("The install failed, as pip says above. Check your connection and run this again.")
    for path in receipts:
        path.write_text(wanted)


def has_pip() -> bool:
    command = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def make_venv() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        raise SetupError(
            "This Python lacks its venv module. On Debian or Ubuntu, run `sudo apt install python3-venv`, "
            "then run this again."
        )
    import venv

    builder = venv.EnvBuilder(with_pip=True, symlinks=os.name != "nt")
    if VENV.exists():
        shutil.rmtree(VENV)
    VENV.mkdir()
    UNFINISHED.touch()
    try:
        builder.create(VENV)
    except subprocess.CalledProcessError:
        raise SetupError("Python's venv module could not set up pip. Install Python again.") from None


def find_browser() -> None:
    tried = VENV / "browser-download-tried"
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))) or tried.exists():
        return
    say("There is no chromium on PATH, so Playwright will download its own for the browser tests.")
    command = [str(PYTHON), "-m", "playwright", "install", "chromium"]
    try:
        subprocess.run(command, stdout=sys.stderr, timeout=BROWSER_DOWNLOAD_LIMIT_S, check=True)
    except subprocess.SubprocessError:
        say(f"That failed, so the browser tests will be skipped. To try again: {' '.join(command)}")
    tried.touch()


def become(command: "list[str]") -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec. Ctrl-C reaches the child too, which must be left to finish saving.
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        say(str(error))
        sys.exit(2)
    except OSError as error:
        say(f"Pelman could not be set up: {error}. Check that {ROOT} is writable and the disk has room.")
        sys.exit(2)
    except KeyboardInterrupt:
        say("Stopped. Run this again to finish setting up.")
        sys.exit(130)
