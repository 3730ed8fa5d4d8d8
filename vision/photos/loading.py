"""Photographs, however they were saved, as upright 8-bit BGR pictures."""

import io
import os
import struct
import warnings
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from vision.frames.address import is_address
from vision.frames.frame import Image

# Room for a 108-megapixel phone; decoding that many takes over a gigabyte.
MOST_PHOTO_PIXELS = 120_000_000
MOST_FRAME_PIXELS = 4096 * 2304
# Pillow knows more, but some of its other readers run outside programs.
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "AVIF")
# White cards cut out on a clear ground would vanish on white, and dark backs on black.
BEHIND_TRANSPARENCY = (128, 128, 128)

PIL.Image.MAX_IMAGE_PIXELS = None  # the limits above take its place
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")  # remarks on odd metadata

_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, struct.error)
_DAMAGED = "is truncated or damaged. Copy or save it again."
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"II*\0", b"MM\0*", b"GIF8")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


class PhotoError(Exception):
    """The message is one line: the cause, then a next step."""


def load_photo(path: str | os.PathLike[str]) -> Image:
    if is_address(os.fspath(path)):
        raise PhotoError("That is an address, not a file. Save the picture and give its file name.")
    name = os.fsencode(path).decode(errors="replace")
    if os.path.isdir(path):
        raise PhotoError(f"{name} is a folder. Give the photographs in it.")
    try:
        with Path(path).open("rb") as file:
            return _decode(file, name, FORMATS, MOST_PHOTO_PIXELS)
    except FileNotFoundError:
        raise PhotoError(f"There is no file {name}. Check its name and folder.") from None
    except OSError as error:
        raise PhotoError(f"{name} cannot be read: {error.strerror or error}. Try a copy of it.") from None


def decode_frame(jpeg: bytes) -> Image:
    """A frame sent over the network, which must be a JPEG no larger than a video camera's."""
    if jpeg and not jpeg.startswith(b"\xff\xd8"):
        raise PhotoError("The frame is not a JPEG. Reload the camera page.")
    return _decode(io.BytesIO(jpeg), "The frame", ("JPEG",), MOST_FRAME_PIXELS)


def _decode(file: BinaryIO, name: str, formats: tuple[str, ...], most_pixels: int) -> Image:
    head = file.read(16)
    file.seek(0)
    try:
        picture = PIL.Image.open(file, formats=formats)
    except _DAMAGE:
        raise PhotoError(f"{name} {_why_unreadable(head)}") from None
    if picture.width * picture.height > most_pixels:
        raise PhotoError(
            f"{name} is too large: {picture.width} by {picture.height} pixels, where the limit is "
            f"{most_pixels // 1_000_000} megapixels. Use a smaller size."
        )
    try:
        picture.load()
    except _DAMAGE:
        raise PhotoError(f"{name} {_DAMAGED}") from None
    with suppress(*_DAMAGE):  # spoiled metadata is no reason to refuse a sound picture
        PIL.ImageOps.exif_transpose(picture, in_place=True)
    rgb = _flatten(picture)
    del picture  # at 50 megapixels each copy is 200 MB
    pixels = np.asarray(rgb)
    del rgb
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)


def _why_unreadable(head: bytes) -> str:
    if not head:
        return "is empty. Copy or save it again."
    if head[4:8] == b"ftyp" and head[8:12] in _HEIC_BRANDS:
        return (
            "is a HEIC picture, which Pelman cannot read. Export it as JPEG, or on an iPhone choose "
            "Settings, Camera, Formats, Most Compatible."
        )
    if head.startswith(_SIGNATURES) or head[8:12] in (b"WEBP", b"avif"):
        return _DAMAGED
    if head[4:8] == b"ftyp" or head.startswith(b"\x1aE\xdf\xa3") or head[8:12] == b"AVI ":
        return "is a video, not a picture. Try `pelman watch` on it."
    return "is not a picture that Pelman can read. Give a JPEG, PNG, WebP or TIFF file."


def _flatten(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith(("I", "F")):  # deep greys, which Pillow would clip rather than scale
        grey = np.nan_to_num(np.asarray(picture, np.float32))
        white = 1 if picture.mode == "F" and grey.max() <= 1 else max(65535, float(grey.max()))
        picture = PIL.Image.fromarray(cv2.convertScaleAbs(grey, alpha=255 / white))
    if picture.has_transparency_data:
        layer = picture.convert("RGBA")
        picture = PIL.Image.new("RGB", layer.size, BEHIND_TRANSPARENCY)
        picture.paste(layer, mask=layer)
    return picture if picture.mode == "RGB" else picture.convert("RGB")
