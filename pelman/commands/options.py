"""The game options, which `play` and `watch` share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from referee.names import split_names
from referee.settings import Deck, Match, Sanction, Tie


class Word(click.Choice[str]):
    """One of the referee's words, typed in any case and with a hyphen for its underscore."""

    def __init__(self, literal: object) -> None:
        super().__init__([word.replace("_", "-") for word in get_args(literal)], case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(value.strip().replace("_", "-"), param, ctx).replace("-", "_")


class WithPlayers(click.Command):
    """Explains the stray arguments that the shell makes of `--players Ann, Ben`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = " ".join(args)
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            if "extra argument" in error.message and "--players" in typed:
                remedy = 'Put names that have spaces between them in quotes: --players "Ann, Ben".'
                raise click.UsageError(f"{error.message}. {remedy}", ctx) from None
            raise


def folder(typed: str) -> Path:
    """An empty name, as from a shell variable that is not set, would mean the current folder."""
    if not typed.strip():
        raise click.BadParameter("it is empty. Give a folder's name.")
    return Path(typed)


deck_option = click.option("--deck", type=Word(Deck), help="Playing cards, or any picture cards.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

# Each is named for its field of `Settings`, and is None unless it is given.
_GAME_OPTIONS = (
    click.option("--players", type=split_names, metavar="Ann,Ben", help="Names in seat order, clockwise."),
    deck_option,
    click.option("--match", type=Word(Match), help="What makes a pair of playing cards. Default: rank."),
    click.option("--turn-three", is_flag=True, default=None, help="Three cards a turn."),
    click.option("--teams", type=int, metavar="N", help="Seats join the N teams in rotation."),
    click.option("--one-flip", is_flag=True, default=None, help="Each player's first turn is one card."),
    click.option("--one-turn-each", is_flag=True, default=None, help="A match earns no extra turn."),
    click.option("--first", metavar="NAME", help="Who starts. Default: the first named."),
    click.option("--clock", type=float, metavar="SECONDS", help="Speed Memory: the length of a turn."),
    click.option("--study", type=float, metavar="SECONDS", help="Blind Memory: the deal starts face up."),
    click.option("--rounds", type=int, metavar="N", help="A match of N deals, adding up pairs."),
    click.option("--tie", type=Word(Tie), help="How a tie ends. Default: shared."),
    click.option("--sanction", type=Word(Sanction), help="For a deliberate fault. Default: miss-turn."),
    click.option("--touch-rule", is_flag=True, default=None, help="A card counts as chosen once touched."),
    click.option(
        "--shortest-reveal",
        type=float,
        metavar="SECONDS",
        help="Remind players who show cards for less; 0 never does. Default: 1.",
    ),
)


def game_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_GAME_OPTIONS):
        command = option(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
