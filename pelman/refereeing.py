"""A tracker joined to the referee: the one path from frames to announcements, live or recorded."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from pelman.next_deal import NextDeal
from pelman.numbering import Renumbered, next_free_picture, split_memory
from pelman.stalls import Stalls
from referee.game import Game
from referee.observations import Observation, ViewBack, ViewLost
from referee.reports import Announcement
from vision.frames.frame import Frame, Image
from vision.scene import Hints, Scene


class Tracking(Protocol):
    def see(self, frame: Frame) -> list[Observation]: ...
    def note_won(self, cards: frozenset[int], at_a_time: int, /) -> None: ...
    def scene(self) -> Scene: ...
    def face_picture(self, picture: str, /) -> Image | None: ...
    def memory(self) -> bytes: ...


# Given a tracker's saved memory, it carries on from there.
NewTracker = Callable[[Hints, bytes | None], Tracking]


def real_tracker(hints: Hints, memory: bytes | None) -> Tracking:
    from vision.tracker import Tracker

    return Tracker(hints) if memory is None else Tracker.resume(hints, memory)


class Refereeing:
    def __init__(
        self, game: Game, hints: Hints, new_tracker: NewTracker, tracker: Tracking | None = None
    ) -> None:
        self.game = game
        self.hints = hints
        self._new_tracker = new_tracker
        self.tracker: Renumbered = Renumbered(tracker, 0) if tracker else self._make_tracker(hints)
        self._last_round: Renumbered | None = None
        self._stalls, self._blind = Stalls(), False
        self._told: tuple[Game, int] | None = None  # the game as the tracker last heard of it

    def look(self, frame: Frame) -> list[Observation]:
        if self._told != (self.game, self.game.revision):
            self._told = self.game, self.game.revision
            self._follow_rounds()
            self.tracker.note_won(self.game.won_cards, self.game.settings.cards_a_turn)
        stalled_at = self._stalls.ended_by(frame)
        observations = self.tracker.see(frame)
        if observations and self.tracker.scene().outlines:
            self._last_round = None
        if stalled_at is not None and not self._blind and self.game.log:
            observations = [ViewLost(stalled_at), ViewBack(frame.t), *observations]
        for each in observations:
            if isinstance(each, ViewLost | ViewBack):
                self._blind = isinstance(each, ViewLost)
        return observations

    def judge(self, observations: list[Observation], t: float) -> list[Announcement]:
        said = [line for observation in observations for line in self.game.add(observation)]
        return said + self.game.advance(t)

    def retrack(self, hints: Hints, memory: bytes | None = None) -> None:
        self.hints, self.tracker = hints, self._make_tracker(hints, memory)
        self._told, self._blind = None, False

    def _make_tracker(self, hints: Hints, memory: bytes | None = None) -> Renumbered:
        if memory is None:
            view, new = self.game.view(), partial(self._new_tracker, hints, None)
            tracker = NextDeal(new, len(view.cards)) if view.phase == "between_rounds" else new()
            return Renumbered(tracker, next_free_picture(self.game.log))
        offset, own_memory = split_memory(memory)
        return Renumbered(self._new_tracker(hints, own_memory), offset)

    def _follow_rounds(self) -> None:
        """A tracker follows one deal. The old one is kept until the next deal, as a ruling may reopen it."""
        settings = self.game.settings
        if settings.rounds == 1 and settings.tie == "shared":
            return
        waiting = self.game.view().phase == "between_rounds"
        if waiting and self._last_round is None:
            self.hints = replace(self.hints, added=(), dropped=())
            self._last_round, self.tracker = self.tracker, self._make_tracker(self.hints)
        elif not waiting and self._last_round is not None:
            self.tracker = self._last_round
            self._last_round = None
