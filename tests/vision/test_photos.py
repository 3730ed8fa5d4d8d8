import io
import struct
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import PIL.Image
import PIL.ImageFile
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.photos.loading import PhotoError, decode_frame, load_photo

BGR = np.full((32, 48, 3), 200, np.uint8)
BGR[:16, :16] = (30, 30, 220)
BGR[16:, 32:] = (200, 60, 20)
GREY = cv2.cvtColor(BGR, cv2.COLOR_BGR2GRAY)


def saved(kind, mode="RGB", bgr=BGR, **options):
    file = io.BytesIO()
    PIL.Image.fromarray(bgr[..., ::-1].copy()).convert(mode).save(file, kind, **options)
    return file.getvalue()


def encoded(extension, pixels):
    return cv2.imencode(extension, pixels)[1].tobytes()


def decode_photo(data):
    with TemporaryDirectory() as folder:
        path = Path(folder, "photo")
        path.write_bytes(data)
        return load_photo(path)


def assert_shows(picture, expected=BGR):
    assert (picture.shape, picture.dtype) == (expected.shape, np.uint8)
    assert picture.flags.c_contiguous and picture.flags.writeable
    assert cv2.absdiff(picture, np.ascontiguousarray(expected)).mean() < 5


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("TIFF", "CMYK"), ("TIFF", "RGB")],
        *[("WEBP", "RGB"), ("BMP", "RGB"), ("GIF", "RGB"), ("PPM", "RGB")],
    ],
)
def test_colours_survive_any_way_of_saving(kind, mode):
    assert_shows(decode_photo(saved(kind, mode)))


@pytest.mark.parametrize("extension", [".png", ".tiff"])
def test_sixteen_bits_are_scaled_not_clipped(extension):
    assert_shows(decode_photo(encoded(extension, BGR.astype(np.uint16) * 257)))
    assert_shows(decode_photo(encoded(extension, GREY.astype(np.uint16) * 257)), np.dstack([GREY] * 3))


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "L"), ("PNG", "LA")])
def test_grey_comes_as_three_channels(kind, mode):
    assert_shows(decode_photo(saved(kind, mode)), np.dstack([GREY] * 3))


def test_what_is_transparent_does_not_show():
    alpha = np.full(GREY.shape, 255, np.uint8)
    alpha[:16, :16] = 0
    expected = BGR.copy()
    expected[:16, :16] = 128
    assert_shows(decode_photo(encoded(".png", np.dstack([BGR, alpha]))), expected)


AS_STORED = {
    1: BGR,
    2: BGR[:, ::-1],
    3: BGR[::-1, ::-1],
    4: BGR[::-1],
    5: BGR.transpose(1, 0, 2),
    6: np.rot90(BGR),
    7: np.rot90(BGR, 2).transpose(1, 0, 2),
    8: np.rot90(BGR, -1),
}


@pytest.mark.parametrize("orientation", AS_STORED)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_exif_turns_the_picture_upright(kind, orientation):
    exif = PIL.Image.Exif()
    exif[0x0112] = orientation
    assert_shows(decode_photo(saved(kind, bgr=AS_STORED[orientation], exif=exif)))


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_spoiled_exif_is_ignored():
    assert_shows(decode_photo(saved("JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\xff\xffrubbish")))


def test_fifty_megapixels_come_whole():
    picture = decode_photo(encoded(".jpg", np.full((6144, 8192), 90, np.uint8)))
    assert (picture.shape, picture[-1, -1].tolist()) == ((6144, 8192, 3), [90, 90, 90])


@pytest.mark.parametrize("name", ["Tisch für Zoë 🂡.png", "misnamed.jpg", "misnamed.heic", "no extension"])
def test_the_name_does_not_matter(name, tmp_path):
    (tmp_path / name).write_bytes(saved("PNG"))
    assert_shows(load_photo(tmp_path / name))


NOISE = np.random.default_rng(0).integers(0, 255, (64, 64, 3), dtype=np.uint8)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100), "is a HEIC picture.*JPEG"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(100), "is a HEIC picture.*JPEG"),
        (b"\0\0\0\x18ftypisom\0\0\0\0isomiso2" + bytes(100), "is a video"),
        (b"Ann 7, Ben 5\n", "is not a picture"),
        (saved("JPEG", bgr=NOISE)[:-500], "is truncated"),
        (saved("JPEG", bgr=NOISE)[:30], "is truncated"),
        (saved("PNG", bgr=NOISE)[:-500], "is truncated"),
    ],
    ids=["empty", "heic", "heif", "video", "text", "cut jpeg", "cut header", "cut png"],
)
def test_a_refusal_names_the_file_and_the_cause(data, cause, tmp_path):
    (tmp_path / "table.jpg").write_bytes(data)
    with pytest.raises(PhotoError, match=rf"table\.jpg {cause}"):
        load_photo(tmp_path / "table.jpg")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(PhotoError, match=r"no file .*gone\.jpg"):
        load_photo(tmp_path / "gone.jpg")
    with pytest.raises(PhotoError, match="is a folder"):
        load_photo(tmp_path)


def jpeg_claiming(width, height):
    data = saved("JPEG")
    at = data.index(b"\xff\xc0") + 5
    return data[:at] + struct.pack(">HH", height, width) + data[at + 4 :]


def png_claiming(width, height):
    data = saved("PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("decode", "data"),
    [
        (decode_photo, png_claiming(100_000, 100_000)),
        (decode_photo, jpeg_claiming(12_000, 11_000)),
        (decode_frame, jpeg_claiming(4000, 3000)),
    ],
    ids=["png", "jpeg", "frame"],
)
def test_a_vast_picture_is_refused_before_it_is_decoded(decode, data, monkeypatch):
    monkeypatch.setattr(PIL.ImageFile.ImageFile, "load", lambda _: pytest.fail("it was decoded"))
    with pytest.raises(PhotoError, match=r"too large.*megapixels"):
        decode(data)


def test_a_frame_must_be_a_jpeg():
    assert_shows(decode_frame(saved("JPEG")))
    with pytest.raises(PhotoError, match="not a JPEG"):
        decode_frame(saved("PNG"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    kind=st.sampled_from(["JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP"]),
    at=st.integers(0, 400),
    junk=st.binary(max_size=4),
    kept=st.sampled_from([None, -1, 200, 20]),
)
def test_a_spoiled_file_gives_a_picture_or_one_line(kind, at, junk, kept):
    data = saved(kind)
    try:
        picture = decode_photo((data[:at] + junk + data[at + len(junk) :])[:kept])
    except PhotoError as error:
        assert "\n" not in str(error)
    else:
        assert (picture.shape[2], picture.dtype) == (3, np.uint8)
