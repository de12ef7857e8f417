import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from companion.camera.pictures import PictureError, load_picture, load_with_size
from tests.camera.fakes import table_with

CLEAN = table_with((5, 60, 40), (2, 150, 70), size=(200, 120))
RGB = Image.fromarray(CLEAN[:, :, ::-1].copy())
GREY = np.asarray(RGB.convert("L"))
T = Image.Transpose
STORED_AS = {2: T.FLIP_LEFT_RIGHT, 3: T.ROTATE_180, 4: T.FLIP_TOP_BOTTOM, 5: T.TRANSPOSE, 6: T.ROTATE_90}
STORED_AS |= {7: T.TRANSVERSE, 8: T.ROTATE_270}


def assert_like(picture, clean):
    assert (picture.shape, picture.dtype) == (clean.shape, np.uint8)
    assert np.abs(picture.astype(int) - clean).mean() < 3


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.JPG", "RGB"),
        ("a.jpg", "CMYK"),
        ("a.tif", "CMYK"),
        ("a.png", "RGBA"),
        ("a.png", "P"),
        ("a.gif", "P"),
        ("a.webp", "RGB"),
        ("a.webp", "RGBA"),
        ("a.bmp", "RGB"),
        ("dés à 骰子.png", "RGB"),
    ],
)
def test_colour_pictures_load_like_the_clean_one(tmp_path, name, mode):
    RGB.convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name)
    assert_like(load_picture(tmp_path / name), CLEAN)


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("a.jpg", RGB.convert("L")),
        ("a.png", RGB.convert("LA")),
        ("a.png", Image.fromarray(GREY.astype(np.uint16) * 257)),
        ("a.tif", Image.fromarray(GREY.astype(">u2").byteswap())),
        ("a.tif", Image.fromarray(GREY.astype(np.uint16) * 16)),
        ("a.tif", Image.fromarray(GREY.astype(np.float32) / 255)),
    ],
    ids=["8-bit", "alpha", "16-bit", "big-endian", "12-bit", "float"],
)
def test_grey_pictures_keep_their_levels(tmp_path, name, image):
    image.save(tmp_path / name)
    assert_like(load_picture(tmp_path / name), np.dstack([GREY] * 3))


@pytest.mark.parametrize("ending", ["jpg", "png", "webp", "tif"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_every_exif_rotation_is_undone(tmp_path, ending, orientation):
    RGB.transpose(STORED_AS[orientation]).save(path := tmp_path / f"a.{ending}", exif=turned(orientation))
    picture, size = load_with_size(path)
    assert_like(picture, CLEAN)
    assert size == (200, 120)


def test_spoilt_exif_is_ignored(tmp_path):
    RGB.save(tmp_path / "a.jpg", exif=b"Exif\0\0MM\0*\0\0\0\x08\xff\xff spoilt")
    assert_like(load_picture(tmp_path / "a.jpg"), CLEAN)


def test_what_is_transparent_is_grey_unless_everything_is(tmp_path):
    image = RGB.copy()
    image.putalpha(0)
    image.save(tmp_path / "unused alpha.png")
    image.putalpha(Image.fromarray((GREY[0, 0] != GREY).astype(np.uint8) * 255))
    image.save(tmp_path / "cut out.png")
    assert_like(load_picture(tmp_path / "unused alpha.png"), CLEAN)
    assert load_picture(tmp_path / "cut out.png")[0, 0].tolist() == [128, 128, 128]


@pytest.mark.parametrize("ending", ["jpg", "png"])
def test_a_huge_picture_is_shrunk_and_its_upright_size_is_given(tmp_path, monkeypatch, ending):
    monkeypatch.setattr("companion.camera.pictures.WORKING_PIXELS", 30_000)
    RGB.resize((400, 240)).transpose(T.ROTATE_90).save(path := tmp_path / f"a.{ending}", exif=turned(6))
    picture, size = load_with_size(path)
    assert_like(picture, CLEAN)
    assert size == (400, 240)


def saved(kind):
    RGB.save(file := io.BytesIO(), kind)
    return file.getvalue()


def claiming(width, height):
    png = saved("PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


BAD = {
    "empty": (b"", "is empty"),
    "text": (b"Ada, Bo", "is not a picture"),
    "PostScript": (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "is not a picture"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is a HEIC picture. Export it as JPEG"),
    "only a header": (saved("JPEG")[:20], "is damaged or cut short"),
    **{f"half a {k}": (saved(k)[: len(saved(k)) // 2], "is damaged or cut short") for k in ("JPEG", "PNG", "WEBP")},
    "too large": (claiming(12_000, 11_000), "has more than 120 megapixels"),
    "far too large": (claiming(60_000, 60_000), "has more than 120 megapixels"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_named_with_its_fault(tmp_path, kind):
    content, problem = BAD[kind]
    (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(PictureError, match=f"a.jpg {problem}"):
        load_picture(tmp_path / "a.jpg")


def test_a_folder_or_a_missing_file_is_named(tmp_path):
    with pytest.raises(PictureError, match="is a folder"):
        load_picture(tmp_path)
    with pytest.raises(PictureError, match="gone does not exist"):
        load_picture(tmp_path / "gone")
