"""`pelman` and its commands. Each loads its heavy parts only when it is run."""

import click

from pelman.commands.read import read
from pelman.commands.watch import watch

OWN_OPTIONS = ("--help", "-h", "--version")


class PlayByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in OWN_OPTIONS):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=PlayByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pelman", prog_name="pelman")
def pelman() -> None:
    """A referee for the card game Memory, played with real cards under a camera.

    With no command, `play` is run.
    """


for command in (watch, read):
    pelman.add_command(command)
