"""The order of play: whose turn the referee expects next."""

from collections import Counter
from typing import NamedTuple

from referee.settings import Settings


class Order(NamedTuple):
    seats: tuple[str, ...]  # everyone who has played, clockwise
    teams: tuple[int, ...]  # by seat; empty without teams
    last_of_team: tuple[str | None, ...]
    player: str
    mid_turn: bool = False
    absent: frozenset[str] = frozenset()
    contenders: frozenset[str] = frozenset()  # in sudden death
    to_miss: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # every turn that has been missed so far

    @classmethod
    def opening(cls, settings: Settings) -> "Order":
        seats, count = settings.players, settings.teams or 0
        teams = tuple(seat % count for seat in range(len(seats)) if count)
        return cls(seats, teams, (None,) * count, settings.first or seats[0])

    @property
    def players(self) -> list[str]:
        return [name for name in self.seats if name not in self.absent]

    @property
    def eligible(self) -> list[str]:
        return [name for name in self.players if name in self.contenders] or self.players

    def team_of(self, player: str) -> int:
        return self.teams[self.seats.index(player)]

    def played(self, player: str, turn_ends: bool) -> "Order":
        """Play goes on from whoever played."""
        order = self.joined(player) if player not in self.seats else self
        order = order.given_to(player)._replace(mid_turn=True)
        return order.passed() if turn_ends or player in order.absent else order

    def passed(self) -> "Order":
        return self._handed_to(self.next_player())

    def given_to(self, player: str) -> "Order":
        last = list(self.last_of_team)
        if last:
            last[self.team_of(player)] = player
        return self._replace(player=player, mid_turn=False, last_of_team=tuple(last))

    def new_round(self, lead: str, rounds_played: int, contenders: frozenset[str]) -> "Order":
        """The lead passes round, so that nobody starts every deal."""
        order = self._replace(contenders=contenders, last_of_team=(None,) * len(self.last_of_team))
        eligible = order.eligible
        first = eligible.index(lead) if lead in eligible else 0
        return order._handed_to(eligible[(first + rounds_played) % len(eligible)])

    def made_to_miss(self, player: str) -> "Order":
        order = self._replace(to_miss=(*self.to_miss, player))
        return order._handed_to(player) if player == self.player and not self.mid_turn else order

    def joined(self, player: str, after: str | None = None) -> "Order":
        if player in self.seats:
            return self._replace(absent=self.absent - {player})
        seat = self.seats.index(after) + 1 if after in self.seats else len(self.seats)
        teams = self.teams
        if teams:
            sizes = Counter(map(self.team_of, self.players))
            teams = (*teams[:seat], min(range(len(self.last_of_team)), key=sizes.__getitem__), *teams[seat:])
        return self._replace(seats=(*self.seats[:seat], player, *self.seats[seat:]), teams=teams)

    def left(self, player: str) -> "Order":
        if len(self.players) == 1:
            return self
        order = self._replace(absent=self.absent | {player})
        return order.passed() if player == self.player else order

    def next_player(self) -> str:
        clockwise, count = self._clockwise_from(self.player), len(self.last_of_team)
        if not count or self._teams_alternate():
            return clockwise[0]
        own = self.team_of(self.player)
        return next(
            name
            for team in ((own + step) % count for step in range(1, count + 1))
            for name in self._clockwise_from(self.last_of_team[team] or self.player)
            if self.team_of(name) == team
        )

    def _teams_alternate(self) -> bool:
        teams, count = list(map(self.team_of, self.eligible)), len(self.last_of_team)
        return teams == list(range(count)) * (len(teams) // count)

    def _handed_to(self, player: str) -> "Order":
        order = self.given_to(player)
        if player not in order.to_miss:
            return order
        to_miss = list(order.to_miss)
        to_miss.remove(player)
        return order._replace(to_miss=tuple(to_miss), skipped=(*order.skipped, player)).passed()

    def _clockwise_from(self, player: str) -> list[str]:
        seat, eligible = self.seats.index(player) + 1, self.eligible
        return [name for name in self.seats[seat:] + self.seats[:seat] if name in eligible]
