"""Whose turn it is and who has what: one pass over the tries, made afresh whenever they change."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from referee.notes.cards import Note, Try
from referee.notes.table import Table
from referee.reports import Team
from referee.settings import Settings


class Played(NamedTuple):
    attempt: Try
    number: int
    round: int
    player: str
    scores: dict[str, int]  # after it


class Standings:
    def __init__(self, settings: Settings, tables: Sequence[Table]) -> None:
        self._settings = settings
        self.seats = list(settings.players)  # everyone who has played
        self.absent: set[str] = set()
        self.scores = dict.fromkeys(self.seats, 0)
        self.team_of = {name: seat % settings.teams for seat, name in enumerate(self.seats) if settings.teams}
        self.player = settings.first or self.seats[0]
        self.played: dict[int, Played] = {}
        self.skipped: list[str] = []
        self.sanctioned: dict[int, str] = {}  # by ruling
        self.contenders: list[str] = []  # in sudden death
        self.survivor: str | None = None
        self.have_played: set[str] = set()  # this round
        self._to_miss: Counter[str] = Counter()
        self._last_of_team: dict[int, str] = {}
        self._mid_turn = False
        for index, table in enumerate(tables):
            self._play_round(index, table)

    @property
    def players(self) -> list[str]:
        return [name for name in self.seats if name not in self.absent]

    @property
    def eligible(self) -> list[str]:
        return [name for name in self.players if name in self.contenders] or self.players

    def teams(self) -> list[Team]:
        """The sides that can win. Without teams, each player is one."""
        count = self._settings.teams
        sides = [[n for n in self.seats if self.team_of[n] == team] for team in range(count or 0)]
        return [
            Team(tuple(side), sum(map(self.scores.__getitem__, side)))
            for side in sides or [[n] for n in self.seats]
        ]

    def leaders(self) -> list[Team]:
        teams = self.teams()
        best = [team for team in teams if team.score == max(other.score for other in teams)]
        return [team for team in best if self.survivor in team.players] or best

    def needs_sudden_death(self) -> bool:
        present = [team for team in self.leaders() if set(team.players) - self.absent]
        return self._settings.tie == "sudden_death" and len(present) > 1

    def _play_round(self, index: int, table: Table) -> None:
        if index >= self._settings.rounds:
            self.contenders = [name for team in self.leaders() for name in team.players]
        if index:  # the lead passes round, so that nobody starts every deal
            self._last_of_team.clear()
            self.have_played = set()
            self._hand_to(self.eligible[index % len(self.eligible)])
        for entry in table.entries:
            if isinstance(entry, Note):
                self._apply(entry)
            elif not entry.struck:
                self._play(entry, index)

    def _play(self, attempt: Try, index: int) -> None:
        if attempt.player:
            self._seat(attempt.player, None)
            self._give_to(attempt.player)
        player, matched = self.player, attempt.matched
        self._mid_turn = True
        if attempt.complete:
            self.have_played.add(player)
        if attempt.won and self.contenders:
            self.survivor = self.survivor or player
        elif matched and not self.contenders:
            self.scores = {**self.scores, player: self.scores[player] + 1}
        self.played[attempt.id] = Played(attempt, len(self.played) + 1, index + 1, player, self.scores)
        again = matched if attempt.went_again is None else attempt.went_again
        against_the_clock = self._settings.clock is not None and not attempt.single
        if self._settings.one_turn_each:
            again = None if matched is None else False
        if player in self.absent or (again is False and not against_the_clock):
            self._pass()

    def _apply(self, note: Note) -> None:
        if note.kind == "buzzer":
            self._pass()
        elif note.kind == "sanction":
            culprit = self.played.get(note.attempt.id) if note.attempt else None
            if player := note.player or (culprit.player if culprit else None):
                self._sanction(note.id, player)
        elif note.player and note.kind == "turn_is":
            self._give_to(note.player)
        elif note.player and note.kind == "join":
            self._seat(note.player, note.after)
            self.absent.discard(note.player)
        elif note.player and len(self.players) > 1:
            self.absent.add(note.player)
            if self.player == note.player:
                self._pass()

    def _sanction(self, ruling: int, player: str) -> None:
        self.sanctioned[ruling] = player
        if self._settings.sanction == "lose_pair":
            self.scores = {**self.scores, player: max(0, self.scores[player] - 1)}
        elif self._settings.sanction == "miss_turn":
            self._to_miss[player] += 1
            if player == self.player and not self._mid_turn:
                self._hand_to(player)

    def _seat(self, player: str, after: str | None) -> None:
        if player in self.scores:
            return
        if self._settings.teams:
            sizes = Counter(self.team_of[name] for name in self.players)
            self.team_of[player] = min(range(self._settings.teams), key=sizes.__getitem__)
        self.seats.insert(self.seats.index(after) + 1 if after in self.seats else len(self.seats), player)
        self.scores = {name: self.scores.get(name, 0) for name in self.seats}

    def _pass(self) -> None:
        self._hand_to(self._next())

    def _hand_to(self, player: str) -> None:
        self._give_to(player)
        while self._to_miss[self.player]:
            self._to_miss[self.player] -= 1
            self.skipped.append(self.player)
            self._give_to(self._next())

    def _give_to(self, player: str) -> None:
        self.player, self._mid_turn = player, False
        if self.team_of:
            self._last_of_team[self.team_of[player]] = player

    def _next(self) -> str:
        if not self._settings.teams:
            return self._clockwise_from(self.player)[0]
        count, own = self._settings.teams, self.team_of[self.player]
        teams = [(own + step) % count for step in range(1, count + 1)]
        return next(
            name
            for team in teams
            for name in self._clockwise_from(self._last_of_team.get(team, self.player))
            if self.team_of[name] == team
        )

    def _clockwise_from(self, player: str) -> list[str]:
        seat = self.seats.index(player) + 1
        eligible = self.eligible
        return [name for name in self.seats[seat:] + self.seats[:seat] if name in eligible]
