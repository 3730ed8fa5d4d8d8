"""A game's evidence, kept so that the explainer and the referee can be tried again without its pixels."""

import gzip
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from calibration.plane import Plane
from pelman.hints import hints_for
from pelman.refereeing import Refereeing
from pelman.watch import Line, Watcher
from referee.game import Game
from referee.observations import Dealt, Observation, ViewBack, ViewLost
from referee.settings import Settings
from vision.evidence import Evidence
from vision.explain.cards import Card
from vision.explain.explainer import Explainer
from vision.frames.frame import Frame
from vision.scene import Hints, Scene
from vision.tracker import Tracker


@dataclass(frozen=True)
class Moment:
    """All of one frame that does not come from the explainer."""

    t: float
    view: list[Observation]
    evidence: Evidence | None
    dealt: tuple[Dealt, Scene] | None


@dataclass
class Recording:
    settings: Settings
    moments: list[Moment] = field(default_factory=list)

    def save(self, path: Path) -> None:
        path.write_bytes(gzip.compress(pickle.dumps(self), 3))

    @staticmethod
    def load(path: Path) -> "Recording":
        """It is a pickle, so load only your own."""
        recording: Recording = pickle.loads(gzip.decompress(path.read_bytes()))
        return recording


class _Recorder(Tracker):
    def __init__(self, hints: Hints) -> None:
        super().__init__(hints)
        self.dealt: tuple[Dealt, Scene] | None = None

    def see(self, frame: Frame) -> list[Observation]:
        seen = super().see(frame)
        self.dealt = next(((each, self.scene()) for each in seen if isinstance(each, Dealt)), None)
        return seen


class _Replayer:
    def __init__(self) -> None:
        self.explainer: Explainer | None = None
        self._cards: list[Card] = []
        self._plane: Plane | None = None

    def tell(self, moment: Moment) -> list[Observation]:
        seen: list[Observation] = []
        if moment.dealt:
            dealt, scene = moment.dealt
            assert scene.plane
            corners = scene.plane.to_table(np.array([each.corners_px for each in scene.outlines]))
            cards = zip(scene.outlines, corners, strict=True)
            self._cards = [Card.dealt(outline.card, each) for outline, each in cards]
            self.explainer, self._plane, seen = None, scene.opening_plane, [dealt]
        elif moment.evidence and self._cards:
            self.explainer = self.explainer or Explainer(self._cards, moment.evidence.uppermost.area)
            seen = self.explainer.explain(moment.evidence)
        return [*moment.view, *seen]

    def see(self, frame: Frame) -> list[Observation]:
        return []

    def note_won(self, cards: frozenset[int], at_a_time: int, /) -> None:
        if self.explainer:
            self.explainer.note_won(cards, at_a_time)

    def scene(self) -> Scene:
        return Scene(plane=self._plane, opening_plane=self._plane)

    def face_picture(self, picture: str, /) -> None:
        return None

    def memory(self) -> bytes:
        return b""


def record(settings: Settings, frames: Iterable[Frame]) -> tuple[list[Line], Recording]:
    """What `pelman watch` says of the frames, and the evidence that it went by."""
    recording, tracker, lines = Recording(settings), _Recorder(hints_for(settings)), []
    watcher = Watcher(Refereeing(Game(settings), hints_for(settings), lambda *_: tracker))
    for frame in frames:
        seen = watcher.refereeing.look(frame)
        view: list[Observation] = [each for each in seen if isinstance(each, ViewLost | ViewBack)]
        evidence = tracker.evidence if tracker.evidence and tracker.evidence.t == frame.t else None
        recording.moments.append(Moment(frame.t, view, evidence, tracker.dealt))
        lines += watcher.judge(seen, frame.t)
    return [*lines, watcher.result(recording.moments[-1].t)], recording


def replay(recording: Recording) -> tuple[list[Line], Game]:
    game, replayer, lines = Game(recording.settings), _Replayer(), []
    watcher = Watcher(Refereeing(game, hints_for(game.settings), lambda *_: replayer))
    for moment in recording.moments:
        seen = replayer.tell(moment)
        lines += watcher.judge(seen, moment.t)
        replayer.note_won(game.won_cards, game.settings.cards_a_turn)
    return [*lines, watcher.result(recording.moments[-1].t)], game
