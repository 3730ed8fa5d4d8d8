"""What a tracker needs to take up a game again, as bytes that a saved game can hold."""

import io
import zipfile

import numpy as np

from calibration.plane import Plane
from vision.area import Area
from vision.explain.cards import Card
from vision.likeness import Backs
from vision.measure.decks import DeckReader
from vision.measure.overhead import Tabletop
from vision.pictures.gallery import Gallery, Sight
from vision.pictures.matcher import SIDE, Picture
from vision.play import Play

FORMAT = 1


class UnreadableMemory(ValueError):
    pass


def pack(play: Play, gallery: Gallery) -> bytes:
    plane, lookout = play.view.plane, play.view.lookout
    cards, table, backs = play.explainer.cards, lookout.table, lookout.sighter.backs
    packed = io.BytesIO()
    np.savez(
        packed,
        format=FORMAT,
        homographies=np.array([plane.homography, play.opening_plane.homography]),
        card_height=plane.card_height,
        cards=np.array([(card.number, bool(card.showing), card.lies == "gone") for card in cards]),
        corners=np.array([(card.corners, card.home) for card in cards], np.float32),
        origin=table.area.origin,
        size_px=table.area.size_px,
        # Only the table between the cards is kept, and coarsely: a saved game holds no picture of the room.
        table_levels=(table.levels * table.known[..., None]).astype(np.float16),
        table_known=table.known,
        backs=backs.thumbnails.astype(np.float16),
        picture_numbers=np.array([sight.number for sight in gallery.sights], int),
        pictures=np.array([sight.picture.flat for sight in gallery.sights], np.uint8).reshape(
            -1, SIDE, SIDE, 3
        ),
        pictures_whole=np.array([sight.whole for sight in gallery.sights], bool),
        tints=np.array([sight.picture.tint for sight in gallery.sights]).reshape(-1, 3),
    )
    return packed.getvalue()


def unpack(memory: bytes, deck: DeckReader, gallery: Gallery) -> Play:
    """The play as it stood. Its pictures go into the gallery."""
    try:
        saved = dict(np.load(io.BytesIO(memory), allow_pickle=False))
        if saved["format"] != FORMAT:
            raise UnreadableMemory("The table was saved by a newer Pelman.")
        now, opening = (
            Plane(homography, float(saved["card_height"])) for homography in saved["homographies"]
        )
        cards = [
            Card.resumed(number, corners, home, "up" if up else "down", bool(gone))
            for (number, up, gone), (corners, home) in zip(
                saved["cards"].tolist(), saved["corners"].astype(float), strict=True
            )
        ]
        width, height = saved["size_px"].tolist()
        area = Area(saved["origin"], (width, height))
        table = Tabletop(area, saved["table_levels"].astype(np.float32), saved["table_known"])
        numbers = saved["picture_numbers"].tolist()
        wholes = saved.get("pictures_whole", [True] * len(numbers))
        pictures = zip(numbers, saved["pictures"], saved["tints"], wholes, strict=True)
        gallery.sights = [
            Sight(n, Picture(flat, tint), whole=bool(whole)) for n, flat, tint, whole in pictures
        ]
        play = Play(now, table, cards, Backs.of(saved["backs"].astype(np.float32)), deck)
    except UnreadableMemory:
        raise
    except (ValueError, KeyError, EOFError, OSError, RuntimeError, zipfile.BadZipFile) as error:
        raise UnreadableMemory("The saved table is damaged.") from error
    play.opening_plane = opening
    return play
