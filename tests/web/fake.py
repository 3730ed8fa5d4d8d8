"""An application for the page's tests: the real referee, with a table that is played in words."""

import threading
import time
from dataclasses import astuple, replace
from datetime import datetime

import cv2
import numpy as np

from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from pelman.saved.history import FamilyHistory
from referee.log.codec import plain
from referee.names import stand_ins
from referee.settings import Refused, Settings
from tests.referee.table import EIGHT, Table, deal
from web import commands
from web.saved import SavedGame
from web.snapshots import Line, Outline, Setup, Sight, Snapshot

WIDTH, HEIGHT, CARD_PX = 960, 540, 90
STARTED = datetime(2026, 3, 7, 18, 30)
CORNERS = ((-0.5, -0.7), (0.5, -0.7), (0.5, 0.7), (-0.5, 0.7))


def share(point):
    """Where a point of the table appears in the picture."""
    return point[0] * CARD_PX / WIDTH, point[1] * CARD_PX / HEIGHT


class FakeApplication:
    """`with application.playing() as table:` plays; `application.show(...)` changes the snapshot."""

    def __init__(self, layout=EIGHT):
        self.layout = layout
        self.table = None
        self.commands, self.frames = [], []
        self.finished_games, self.standings = {}, []
        self.stored_bytes = 0
        self.has_picture = True
        self._saved = SavedGames(Database(None))
        self.history = FamilyHistory(self._saved)
        self._lock = threading.RLock()
        self._snapshot = Snapshot(
            revision=0, setup=Setup("Kitchen webcam", settings=Settings(stand_ins(), "any"))
        )
        self._lines_said = 0
        self._unstarted = deal(layout).view

    def start(self, players=("Ann", "Ben"), **settings):
        self.do(commands.Start(Settings(tuple(players), **settings)))
        return self

    def playing(self):
        return self

    def __enter__(self):
        self._lock.acquire()
        return self.table

    def __exit__(self, *_):
        self.show()
        self._lock.release()

    def show(self, **changes):
        with self._lock:
            lines = list(self._snapshot.lines)
            while self.table and self.table.news:
                said = self.table.news.pop(0)
                if said.kind != "reveal":
                    self._lines_said += 1
                    flag = said.flag and said.flag.id
                    lines.append(Line(self._lines_said, said.kind, said.sentence, time.monotonic(), flag))
            view = self.table and self.table.view
            dealing = not (view and (view.turns or view.finished))
            changes["setup"] = replace(changes.get("setup", self._snapshot.setup), dealing=dealing)
            changes = {"game": view, "lines": tuple(lines[-8:]), **changes}
            self._snapshot = replace(self._snapshot, revision=self._snapshot.revision + 1, **changes)

    def snapshot(self):
        return self._snapshot

    def sight(self):
        outlines = tuple(
            Outline(card.card, tuple(share((card.at.x + x, card.at.y + y)) for x, y in CORNERS), card.lies)
            for card in (self._snapshot.game or self._unstarted).cards
            if card.lies in ("down", "up")
        )
        homography = (CARD_PX / WIDTH, 0, 0, 0, CARD_PX / HEIGHT, 0, 0, 0, 1)
        return Sight(self.table.t if self.table else 0.0, (WIDTH, HEIGHT), 15.0, outlines, homography)

    def live_jpeg(self):
        picture = np.full((HEIGHT, WIDTH, 3), (110, 150, 185), np.uint8)
        for outline in self.sight().outlines:
            corners = (np.array(outline.corners) * (WIDTH, HEIGHT)).astype(np.int32)
            cv2.fillPoly(picture, [corners], (140, 70, 40) if outline.lies == "down" else (245, 245, 245))
        return cv2.imencode(".jpg", picture)[1].tobytes() if self.has_picture else None

    def do(self, command):
        with self._lock:
            self.commands.append(command)
            setup, settings = self._snapshot.setup, self._snapshot.settings
            match command:
                case commands.Start() | commands.PlayAgain():
                    settings = getattr(command, "settings", settings)
                    face_up = "all" if settings.study else ()
                    self.table = Table(settings).deal(self.layout, face_up).wait(3)
                    setup = replace(setup, settings=settings, named=True)
                case commands.ChooseSettings(chosen):
                    setup = replace(setup, settings=chosen, study=chosen.study is not None)
                case commands.NewGame():
                    self.table, setup = None, replace(setup, named=False)
                case commands.ChooseCamera(name):
                    setup = replace(setup, camera=name)
                case commands.LimitArea(area):
                    setup = replace(setup, area=area)
                case commands.ChooseFirstRow(edge):
                    setup = replace(setup, first_row=edge)
                case commands.DeletePictures():
                    self.stored_bytes = 0
            self.show(setup=setup, settings=settings)

    def rule(self, ruling):
        with self.playing() as table:
            if table is None:
                raise Refused("No game is on.")
            table.send(type(ruling), *astuple(ruling)[1:])

    def cameras(self):
        return ["Kitchen webcam", "Document camera"]

    def phone_frame(self, jpeg):
        picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
        if picture is None:
            raise Refused("That frame is not a picture.")
        self.frames.append(picture.shape)

    def place_history(self, card):
        with self._lock:
            return self.table.game.place_history(card)

    def last_good_jpeg(self, flag):
        return self.live_jpeg()

    def face_jpeg(self, game, picture):
        """Keeps no secret itself, so that tests show whether the routes do."""
        if game is not None and game not in self.finished_games:
            return None
        tile = np.full((96, 96, 3), 240, np.uint8)
        cv2.putText(tile, picture, (10, 64), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (30, 60, 190), 4)
        return cv2.imencode(".jpg", tile)[1].tobytes()

    def save(self):
        self.finished_games[len(self.finished_games) + 1] = self.review(None)

    def saved_games(self, before, limit):
        games = [
            SavedGame(number, STARTED, game.record.scores, game.record.winners, True, len(game.record.turns))
            for number, game in reversed(self.finished_games.items())
            if before is None or number < before
        ]
        return games[:limit]

    def family(self):
        return self.standings

    def picture_bytes(self):
        return self.stored_bytes

    def review(self, game):
        if game is not None:
            return self.finished_games.get(game)
        with self._lock:
            finished = self.table and self.table.view.finished
            pictured = [f"p{number}" for number in range(20)]
            return self._saved.review_of(self.table.game, STARTED, pictured) if finished else None

    def export(self, game):
        review = self.review(game)
        return review and plain(review.record)
