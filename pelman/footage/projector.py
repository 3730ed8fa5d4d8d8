"""The footage as the page sees it: `web.footage.Footage`."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

import numpy as np

from calibration.plane import Points
from pelman.footage.acts import between
from pelman.footage.reel import Kept, Reel
from pelman.footage.secrets import Censor, Secrets
from pelman.footage.subjects import Facts, Subject, subject_of
from referee.game import Game
from referee.settings import Refused
from web.footage import Clip, ClipFrame, Wanted
from web.snapshots import Share

T = TypeVar("T")

BEFORE_S, AFTER_S = 0.8, 1.2  # the hand coming, and going
MOST_FRAMES = 400
ANOTHER_SPOT = 0.5  # card widths


class OnTheTable(Protocol):
    def __call__(self, job: Callable[[Game, Reel], T], /) -> T:
        """Runs the job on the game's own thread."""


class Projector:
    """`filmed` gives the finished games of an opened video, by their ids."""

    def __init__(
        self, on_the_table: OnTheTable, filmed: Callable[[int], tuple[Game, Reel] | None] = lambda game: None
    ) -> None:
        self._on_the_table = on_the_table
        self._filmed = filmed
        self._censor = Censor()

    def clip(self, wanted: Wanted) -> Clip:
        def facts_of(game: Game, reel: Reel) -> Facts:
            place = None if wanted.card is None else game.place_history(wanted.card)
            return Facts(game.view(), tuple(game.log), reel.frames, game.now, place)

        facts = self._ask(wanted.game, facts_of)
        subject, secrets = subject_of(wanted, facts), Secrets.of(facts.view)
        frames = between(facts.frames, subject.act.since - BEFORE_S, subject.act.until + AFTER_S)
        frames = frames[:: math.ceil(len(frames) / MOST_FRAMES) or 1]
        return Clip(
            subject.title,
            subject.sentence,
            subject.act.label,
            max(0.0, subject.act.since),
            replace(wanted, t=subject.act.since, until=subject.act.until),
            subject.earlier,
            subject.later,
            frames[-1].crop.size if frames else (0, 0),
            tuple(ClipFrame(kept.number, kept.t, _rings(kept, subject)) for kept in frames),
            _paths(frames, subject),
            blanked=any(secrets.hold_at(kept.t) for kept in frames),
            secrecy=_token(secrets),
        )

    def jpeg(self, game: int | None, number: int) -> bytes | None:
        view, frames = self._ask(game, lambda game, reel: (game.view(), reel.frames))
        index = bisect_left(frames, number, key=lambda kept: kept.number)
        if index == len(frames) or frames[index].number != number:
            return None
        return self._censor.jpeg(frames, index, Secrets.of(view))

    def secrecy(self, game: int | None) -> str:
        return _token(Secrets.of(self._ask(game, lambda game, reel: game.view())))

    def _ask(self, game: int | None, job: Callable[[Game, Reel], T]) -> T:
        if game is None:
            return self._on_the_table(job)
        if (filmed := self._filmed(game)) is None:
            raise Refused("That game's footage is no longer held. Open its video again.")
        return job(*filmed)


def _token(secrets: Secrets) -> str:
    return f"{hash(secrets):x}"


def _rings(kept: Kept, subject: Subject) -> tuple[tuple[Share, ...], ...]:
    ours = np.isin(kept.cards["number"], list(subject.cards)) & (kept.cards["lies"] != "gone")
    return tuple(_shares(corners, kept) for corners in kept.cards["corners_px"][ours])


def _paths(frames: Sequence[Kept], subject: Subject) -> tuple[tuple[Share, ...], ...]:
    paths = []
    for card in sorted(subject.cards):
        spots: list[Points] = []
        for kept in frames:
            for corners in kept.cards["corners_px"][kept.resting & (kept.cards["number"] == card)]:
                spot = kept.crop.plane.to_table(corners).mean(axis=0)
                if not spots or np.linalg.norm(spot - spots[-1]) > ANOTHER_SPOT:
                    spots.append(spot)
        if spots and subject.carried_to:
            spots.append(np.array(subject.carried_to))
        if len(spots) > 1:
            paths.append(_shares(frames[-1].crop.plane.to_pixels(np.array(spots)), frames[-1]))
    return tuple(paths)


def _shares(points_px: Points, kept: Kept) -> tuple[Share, ...]:
    return tuple((round(x, 3), round(y, 3)) for x, y in (points_px / kept.crop.size).tolist())
