import os
from collections.abc import Iterator
from glob import glob
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from pelman.cli import BAD_INPUT, refuse
from pelman.commands.options import deck_option, folder, json_option
from pelman.commands.output import say, say_json
from vision.frames.frame import Image
from vision.photos.loading import PhotoError, load_photo
from vision.photos.stills import FoundCard, read_photos
from vision.scene import Deck

NAMED_BGR, BACK_BGR, UNSURE_BGR = (80, 220, 60), (255, 190, 60), (0, 170, 255)


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@deck_option
@click.option("--draw", type=folder, metavar="DIR", help="Save annotated copies in this folder.")
@json_option
def read(photos: tuple[str, ...], deck: Deck | None, draw: Path | None, as_json: bool) -> None:
    """Find and name the cards in photographs."""
    photos = tuple(photo for typed in photos for photo in _matching(typed))
    copies = dict(zip(photos, _copy_paths(photos, draw), strict=True)) if draw else {}
    readable: list[str] = []
    for number, cards in enumerate(read_photos(_loaded(photos, readable), deck or "standard")):
        photo = readable[number]
        name = os.fsencode(photo).decode(errors="replace")
        if as_json:
            say_json({"image": name, "cards": [_as_json(card) for card in cards]})
        else:
            say(_listing(name, cards))
        if draw:
            _save(_annotated(load_photo(photo), cards), copies[photo])
    if len(readable) < len(photos):
        raise click.exceptions.Exit(BAD_INPUT)


def _matching(typed: str) -> list[str]:
    """Windows' shells leave `*.jpg` and `~` to the program."""
    path = os.path.expanduser(typed)
    return [typed] if os.path.exists(typed) else sorted(glob(path)) or [path]


def _loaded(photos: tuple[str, ...], readable: list[str]) -> Iterator[Image]:
    """Those that can be read, whose names it adds to `readable`. Each of the others gets its line."""
    for photo in photos:
        try:
            bgr = load_photo(photo)
        except PhotoError as error:
            refuse(str(error))
        else:
            readable.append(photo)
            yield bgr


def _as_json(card: FoundCard) -> dict[str, Any]:
    return {
        "corners": np.rint(card.corners_px).astype(int).tolist(),
        "face": card.face,
        "rank": card.rank,
        "suit": card.suit,
        "picture": card.picture,
        "confidence": round(float(card.confidence), 3),
        "row": card.row,
        "column": card.column,
    }


def _label(card: FoundCard) -> str:
    if card.face == "down":
        return "back"
    if card.picture is not None:
        return f"#{card.picture}"
    return "JOKER" if card.rank == "JOKER" else (card.rank or "?") + (card.suit or "?")


def _listing(name: str, cards: list[FoundCard]) -> str:
    if not cards:
        return f"{name}: no cards found"
    up = sum(card.face == "up" for card in cards)
    lines = [f"{name}: {up} face up, {len(cards) - up} face down"]
    for row in sorted({card.row or 0 for card in cards}):
        in_row = sorted((card for card in cards if (card.row or 0) == row), key=lambda card: card.column or 0)
        lines.append((f"  row {row}: " if row else "  ") + " ".join(map(_label, in_row)))
    return "\n".join(lines)


def _annotated(bgr: Image, cards: list[FoundCard]) -> Image:
    for card in cards:
        corners = np.rint(card.corners_px).astype(np.int32)
        label = _label(card)
        colour = BACK_BGR if card.face == "down" else UNSURE_BGR if "?" in label else NAMED_BGR
        scale = max(0.4, cv2.arcLength(corners, closed=True) / 600)
        pen = max(1, round(2 * scale))
        cv2.polylines(bgr, [corners], True, colour, pen, cv2.LINE_AA)
        (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, scale, pen)
        x, y = (corners.mean(axis=0) + np.array((-width, height)) / 2).astype(int).tolist()
        cv2.rectangle(
            bgr, (x - 2 * pen, y - height - 2 * pen), (x + width + 2 * pen, y + 2 * pen), colour, -1
        )
        cv2.putText(bgr, label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), pen, cv2.LINE_AA)
    return bgr


def _copy_paths(photos: tuple[str, ...], folder: Path) -> Iterator[Path]:
    """One for each photograph, never that of another copy or of an original."""
    taken = {os.path.realpath(photo).casefold() for photo in photos}
    for photo in photos:
        path, number = folder / f"{Path(photo).stem}.jpg", 1
        while os.path.realpath(path).casefold() in taken:
            number += 1
            path = folder / f"{Path(photo).stem}-{number}.jpg"
        taken.add(os.path.realpath(path).casefold())
        yield path


def _save(bgr: Image, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(".jpg", bgr)[1].tobytes())
    except OSError as error:
        raise click.ClickException(
            f"{path} cannot be written: {error.strerror}. Give --draw another folder."
        ) from None
