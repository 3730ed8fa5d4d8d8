"""The footage as the page sees it: `web.footage.Footage`."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from pelman.footage.reel import Reel
from referee.game import Game
from referee.settings import Refused
from web.footage import Clip, Wanted

T = TypeVar("T")


class OnTheTable(Protocol):
    def __call__(self, job: Callable[[Game, Reel], T], /) -> T:
        """Runs the job on the game's own thread."""


class Projector:
    def __init__(
        self, on_the_table: OnTheTable, filmed: Callable[[int], tuple[Game, Reel] | None] = lambda game: None
    ) -> None:
        self._on_the_table = on_the_table
        self._filmed = filmed

    def clip(self, wanted: Wanted) -> Clip:
        raise Refused("There is no footage.")

    def jpeg(self, game: int | None, number: int) -> bytes | None:
        return None

    def secrecy(self, game: int | None) -> str:
        return ""
