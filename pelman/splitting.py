"""Referees a recording that may hold several games, one after another."""

from dataclasses import replace

from pelman.hints import hints_for
from pelman.next_deal import NextDeal
from pelman.refereeing import NewTracker, Refereeing, real_tracker
from pelman.starter import seats_in, starter_of
from pelman.watch import Line, Watcher
from referee.game import Game
from referee.observations import Observation
from referee.seating import next_settings
from referee.settings import Settings
from vision.frames.frame import Frame
from vision.scene import Hints


class Splitter:
    """A later game counts once its first try is over, so a deal that nobody plays changes nothing."""

    def __init__(
        self, settings: Settings, hints: Hints | None = None, new_tracker: NewTracker = real_tracker
    ) -> None:
        self._new_tracker = new_tracker
        self.hints = hints_for(settings, hints)
        self._watcher = Watcher(Refereeing(Game(settings), self.hints, new_tracker))
        self.games = [self._watcher.refereeing.game]
        self.doubts: list[tuple[str, ...]] = [()]  # for each game, besides its referee's
        self._coming: Refereeing | None = None
        self._unsaid: list[tuple[list[Observation], float]] = []  # of the coming game
        self._t = 0.0

    @property
    def in_view(self) -> tuple[int, Refereeing]:
        """The game whose cards are on the table, and the index that it has in `games` or will have."""
        if self._coming and self._unsaid:
            return len(self.games), self._coming
        return len(self.games) - 1, self._watcher.refereeing

    def see(self, frame: Frame) -> list[Line]:
        self._t = frame.t
        lines = [] if self._unsaid else self._watcher.see(frame)
        if not self.games[-1].view().finished:
            self._coming = None
            return lines
        coming = self._coming = self._coming or self._wait_for_a_deal()
        observations = coming.look(frame)
        coming.judge(observations, frame.t)
        if coming.game.view().cards:
            self._unsaid.append((observations, frame.t))
        if any(turn.matched is not None for turn in coming.game.view().turns):
            lines += self._begin(coming)
        return lines

    def result(self, t: float | None = None) -> Line:
        """Of the latest game."""
        line = self._watcher.result(self._t if t is None else t)
        doubts = [*self.doubts[-1], *line["doubts"]]
        return line | {"sure": not doubts, "doubts": doubts}

    def _wait_for_a_deal(self) -> Refereeing:
        last = self.games[-1]
        hints = replace(self.hints, added=(), dropped=())
        tracker = NextDeal(lambda: self._new_tracker(hints, None), len(last.view().cards))
        return Refereeing(Game(next_settings(last)), hints, self._new_tracker, tracker)

    def _begin(self, coming: Refereeing) -> list[Line]:
        """Nobody can be asked who starts, so the first arm may overrule the lead's moving on."""
        settings, seen = coming.game.settings, starter_of(coming, seats_in(self._watcher.refereeing))
        first = seen if seen in settings.players else settings.first or settings.players[0]
        dealt_at, number = self._unsaid[0][1], len(self.games) + 1
        lines = [
            self.result(dealt_at),
            {
                "event": "new_game",
                "t": round(dealt_at, 2),
                "game": number,
                "player": first,
                "sentence": f"Game {number} is dealt. {first} starts.",
            },
        ]
        is_guess = first != seen and len(settings.players) > 1
        self.doubts.append((f"I could not see who started, and took it to be {first}.",) if is_guess else ())
        coming.game = Game(replace(settings, first=first))
        self.games.append(coming.game)
        self._watcher = Watcher(coming)
        lines += [line for observations, t in self._unsaid for line in self._watcher.judge(observations, t)]
        self._coming, self._unsaid = None, []
        return lines
