"""Names as people type them, and those that stand in until they do."""

import re
from collections.abc import Sequence

from referee.settings import MOST_PLAYERS_IN_TEAMS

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
