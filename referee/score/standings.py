"""Whose turn it is and who has what, by the likeliest account of the game."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.notes.cards import Try
from referee.notes.table import Table
from referee.reports import Team
from referee.score.players import Accounts
from referee.score.steps import Change, Clues, Round, Step, steps_of
from referee.settings import Settings


class Played(NamedTuple):
    attempt: Try
    number: int
    round: int
    player: str
    scores: dict[str, int]  # after it


class Standings:
    """Made afresh whenever the tries change."""

    def __init__(self, settings: Settings, tables: Sequence[Table], accounts: Accounts) -> None:
        self._settings = settings
        self._tries = {e.id: e for table in tables for e in table.entries if isinstance(e, Try)}
        steps: list[Step] = []
        for index, table in enumerate(tables):
            contenders: frozenset[str] = frozenset()
            if index >= settings.rounds:
                self._count(accounts, steps)
                contenders = frozenset(name for team in self.leaders() for name in team.players)
            if index:
                steps.append(Round(index, contenders))
            steps += steps_of(table)
        self._count(accounts, steps)

    def teams(self) -> list[Team]:
        """The sides that can win. Without teams, each player is one."""
        count = self._settings.teams
        sides = [[n for n in self.seats if self.order.team_of(n) == team] for team in range(count or 0)]
        return [
            Team(tuple(side), sum(map(self.scores.__getitem__, side)))
            for side in sides or [[n] for n in self.seats]
        ]

    def leaders(self) -> list[Team]:
        teams = self.teams()
        best = [team for team in teams if team.score == max(other.score for other in teams)]
        return [team for team in best if self._survivor in team.players] or best

    def needs_sudden_death(self) -> bool:
        present = [team for team in self.leaders() if set(team.players) - self.order.absent]
        return self._settings.tie == "sudden_death" and len(present) > 1

    def _count(self, accounts: Accounts, steps: list[Step]) -> None:
        self.accounts = accounts.of(steps)
        self.order = order = self.accounts[0].order
        self.seats, self.player, self.players = list(order.seats), order.player, order.players
        self.scores = dict.fromkeys(order.seats, 0)
        self.piles: dict[str, list[Try]] = {name: [] for name in order.seats}
        self.played: dict[int, Played] = {}
        self.sanctioned: dict[int, str] = {}  # by ruling
        self.have_played: set[str] = set()  # this round
        self._survivor: str | None = None
        round_ = 1
        for account in reversed(list(self.accounts[0].backwards())):
            match account.step, account.player:
                case Round(index), _:
                    round_, self.have_played = index + 1, set()
                case Clues(turn), str(player):
                    self._credit(self._tries[turn], player, round_)
                case Change(ruling), str(player):
                    self._sanction(ruling, player)

    def _credit(self, attempt: Try, player: str, round_: int) -> None:
        if attempt.complete:
            self.have_played.add(player)
        if attempt.matched and attempt.owner in self.scores:
            player = attempt.owner or player
        if round_ > self._settings.rounds:
            self._survivor = self._survivor or (player if attempt.won else None)
        elif attempt.matched:
            self.piles[player].append(attempt)
            self.scores = {**self.scores, player: len(self.piles[player])}
        self.played[attempt.id] = Played(attempt, len(self.played) + 1, round_, player, self.scores)

    def _sanction(self, ruling: int, player: str) -> None:
        self.sanctioned[ruling] = player
        if self._settings.sanction == "lose_pair" and player in self.piles:
            del self.piles[player][-1:]
            self.scores = {**self.scores, player: len(self.piles[player])}
