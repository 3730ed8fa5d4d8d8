"""What the commands print."""

import json
import sys
from collections.abc import Mapping
from typing import Any

import click


def say(text: str) -> None:
    """Flushed at once, so that a script reading the pipe keeps up."""
    print(text, flush=True)


def say_json(line: Mapping[str, Any]) -> None:
    say(json.dumps(line))


def warn(text: str) -> None:
    click.echo(f"pelman: warning: {text}", err=True)


class Progress:
    """A bar on the terminal's last line, which steps aside for whatever else is printed."""

    def __init__(self, label: str, seconds: float | None) -> None:
        self._bar = click.progressbar(
            length=max(1, round(seconds or 0)), label=label[:30], file=sys.stderr, width=24
        )
        self._wanted = seconds is not None and sys.stderr.isatty()
        self._second = -1
        self._width = 0

    def reach(self, t: float) -> None:
        if self._wanted and (int(t) > self._second or not self._width):
            self._bar.make_step(int(t) - max(0, self._second))
            self._second = int(t)
            line = self._bar.format_progress_line()
            click.echo(f"\r{line:{self._width}}", err=True, nl=False)
            self._width = len(line)

    def clear(self) -> None:
        if self._width:
            click.echo(f"\r{'':{self._width}}\r", err=True, nl=False)
            self._width = 0
