"""What the pages are shown. The game's thread replaces each value whole, and any thread may read it."""

import time
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from calibration.advice import CameraFigures, advise
from pelman.live.picture import LivePicture, Shot
from pelman.live.sitting import Sitting
from pelman.live.table import Table
from referee.names import are_stand_ins
from referee.reports import Announcement
from vision.frames.frame import Frame
from vision.frames.source import Health
from web.snapshots import Line, Notice, Outline, Setup, Sight, Snapshot

ADVICE_EVERY_S = 1.0
ADVICE_IN_PLAY_EVERY_S = 5.0  # it is folded away by then
LINES_KEPT = 8


@dataclass(frozen=True)
class Shown:
    """A snapshot and the game that it is of. Its view says which of that game's pictures are secret."""

    snapshot: Snapshot
    sitting: Sitting


class Display:
    def __init__(self, table: Table) -> None:
        self.shown = Shown(Snapshot(revision=0), table.sitting)
        self.picture = LivePicture()
        self.frozen = False  # no frames are coming
        self.sight = Sight()
        self._table = table
        self._advice: tuple[Notice, ...] = ()
        self._advised_at = -float("inf")
        self._line_ids = count(1)

    def show_frame(self, frame: Frame, taken_at: float) -> None:
        table = self._table
        self.picture.shot = Shot(frame.bgr, table.scene, taken_at)
        if frame.t >= self._advised_at + (
            ADVICE_EVERY_S if table.sitting.dealing else ADVICE_IN_PLAY_EVERY_S
        ):
            self._advised_at = frame.t
            corners = [outline.corners_px for outline in table.scene.outlines if outline.lies != "gone"]
            found = advise(frame.bgr, corners, table.scene.plane, _figures(table.camera.health()))
            self._advice = tuple(Notice(each.kind, each.problem, each.remedy) for each in found)

    def show_sight(self) -> None:
        if self._table.size is None:  # another camera's picture would hide the code that a phone must scan
            self.picture.shot, self._advice = None, ()
        self.sight = _sight(self._table)

    def compose(self) -> Shown:
        """The table as it is now, to be shown once that is saved."""
        table, sitting = self._table, self._table.sitting
        view, news = sitting.game.view(), sitting.take_news()
        advice = () if self.frozen or view.finished else self._advice
        if table.in_set_up:
            advice += tuple(Notice("deal", hint) for hint in view.hints)
            return Shown(Snapshot(0, settings=table.settings, setup=_setup(table), advice=advice), sitting)
        lines = self.shown.snapshot.lines + tuple(
            Line(
                next(self._line_ids),
                said.kind,
                said.sentence,
                time.monotonic(),
                said.flag.id if said.flag else None,
            )
            for said in filter(_is_worth_saying, news)
        )
        snapshot = Snapshot(
            0, view, sitting.game.settings, setup=_setup(table), advice=advice, lines=lines[-LINES_KEPT:]
        )
        return Shown(snapshot, sitting)

    def show(self, composed: Shown, banners: tuple[Notice, ...], *, answering: bool) -> None:
        """Adds what saving brought. The revision rises with any change, and always when `answering`."""
        table, old, new = self._table, self.shown.snapshot, composed.snapshot
        game_id, resumable = composed.sitting.keeper.id, table.saver.resumable
        # Whoever meant to resume may well play a turn or two before looking at the screen.
        may_resume = resumable and resumable.id != game_id and (new.setup.dealing or not table.confirmed)
        new = replace(
            new,
            revision=old.revision,
            game_id=game_id,
            banners=banners,
            resumable=resumable if may_resume else None,
            night=table.saver.night,
            demo=table.equipment.demo_film is not None,
        )
        if answering or new != old or composed.sitting is not self.shown.sitting:
            self.shown = Shown(replace(new, revision=old.revision + 1), composed.sitting)


def _is_worth_saying(said: Announcement) -> bool:
    if said.kind == "flag_cleared":
        return bool(said.flag and said.flag.put_right)
    return said.kind != "reveal"


def _setup(table: Table) -> Setup:
    hints = table.framing.hints
    return Setup(
        camera=table.camera.name,
        study=hints.study,
        area=hints.area,
        first_row=hints.first_row,
        dropped=hints.dropped,
        settings=table.settings,
        named=table.confirmed and not are_stand_ins(table.sitting.game.settings.players),
        dealing=table.sitting.dealing,
    )


def _sight(table: Table) -> Sight:
    now = table.sitting.now
    if table.size is None:
        return Sight(now)
    plane, outlines = table.scene.plane, table.scene.outlines
    shares = (np.array([each.corners_px for each in outlines]).reshape(-1, 4, 2) / table.size).round(4)
    sight = Sight(
        now,
        table.size,
        table.camera.fps,
        tuple(
            Outline(each.card, tuple(map(tuple, corners)), each.lies)
            for each, corners in zip(outlines, shares.tolist(), strict=True)
        ),
    )
    if plane is None:
        return sight
    to_shares = np.diag([1 / table.size[0], 1 / table.size[1], 1]) @ plane.homography
    return replace(sight, homography=tuple(to_shares.ravel().tolist()), card_height=plane.card_height)


def _figures(health: Health) -> CameraFigures:
    promised = health.promised
    return CameraFigures(
        fps=health.measured.fps if health.measured else None,
        promised_size=(promised.width, promised.height) if promised else None,
        promised_fps=promised.fps if promised else None,
    )
