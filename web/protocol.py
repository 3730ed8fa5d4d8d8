"""All that the page needs from the application. Any method may be called from any server thread.

A method that cannot do as asked raises `referee.settings.Refused`, whose message the page shows.
A `game` is a saved game's id, or None for the one on the table.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol

from referee.reports import PlaceHistory
from referee.rulings import Ruling
from web.commands import Command
from web.footage import Footage
from web.saved import History, Review, SavedGame, Standing
from web.snapshots import Sight, Snapshot


class Application(Protocol):
    @property
    def history(self) -> History: ...

    @property
    def footage(self) -> Footage: ...

    def snapshot(self) -> Snapshot:
        """Cheap, and never waits: every page asks several times a second."""

    def sight(self) -> Sight:
        """Cheap, and never waits."""

    def live_jpeg(self) -> bytes | None:
        """The whole frame, masked where needed. Pages share one encoding."""

    def do(self, command: Command) -> None:
        """Returns once `snapshot` shows the result."""

    def rule(self, ruling: Ruling) -> None:
        """Stamps the ruling with the game's time, and returns once `snapshot` shows the result."""

    def cameras(self) -> Sequence[str]: ...

    def phone_frame(self, jpeg: bytes) -> None:
        """Refused if it is no usable picture. Ignored while the phone is not the camera."""

    def place_history(self, card: int) -> PlaceHistory: ...

    def last_good_jpeg(self, flag: str) -> bytes | None:
        """The table before that flag, masked, and framed so as to lie over the live picture."""

    def face_jpeg(self, game: int | None, picture: str) -> bytes | None:
        """A picture deck's face. The page asks only for those that may be shown."""

    def saved_games(self, before: int | None, limit: int) -> Sequence[SavedGame]:
        """Newest first, starting after the game with the id `before`."""

    def family(self) -> Sequence[Standing]: ...

    def picture_bytes(self) -> int:
        """The room that stored pictures take."""

    def review(self, game: int | None) -> Review | None:
        """None unless the game is finished."""

    def export(self, game: int | None) -> Mapping[str, object] | None:
        """The game as JSON values. None unless it is finished."""
