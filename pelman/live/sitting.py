"""One game being played: its tracker and referee, its pictures, and its copy on disk."""

from dataclasses import replace
from pathlib import Path

from pelman.evidence import Album
from pelman.recording import Recorder
from pelman.refereeing import Refereeing
from pelman.saved.keeper import Keeper
from referee.game import Game
from referee.observations import Dealt, Observation, ViewBack, ViewLost
from referee.reports import Announcement
from referee.rulings import Ruling
from vision.frames.frame import Frame
from vision.scene import Hints

# After this many failures with no sound frame between, the tracker's memory is taken for the cause.
MOST_FAILURES_FROM_MEMORY = 3
# `watch` may need a moment longer than the live game did to see it end.
RECORDED_AFTER_THE_END_S = 3.0


class Sitting:
    """Takes frames on the camera's clock. The game's own starts at 0, and a resumed one's where it was."""

    def __init__(self, refereeing: Refereeing, album: Album, keeper: Keeper, camera_now: float) -> None:
        self.refereeing = refereeing
        self.album = album
        self.keeper = keeper
        self.record_in: Path | None = None
        self.recorder: Recorder | None = None
        self.now = self.game.now
        self._origin = camera_now - self.now
        self._news: list[Announcement] = []
        self._memory: bytes | None = None  # the tracker's, as of the last observation in the log
        self._view_lost = False
        self._failures = 0
        self._sound_events = len(self.game.log)
        self._recorded_events = 0
        self._record_until = 0.0
        self._saved: object = None

    @property
    def game(self) -> Game:
        return self.refereeing.game

    @property
    def before_first_card(self) -> bool:
        """Of this round. The referee is ready for play at the first sight of cards, while more are dealt."""
        view = self.game.view()
        return not (view.finished or view.faces or any(turn.round == view.round for turn in view.turns[-1:]))

    def see(self, frame: Frame) -> None:
        self.now = frame.t - self._origin
        timed = Frame(frame.bgr, self.now)
        self._record(timed)
        seen = self.refereeing.look(frame)
        observations = [replace(each, t=max(0.0, each.t - self._origin)) for each in seen]
        self._observe(self._after_lost_view(observations))
        if not self.game.view().finished:
            self.album.note(observations, self.refereeing.tracker)
            self.album.look(timed, self.refereeing.tracker.scene())
        self._failures = 0

    def open_with(self, deal: Dealt) -> None:
        """Takes over the deal that the tracker found during set-up."""
        deal = replace(deal, t=self.now)
        self._observe([deal])
        self.album.note([deal], self.refereeing.tracker)

    def rule(self, ruling: Ruling) -> None:
        self._news += self.game.add(replace(ruling, t=self.now))
        self._accept()

    def lose_view(self) -> None:
        if not self._view_lost and self.game.log:
            self._view_lost = True
            self._news += self.game.add(ViewLost(self.now))
            self._accept()

    def find_table_again(self, memory: bytes | None = None) -> None:
        """For a resumed game, or another camera: the cards are the same, but the view of them is not."""
        # A tracker that resumes takes the deal as closed.
        self._memory = None if self.before_first_card else memory or self._memory
        self.lose_view()
        try:
            self.refereeing.retrack(self.refereeing.hints, self._memory)
        except ValueError:  # an unreadable memory: the scores stand, and the cards are counted afresh
            self.retrack(self.refereeing.hints)

    def retrack(self, hints: Hints) -> None:
        self._memory = None
        self.refereeing.retrack(hints)
        if self.recorder:
            self.recorder.add_hints(hints)

    def recover(self) -> None:
        """After an exception neither part can be trusted, so both go back to the last sound moment."""
        self.refereeing.game = Game(self.game.settings, tuple(self.game.log[: self._sound_events]))
        self._news.clear()
        self._failures += 1
        if self._failures > MOST_FAILURES_FROM_MEMORY:
            self._memory = None
        self.find_table_again()

    def save(self, retry: bool = False) -> None:
        """Cheap when there is nothing new. After a failure it waits to be told to retry."""
        if self.recorder and self._recorded_events < len(self.game.log):
            self.recorder.add_events(self.game.log[self._recorded_events :])
            self._recorded_events = len(self.game.log)
        state = (self.game, self.game.revision, self.album.pictures)
        if self.game.log and (retry if self.keeper.trouble else state != self._saved):
            self.keeper.save(self.game, self.refereeing.hints, self._memory, self.album.pictures.values())
            self._saved = state

    def take_news(self) -> list[Announcement]:
        news, self._news = self._news, []
        return news

    def close(self) -> None:
        self.save(retry=True)
        self.stop_recording()

    def stop_recording(self) -> None:
        """Completes the file, so that it can be watched while the page is still up."""
        if self.recorder:
            self.recorder.close()
            self.recorder = None

    def _record(self, frame: Frame) -> None:
        if self.record_in and not self.game.view().finished:
            self._record_until = frame.t + RECORDED_AFTER_THE_END_S
            if self.recorder is None:
                self.recorder = Recorder(self.record_in, self.game.settings, self.refereeing.hints)
                self._recorded_events = 0
        if frame.t > self._record_until:
            self.stop_recording()
        elif self.recorder:
            self.recorder.add_frame(frame)

    def _observe(self, observations: list[Observation]) -> None:
        memory = self.refereeing.tracker.memory() if observations else self._memory
        self._news += self.refereeing.judge(observations, self.now)
        self._accept()
        self._memory = memory

    def _accept(self) -> None:
        self.game.view()  # a state that cannot be shown must not be saved
        self._sound_events = len(self.game.log)

    def _after_lost_view(self, observations: list[Observation]) -> list[Observation]:
        """The view is back once the tracker has found the table, which may be some frames after the first."""
        if not self._view_lost:
            return observations
        if any(isinstance(each, ViewLost | ViewBack) for each in observations):
            self._view_lost = False
        elif observations or any(outline.clear for outline in self.refereeing.tracker.scene().outlines):
            self._view_lost = False
            return [ViewBack(self.now), *observations]
        return observations
