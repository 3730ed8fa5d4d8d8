"""The entry point: whatever goes wrong with the input ends in one line on stderr and exit status 2."""

import atexit
import gc
import io
import os
import sys
from typing import NoReturn

import click

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may hold an emoji that the console lacks
    # Our matrices are tiny, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or a short command is spent searching the libraries for garbage, as they load and again at the end.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        sys.exit(_run(arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run(arguments: list[str] | None) -> int:
    # Imported here so that Ctrl-C is quiet while OpenCV loads, and in this order because
    # `vision.frames` prepares OpenCV's environment.
    from vision.frames.source import SourceError  # isort: skip
    import cv2

    from pelman.commands.group import pelman
    from pelman.saved.database import StorageError
    from referee.settings import Refused
    from vision.photos.loading import PhotoError

    cv2.setNumThreads(1)  # on pictures this small, more threads only spin
    try:
        # On Windows click would expand `$$` and `*`, in a stream's password too.
        status = pelman.main(arguments, prog_name="pelman", standalone_mode=False, windows_expand_args=False)
        return status or 0
    except click.Abort:
        return INTERRUPTED
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "pelman"
        problem = error.format_message().rstrip(".")
        return refuse(f"{problem}{'' if problem.endswith(('?', '?)')) else '.'} See `{command} --help`.")
    except (click.ClickException, Refused, SourceError, PhotoError, StorageError) as error:
        return refuse(str(error))
    except OSError as error:  # click has already seen to a closed pipe
        return refuse(f"{error}. Check the disk and its free space, then try again.")


def refuse(message: str) -> int:
    click.echo(f"pelman: {' '.join(message.split())}", err=True)
    return BAD_INPUT
