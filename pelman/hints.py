"""The tracker's hints, from the house rules and from storage."""

from dataclasses import replace
from typing import Any

from referee.settings import Settings
from vision.scene import Hints, Share


def hints_for(settings: Settings, hints: Hints | None = None) -> Hints:
    return replace(hints or Hints(), deck=settings.deck, study=settings.study is not None)


def decode_hints(data: dict[str, Any]) -> Hints:
    """The inverse of `dataclasses.asdict` and a trip through JSON."""
    first, second = _shares(data["area"])
    return Hints(
        deck=data["deck"],
        study=data["study"],
        area=(first, second),
        added=_shares(data["added"]),
        dropped=_shares(data["dropped"]),
        first_row=data["first_row"],
    )


def _shares(pairs: list[list[float]]) -> tuple[Share, ...]:
    return tuple((float(x), float(y)) for x, y in pairs)
