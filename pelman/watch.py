"""Referees a recording, and says what `pelman watch --json` prints."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from calibration.plane import Plane
from pelman.hints import hints_for
from pelman.refereeing import NewTracker, Refereeing, real_tracker
from referee.game import Game
from referee.observations import Observation, Point
from referee.reports import Announcement, Face, FlagView, Record
from referee.settings import Settings
from vision.frames.frame import Frame
from vision.scene import Hints, Scene

Line = dict[str, Any]


def watch(
    settings: Settings,
    frames: Iterable[Frame],
    hints: Hints | None = None,
    new_tracker: NewTracker = real_tracker,
) -> Iterator[Line]:
    """Each line is decided from the frames read so far. The last is the whole record."""
    watcher = Watcher(Refereeing(Game(settings), hints_for(settings, hints), new_tracker))
    t = 0.0
    for frame in frames:
        t = frame.t
        yield from watcher.see(frame)
    yield watcher.result(t)


class Watcher:
    """Of one game."""

    def __init__(self, refereeing: Refereeing) -> None:
        self.refereeing = refereeing
        self._views = _OpeningViews()

    def see(self, frame: Frame) -> list[Line]:
        return self.judge(self.refereeing.look(frame), frame.t)

    def judge(self, observations: list[Observation], t: float) -> list[Line]:
        if observations:
            self._views.note(self.refereeing.tracker.scene(), t)
        return [_line(said, t, self._views) for said in self.refereeing.judge(observations, t)]

    def result(self, t: float) -> Line:
        return _result(self.refereeing.game.record(), t, self._views)


class _OpeningViews:
    """The camera's view as each deal's play began, which is what `at` is measured in."""

    def __init__(self) -> None:
        self._since: list[float] = []
        self._planes: list[Plane] = []

    def note(self, scene: Scene, t: float) -> None:
        plane = scene.opening_plane or scene.plane
        if plane is not None and self._planes[-1:] != [plane]:
            self._since.append(t)
            self._planes.append(plane)

    def pixels(self, place: Point, t: float) -> list[int]:
        plane = self._planes[max(0, bisect_right(self._since, t) - 1)]
        return [round(float(px)) for px in plane.to_pixels(place)]


def _line(said: Announcement, t: float, views: _OpeningViews) -> Line:
    line: Line = {"event": said.kind, "t": round(t, 2)}
    if said.face is not None:
        line |= _card(said.face, t, views)
    if said.flag is not None:
        line |= {"kind": said.flag.kind, "at": views.pixels(said.flag.at, t)}
    if said.player is not None:
        line["player"] = said.player
    return line | {"sentence": said.sentence}


def _result(record: Record, t: float, views: _OpeningViews) -> Line:
    return {
        "event": "result",
        "t": round(t, 2),
        "finished": record.finished,
        "scores": record.scores,
        "winners": list(record.winners),
        "sure": record.sure,
        "doubts": list(record.doubts),
        "deck": record.deck,
        "cards_dealt": record.cards_dealt,
        "turns": [
            {
                "player": turn.player,
                "matched": turn.matched,
                "t": round(turn.t, 2),
                "round": turn.round,
                "cards": [_card(face, turn.t, views) for face in turn.cards],
            }
            for turn in record.turns
        ],
        "flags": [_flag(flag, views) for flag in record.flags],
    }


def _card(face: Face, t: float, views: _OpeningViews) -> Line:
    return {
        "at": views.pixels(face.at, t),
        "rank": face.rank,
        "suit": face.suit,
        "picture": None if face.picture is None else int(face.picture.removeprefix("p")),
        "place": face.place,
        "inferred": face.inferred,
    }


def _flag(flag: FlagView, views: _OpeningViews) -> Line:
    return {
        "kind": flag.kind,
        "t": round(flag.t, 2),
        "at": views.pixels(flag.at, flag.t),
        "put_right": flag.put_right,
        "sentence": flag.sentence,
    }
