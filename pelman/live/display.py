"""What the pages are shown. The game's thread replaces each value whole, and any thread may read it."""

import time
from dataclasses import replace
from itertools import count

import numpy as np

from calibration.advice import CameraFigures, advise
from pelman.live.picture import LivePicture, Shot
from pelman.live.table import Table
from vision.frames.frame import Frame
from vision.frames.source import Health
from web.snapshots import Line, Notice, Outline, Setup, Sight, Snapshot

ADVICE_EVERY_S = 1.0
LINES_KEPT = 8


class Display:
    def __init__(self) -> None:
        self.snapshot = Snapshot(revision=0)
        self.picture = LivePicture()
        self.frozen = False  # no frames are coming
        self.sight = Sight()
        self._advice: tuple[Notice, ...] = ()
        self._advice_due = 0.0
        self._line_ids = count(1)

    def show_frame(self, frame: Frame, table: Table, taken_at: float) -> None:
        self.picture.shot = Shot(frame.bgr, table.scene, taken_at)

    def advise(self, frame: Frame, table: Table) -> None:
        if not table.dealing:
            self._advice = ()
        elif frame.t >= self._advice_due:
            self._advice_due = frame.t + ADVICE_EVERY_S
            corners = [outline.corners_px for outline in table.scene.outlines if outline.lies != "gone"]
            found = advise(frame.bgr, corners, table.scene.plane, _figures(table.camera.health()))
            self._advice = tuple(Notice(each.kind, each.problem, each.remedy) for each in found)

    def publish(self, table: Table, banners: tuple[Notice, ...], *, answering: bool = False) -> None:
        """The revision rises with any change, and always when `answering` a command."""
        sitting, hints, old = table.sitting, table.hints, self.snapshot
        news = sitting.take_news() if sitting else []
        lines = tuple(
            Line(next(self._line_ids), said.kind, said.sentence, time.monotonic())
            for said in news
            if said.kind != "reveal"
        )
        view = sitting.game.view() if sitting else None
        new = Snapshot(
            revision=old.revision,
            game=view,
            settings=table.settings,
            game_id=sitting.keeper.id if sitting else None,
            setup=Setup(table.camera.name, hints.deck, hints.study, hints.area, hints.first_row),
            banners=banners,
            advice=self._advice if table.dealing and not self.frozen else (),
            lines=(old.lines + lines)[-LINES_KEPT:] if sitting else (),
            resumable=table.resumable if view is None or (table.dealing and not view.turns) else None,
            demo=table.equipment.demo_film is not None,
        )
        self.sight = _sight(table)
        if answering or new != old:
            self.snapshot = replace(new, revision=old.revision + 1)


def _sight(table: Table) -> Sight:
    now = table.sitting.now if table.sitting else 0.0
    if table.size is None:
        return Sight(now)
    measured, plane, outlines = table.camera.health().measured, table.scene.plane, table.scene.outlines
    shares = (np.array([each.corners_px for each in outlines]).reshape(-1, 4, 2) / table.size).round(4)
    sight = Sight(
        now,
        table.size,
        measured.fps if measured else None,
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
