"""Decides what each frame may show, as the game now stands."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from pelman.footage.blanking import Blanker, Known
from pelman.footage.reel import Kept
from pelman.jpeg import from_jpeg, to_jpeg
from pelman.masking import backs_only
from referee.reports import View
from vision.frames.frame import Image
from vision.scene import Outline, Scene

MOST_REMEMBERED = 200  # blanked frames, for the other screens that play the same clip


@dataclass(frozen=True)
class Secrets:
    finished: bool = False
    shown: tuple[tuple[float, float], ...] = ()  # spans whose faces the table has chosen to see
    # Each won card, and when the turn that won it began. Before then its number may have been another card's.
    won: tuple[tuple[int, float], ...] = ()

    @classmethod
    def of(cls, view: View) -> "Secrets":
        if view.phase == "between_rounds":  # the next deal gives the won cards' numbers to others
            return cls(shown=view.footage_shown)
        began = {turn.id: turn.t for turn in view.turns if turn.round == view.round}
        off_the_table = {card.card for card in view.cards if card.lies == "won"}
        pairs = [pair for pile in view.piles.values() for pair in pile if pair.turn in began]
        won = [(face.card, began[pair.turn]) for pair in pairs for face in pair.faces]
        return cls(view.finished, view.footage_shown, tuple(each for each in won if each[0] in off_the_table))

    def hold_at(self, t: float) -> bool:
        return not (self.finished or any(since <= t <= until for since, until in self.shown))

    def won_in(self, kept: Kept) -> Image:
        """Which of the frame's cards are no secret."""
        return np.isin(kept.cards["number"], [card for card, since in self.won if since <= kept.t])


class Censor:
    """Blanks one frame at a time, so that a roomful of screens takes one core at most from the referee."""

    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        # Both forget a frame when its reel does.
        self._blanked: WeakKeyDictionary[Kept, tuple[Secrets, bytes]] = WeakKeyDictionary()
        self._blankers: WeakKeyDictionary[Kept, Blanker] = WeakKeyDictionary()

    def jpeg(self, frames: Sequence[Kept], index: int, secrets: Secrets) -> bytes:
        kept = frames[index]
        if not secrets.hold_at(kept.t):
            return kept.jpeg
        with self._one_at_a_time:
            blanked = self._blanked.get(kept)
            if blanked is None or blanked[0] != secrets:
                if len(self._blanked) >= MOST_REMEMBERED:
                    self._blanked.clear()
                blanked = self._blanked[kept] = secrets, to_jpeg(self._blank(frames, index, secrets))
            return blanked[1]

    def _blank(self, frames: Sequence[Kept], index: int, secrets: Secrets) -> Image:
        kept = frames[index]
        cards, clear = kept.cards, _steadily_clear(frames, index)
        dealt = _as_dealt([each for each in frames if each.crop.deal is kept.crop.deal], secrets)
        if dealt is None:
            outlines = (
                Outline(int(card["number"]), card["corners_px"], card["lies"], bool(is_clear))
                for card, is_clear in zip(cards, clear, strict=True)
            )
            return backs_only(from_jpeg(kept.jpeg), Scene(tuple(outlines))).bgr
        if dealt not in self._blankers:
            self._blankers.clear()
            self._blankers[dealt] = Blanker(dealt, _doubtful(dealt))
        up, corners = cards["lies"] == "up", cards["corners_px"]
        faces = up & (clear | ~clear.any())  # while the deal is studied, the tracker calls no card clear
        known = Known(
            corners[clear & kept.resting], corners[faces], corners[up & clear & secrets.won_in(kept)]
        )
        return self._blankers[dealt].blanked(kept, known)


def _steadily_clear(frames: Sequence[Kept], index: int) -> Image:
    """The tracker does not look at every frame, so what it says of one is believed if the next agrees."""
    now, following = frames[index].cards, frames[min(index + 1, len(frames) - 1)].cards
    if not np.array_equal(now["number"], following["number"]):
        return np.zeros(len(now), bool)
    clear: Image = now["clear"] & following["clear"] & (now["lies"] == following["lies"])
    return clear & (frames[index].still or index + 1 < len(frames))


def _as_dealt(frames: Sequence[Kept], secrets: Secrets) -> Kept | None:
    """The first frame with every card in play face down, and the fewest of them under a hand."""
    best: tuple[tuple[int, bool], Kept] | None = None
    for index, kept in enumerate(frames):
        flaws = int(_doubtful(kept).sum()), not kept.still
        if best is not None and flaws >= best[0]:
            continue
        all_down = ((kept.cards["lies"] == "down") | secrets.won_in(kept)).all()
        if all_down and kept.resting.sum() > flaws[0] and _steadily_clear(frames, index)[kept.resting].all():
            best = flaws, kept
            if not any(flaws):
                break
    return best[1] if best else None


def _doubtful(kept: Kept) -> Image:
    doubtful: Image = (kept.cards["lies"] == "down") & ~kept.cards["clear"]
    return doubtful
