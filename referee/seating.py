"""Who sits at the table: names given late, and the next game's seats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.game import Game
from referee.rulings import Event
from referee.settings import Refused, Settings


def reseated(game: Game, settings: Settings) -> Game:
    """The same play under other names or rules. A ruling on a name that has gone stays with its seat."""
    seats = zip(game.settings.players, settings.players, strict=False)
    renamed = {old: new for old, new in seats if old not in settings.players}
    again = Game(settings, _renamed(game.log, renamed))
    if len(again.log) < len(game.log):
        raise Refused(
            "A ruling in this game does not fit those players and rules. "
            "To add or remove someone now, choose Players."
        )
    again.advance(game.now)
    return again


def next_settings(game: Game, wanted: Settings | None = None) -> Settings:
    """For the game after this one: the players as they now are, unless others are `wanted`, and the lead
    moved on, unless it is given."""
    view, last = game.view(), game.settings
    if wanted is None:
        teams = last.teams if last.teams and last.teams < len(view.players) else None
        wanted = replace(last, players=view.players, teams=teams, first=None)
    if wanted.first:
        return wanted
    seats = list(view.scores)
    leader = seats.index(view.turns[0].player if view.turns else last.first or last.players[0])
    # Someone who has just sat down beside the last leader is next, like anyone else.
    if seats[leader] in wanted.players:
        seats, leader = list(wanted.players), wanted.players.index(seats[leader])
    leader += bool(view.turns)
    in_turn = (name for name in seats[leader:] + seats[:leader] if name in wanted.players)
    return replace(wanted, first=next(in_turn, None))


def _renamed(log: Sequence[Event], names: dict[str, str]) -> Iterator[Event]:
    for event in log:
        changes = {
            field: names[old] for field in ("player", "after") if (old := vars(event).get(field)) in names
        }
        yield replace(event, **changes)  # type: ignore[arg-type]
