"""Keeps picture numbers apart. Each tracker counts afresh, and a match of several rounds has several."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from referee.observations import Dealt, Observation, Read, Reading, TurnedUp
from referee.rulings import Event
from vision.frames.frame import Frame, Image
from vision.scene import Scene

if TYPE_CHECKING:
    from pelman.refereeing import Tracking


class Renumbered:
    """A tracker whose pictures are numbered from `offset` on."""

    def __init__(self, tracker: "Tracking", offset: int) -> None:
        self._tracker = tracker
        self._offset = offset

    def see(self, frame: Frame) -> list[Observation]:
        seen = self._tracker.see(frame)
        return list(map(self._shifted, seen)) if self._offset else seen

    def note_won(self, cards: frozenset[int], at_a_time: int) -> None:
        self._tracker.note_won(cards, at_a_time)

    def scene(self) -> Scene:
        return self._tracker.scene()

    def face_picture(self, picture: str) -> Image | None:
        return self._tracker.face_picture(_plus(picture, -self._offset))

    def memory(self) -> bytes:
        return b"%d " % self._offset + self._tracker.memory()

    def _shifted(self, observation: Observation) -> Observation:
        def shift(reading: Reading) -> Reading:
            return Reading(tuple((_plus(face, self._offset), odds) for face, odds in reading.odds))

        if isinstance(observation, TurnedUp | Read):
            return replace(observation, reading=shift(observation.reading))
        if isinstance(observation, Dealt):
            places = (
                replace(each, reading=each.reading and shift(each.reading)) for each in observation.places
            )
            return replace(observation, places=tuple(places))
        return observation


def split_memory(memory: bytes) -> tuple[int, bytes]:
    offset, _, rest = memory.partition(b" ")
    return int(offset), rest


def next_free_picture(log: Iterable[Event]) -> int:
    faces = (face for reading in _readings(log) for face, _ in reading.odds)
    return max((int(face[1:]) + 1 for face in faces if face.startswith("p")), default=0)


def _readings(log: Iterable[Event]) -> Iterator[Reading]:
    for event in log:
        if isinstance(event, TurnedUp | Read):
            yield event.reading
        elif isinstance(event, Dealt):
            yield from (place.reading for place in event.places if place.reading)


def _plus(face: str, offset: int) -> str:
    return f"p{int(face[1:]) + offset}" if face.startswith("p") else face
