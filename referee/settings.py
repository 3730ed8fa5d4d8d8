"""The house rules, agreed before a game and fixed for its length."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

Deck = Literal["standard", "pictures", "any"]  # "any" is told from the first face
Match = Literal["rank", "identical"]
Tie = Literal["shared", "sudden_death"]
Sanction = Literal["miss_turn", "lose_pair", "warning"]

MOST_PLAYERS = 6
MOST_PLAYERS_IN_TEAMS = 8
LONGEST_NAME = 30
MOST_ROUNDS = 20
LONGEST_CLOCK_S = 3600


class Refused(ValueError):
    """Settings, a ruling or stored data cannot be used. The message is fit to show to the players."""


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]  # in seat order
    deck: Deck = "standard"
    match: Match = "rank"
    turn_three: bool = False
    teams: int | None = None
    one_flip: bool = False
    clock: float | None = None  # seconds a turn, in Speed
    study: float | None = None  # seconds face up, in Blind
    rounds: int = 1
    tie: Tie = "shared"
    sanction: Sanction = "miss_turn"
    touch_rule: bool = False
    shortest_reveal: float = 1.0  # seconds; 0 turns the reminder off
    one_turn_each: bool = False  # a match earns no extra turn
    first: str | None = None  # who starts; by default the first seat

    def __post_init__(self) -> None:
        self.check_seats(self.players)
        object.__setattr__(self, "players", tuple(map(tidy_name, self.players)))
        if self.first is not None:
            object.__setattr__(self, "first", self._seated(self.first))
        self._check_values()
        self._check_combination()

    @property
    def cards_a_turn(self) -> int:
        return 3 if self.turn_three else 2

    def check_seats(self, names: Sequence[str]) -> None:
        if not names:
            raise Refused("Name at least one player.")
        if len(names) > (MOST_PLAYERS_IN_TEAMS if self.teams else MOST_PLAYERS):
            raise Refused(
                f"{len(names)} players are too many: a game seats {MOST_PLAYERS}, "
                f"or {MOST_PLAYERS_IN_TEAMS} in teams."
            )
        seen = set()
        for name in map(tidy_name, names):
            if name.casefold() in seen:
                raise Refused(f"Two players are called {name}. Give each a different name.")
            seen.add(name.casefold())

    def _seated(self, typed: str) -> str:
        for name in self.players:
            if name.casefold() == tidy_name(typed).casefold():
                return name
        raise Refused(f"{typed} cannot start: the players are {', '.join(self.players)}.")

    def _check_values(self) -> None:
        for name, choices in (("deck", Deck), ("match", Match), ("tie", Tie), ("sanction", Sanction)):
            if getattr(self, name) not in get_args(choices):
                raise Refused(f"The {name} must be one of: {', '.join(get_args(choices))}.")
        for name, seconds in (("clock", self.clock), ("study time", self.study)):
            if seconds is not None and not 1 <= seconds <= LONGEST_CLOCK_S:
                raise Refused(f"The {name} must be from 1 to {LONGEST_CLOCK_S} seconds.")
        if not 0 <= self.shortest_reveal <= 10:
            raise Refused("The shortest reveal must be from 0 to 10 seconds.")
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise Refused(f"A match has from 1 to {MOST_ROUNDS} rounds.")

    def _check_combination(self) -> None:
        if self.teams is not None and self.teams < 2:
            raise Refused("A team game needs at least 2 teams.")
        if self.teams is not None and self.teams >= len(self.players):
            raise Refused(
                f"{self.teams} teams need at least {self.teams + 1} players. "
                "Add players, or play without teams."
            )
        if self.one_turn_each and self.clock is not None:
            raise Refused("One turn each cannot be played with Speed, where only the clock ends a turn.")
        if self.turn_three and self.match == "identical" and self.deck != "pictures":
            raise Refused(
                "Turn Three cannot be played with suit matching: two decks hold only two of each card. "
                "Match by rank instead."
            )


def tidy_name(typed: str) -> str:
    """One spelling for a name, however its spaces and accents were typed."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name:
        raise Refused("A player's name is empty. Give every player a name.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name is too long: use at most {LONGEST_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused("A name holds a character that cannot be shown. Type it again.")
    return name
