"""`pelman` and its commands."""

from importlib import import_module

import click

OWN_OPTIONS = ("--help", "-h", "--version")
# A command's module is loaded only when it is run, so `watch` and `read` carry no server or simulator.
MODULES = {
    "play": "play",
    "demo": "play",
    "watch": "watch",
    "read": "read",
    "cameras": "lists",
    "games": "lists",
    "export": "lists",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        command: click.Command = getattr(import_module(f"pelman.commands.{MODULES[cmd_name]}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in OWN_OPTIONS):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pelman", prog_name="pelman")
def pelman() -> None:
    """A referee for the card game Memory, played with real cards under a camera.

    With no command, `play` is run.
    """
