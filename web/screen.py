"""The main page as named regions of HTML, rendered once a revision however many pages are open."""

import threading
from dataclasses import dataclass

from flask import render_template

from referee.names import are_stand_ins, may_be_several
from referee.reports import View
from web.overlay import Overlay
from web.phones import Phones
from web.protocol import Application
from web.replay import lay_out
from web.snapshots import Sight, Snapshot

REGIONS = (
    "banners",
    "headline",
    "before",
    "waiting",
    "survey",
    "form",
    "scores",
    "night",
    "flags",
    "advice",
    "controls",
    "review",
)


@dataclass(frozen=True)
class Screen:
    stage: str
    regions: dict[str, str]


class Screens:
    def __init__(self, application: Application, phones: Phones) -> None:
        self._application = application
        self._phones = phones
        self._lock = threading.Lock()
        self._latest: dict[bool, tuple[object, Screen]] = {}
        self._marks: dict[bool, tuple[object, str]] = {}

    def of(self, snapshot: Snapshot, for_host: bool) -> Screen:
        moment = snapshot.revision, self._phones.on, self._phones.tokens_made
        with self._lock:
            latest = self._latest.get(for_host)
            if latest is None or latest[0] != moment:
                latest = self._latest[for_host] = moment, self._render(snapshot)
            return latest[1]

    def marks(self, snapshot: Snapshot, sight: Sight, surveying: bool) -> str:
        """Drawn once for all pages, until the game or the camera's view of it changes."""
        moment = snapshot.revision, sight.size, sight.homography, surveying and sight.outlines
        latest = self._marks.get(surveying)
        if latest is None or latest[0] != moment:
            latest = self._marks[surveying] = moment, Overlay(sight).draw(snapshot, surveying=surveying)
        return latest[1]

    def _render(self, snapshot: Snapshot) -> Screen:
        stage = _stage(snapshot.game)
        review = self._application.review(None) if stage == "end" else None
        values = {
            "snapshot": snapshot,
            "game": snapshot.game,
            "settings": snapshot.settings,
            "phones": self._phones,
            "are_stand_ins": are_stand_ins,
            "may_be_several": may_be_several,
            "stage": stage,
            "replay": lay_out(review, None) if review else None,
        }
        regions = {name: render_template(f"regions/{name}.html", **values).strip() for name in REGIONS}
        return Screen(stage, regions)


def _stage(view: View | None) -> str:
    if view is None:
        return "setup"
    return {"dealing": "deal", "between_rounds": "deal", "finished": "end"}.get(view.phase, "play")
