"""A game as it stands, copied so that another thread can save it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from pelman.saved.pictures import Picture
from referee.game import Game
from referee.reports import Record, View
from referee.rulings import Event
from referee.settings import Settings
from vision.scene import Hints


@dataclass(frozen=True)
class Draft:
    settings: Settings
    log: tuple[Event, ...]
    now: float
    view: View
    record: Record | None  # only once it is finished
    hints: Hints
    memory: bytes | None  # the tracker's
    pictures: tuple[Picture, ...]

    @classmethod
    def of(
        cls,
        game: Game,
        hints: Hints | None = None,
        memory: bytes | None = None,
        pictures: Iterable[Picture] = (),
    ) -> Self:
        view = game.view()
        record = game.record() if view.finished else None
        return cls(
            game.settings, tuple(game.log), game.now, view, record, hints or Hints(), memory, tuple(pictures)
        )

    def doubting(self, doubts: tuple[str, ...]) -> Self:
        """With doubts that the log does not hold, and that any later ruling therefore settles."""
        doubts += self.view.doubts
        record = self.record and replace(self.record, doubts=doubts)
        return replace(self, view=replace(self.view, doubts=doubts), record=record)

    @property
    def as_played(self) -> Settings:
        """With the deck that it proved to be. Until a face has shown, that is the usual one."""
        return replace(self.settings, deck="standard" if self.view.deck == "any" else self.view.deck)
