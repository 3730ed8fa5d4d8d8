"""Who sits at the table: names as people type them, names given late, and the next game's seats."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.game import Game
from referee.rulings import Event
from referee.settings import MOST_PLAYERS_IN_TEAMS, Refused, Settings

STAND_INS = tuple(f"Player {seat}" for seat in range(1, MOST_PLAYERS_IN_TEAMS + 1))
# The escapes are the commas, semicolon and ampersand of East Asian and Arabic keyboards.
_BETWEEN_NAMES = re.compile(r"[,;&\uff0c\u3001\uff1b\u060c\uff06]|\s(?:and|\+)\s", re.IGNORECASE)


def split_names(typed: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in _BETWEEN_NAMES.split(typed) if name.strip())


def may_be_several(players: Sequence[str]) -> bool:
    """As "Ann Ben" may be, when it is the only name."""
    return len(players) == 1 and " " in players[0]


def stand_ins(teams: int | None = None) -> tuple[str, ...]:
    """The fewest seats that will do until somebody is named."""
    return STAND_INS[: max(2, (teams or 0) + 1)]


def are_stand_ins(players: Sequence[str]) -> bool:
    return set(players) <= set(STAND_INS)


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
