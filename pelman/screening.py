"""A video being refereed to be saved: its games, with the pictures and footage that go with each."""

from collections import defaultdict

from pelman.footage.reel import Reel
from pelman.jpeg import shrunk, to_jpeg
from pelman.saved.draft import Draft
from pelman.saved.pictures import Picture
from pelman.splitting import Splitter
from pelman.watch import Line
from referee.game import Game
from vision.frames.frame import Frame, Image

FACE_WIDTH = 160
# Past this the earliest games lose their footage. The game being filmed has a cap of its own.
MOST_EARLIER_FOOTAGE_BYTES = 450_000_000


class Screening:
    def __init__(self, splitter: Splitter, *, keeps_footage: bool = False) -> None:
        self._splitter = splitter
        self._keeps_footage = keeps_footage
        self._faces: defaultdict[int, dict[str, Image]] = defaultdict(dict)
        self._reels: defaultdict[int, Reel] = defaultdict(Reel)

    def see(self, frame: Frame) -> list[Line]:
        lines = self._splitter.see(frame)
        index, refereeing = self._splitter.in_view
        for face in refereeing.game.view().faces:
            if face.picture and (bgr := refereeing.tracker.face_picture(face.picture)) is not None:
                self._faces[index][face.picture] = bgr
        if self._keeps_footage:
            self._reels[index].keep(frame, refereeing.tracker.scene())
            while sum(self._reels[earlier].bytes for earlier in range(index)) > MOST_EARLIER_FOOTAGE_BYTES:
                next(reel for reel in self._reels.values() if reel.bytes).clear()
        return lines

    def played(self) -> list[tuple[Draft, Game, Reel]]:
        """The games in which a turn was played."""
        return [
            (self._draft(index), game, self._reels[index])
            for index, game in enumerate(self._splitter.games)
            if game.record().turns
        ]

    def _draft(self, index: int) -> Draft:
        splitter, faces = self._splitter, self._faces[index]
        pictures = [Picture(name, to_jpeg(shrunk(bgr, FACE_WIDTH))) for name, bgr in faces.items()]
        return Draft.of(splitter.games[index], splitter.hints, None, pictures).doubting(
            splitter.doubts[index]
        )
