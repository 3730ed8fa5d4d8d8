"""Outside art: whole decks, table textures, hands, clip art and fonts. Training works without any of it."""

import string
import warnings
import zlib
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from referee.observations import RANKS, SUITS
from training.paint import blend, plain, trimmed
from vision.frames.frame import Image

Font = dict[str, Image]  # a mask for each letter
LETTERS = [*string.ascii_uppercase, *string.digits, "10"]
CLIPS_A_FOLDER = 120  # or a thousand stars and icons would crowd out the rest
CLIP_PX = 128
UNSUITABLE_FONTS = ("ital", "obli", "math", "symbol", "ding", "thin", "hair", "light", "keyb", "d05", "z003")


@dataclass
class Art:
    decks: list[dict[str, Image]] = field(default_factory=list)
    backs: list[Image] = field(default_factory=list)
    tables: list[Image] = field(default_factory=list)
    hands: list[Image] = field(default_factory=list)  # from above, with the wrist at the right
    clips: list[Image] = field(default_factory=list)
    fonts: list[list[Font]] = field(default_factory=list)  # by family


@dataclass(frozen=True)
class Sources:
    art: Path | None = None  # holds decks/NAME/{10H,back*}.png, tables/**/*.jpg and hands/*.webp
    clip_art: Path | None = None
    fonts: Path | None = None


def load(sources: Sources, held_out: bool = False) -> Art:
    """The art to train on, or the rest: the last deck, and a sixth of the font families and clip art."""
    art = Art(fonts=_fonts(sources.fonts, held_out))
    if sources.art:
        folders = sorted(path.parent for path in sources.art.glob("decks/*/AS.png"))
        for folder in folders[-1:] if held_out else folders[:-1]:
            art.decks.append({r + s: _card(folder / f"{r}{s}.png") for r in RANKS for s in SUITS})
            art.backs += [_card(path) for path in sorted(folder.glob("back*.png"))]
        art.tables = [_read(path)[..., :3].copy() for path in sorted(sources.art.glob("tables/**/*.jpg"))]
        art.hands = [_read(path) for path in sorted(sources.art.glob("hands/*.webp"))]
    if sources.clip_art:
        for folder in sorted(sources.clip_art.iterdir()):
            # Clip art of playing cards would be cards with no label.
            paths = [
                path for path in folder.rglob("*.png") if "card" not in path.as_posix()[len(str(folder)) :]
            ]
            paths = sorted((path for path in paths if _is_small(path)), key=lambda path: _lot(path.name))
            chosen = [path for path in paths[:CLIPS_A_FOLDER] if (_lot(path.name) % 6 == 0) == held_out]
            art.clips += [clip for path in chosen if (clip := _clip(path)) is not None]
    return art


def _lot(name: str) -> int:
    return zlib.crc32(name.encode())


def _is_small(path: Path) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path) as picture:
            return picture.width * picture.height < 1_000_000
    except (OSError, Pillow.DecompressionBombError):
        return False


def _read(path: Path) -> Image:
    with Pillow.open(path) as picture:
        return cv2.cvtColor(np.array(picture.convert("RGBA")), cv2.COLOR_RGBA2BGRA)


def _card(path: Path) -> Image:
    card = _read(path)
    flat = blend(plain((card.shape[1], card.shape[0]), (255, 255, 255)), card[..., :3].copy(), card[..., 3])
    return flat[2:-2, 2:-2].copy()  # without the drawn outline, which real cards lack


def _clip(path: Path) -> Image | None:
    clip = trimmed(_read(path))
    if min(clip.shape[:2]) < max(24, max(clip.shape[:2]) / 2.5):
        return None
    scale = CLIP_PX / max(clip.shape[:2])
    return cv2.resize(clip, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _fonts(folder: Path | None, held_out: bool) -> list[list[Font]]:
    families: dict[str, list[Font]] = {}
    for path in sorted(folder.rglob("*.[ot]tf")) if folder else []:
        face = ImageFont.truetype(path, 64)
        family, style = (name or "" for name in face.getname())
        if any(word in f"{family} {style}".lower() for word in UNSUITABLE_FONTS):
            continue
        if (_lot(family.split()[0]) % 6 == 0) == held_out:
            font = {letter: _letter(face, letter) for letter in LETTERS}
            if all(mask.size for mask in font.values()):
                families.setdefault(family, []).append(font | _rare_letters(face))
    built_in = ImageFont.load_default(64)
    font = {letter: _letter(built_in, letter) for letter in LETTERS}
    return list(families.values()) or [[font | _rare_letters(built_in)]]


def _rare_letters(face: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Font:
    de, missing = _letter(face, "Д"), _letter(face, "\uffff")
    if np.array_equal(de, missing) or not de.size:  # then it is drawn, in the pointed form
        strokes = np.array([(4, 52), (4, 42), (10, 42), (23, 3), (36, 42), (4, 42), (42, 42), (42, 52)])
        de = trimmed(cv2.polylines(np.zeros((56, 48), np.uint8), [strokes], False, (255,), 5, cv2.LINE_AA))
    return {"Kn": _letter(face, "Kn"), "Д": de}


def _letter(face: ImageFont.FreeTypeFont | ImageFont.ImageFont, letter: str) -> Image:
    canvas = Pillow.new("L", (160, 128))
    ImageDraw.Draw(canvas).text((16, 16), letter, 255, face)
    return trimmed(np.array(canvas))
