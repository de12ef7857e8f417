"""Loads still pictures as people save them: turned, grey, transparent, 16-bit, CMYK or very large."""

import contextlib
import math
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

MOST_PIXELS = 120_000_000
WORKING_PIXELS = 16_000_000  # a larger picture is shrunk as it is loaded
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "JPEG2000", "PPM")
SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"II*\0", b"MM\0*", b"GIF8")
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
DAMAGED = "is damaged or cut short. Copy it again."
TOO_LARGE = f"has more than {MOST_PIXELS // 1_000_000} megapixels. Save a smaller copy."


class PictureError(Exception):
    """The message names the file and says what is wrong with it."""


def load_picture(path: str | Path) -> np.ndarray:
    """The picture upright, as blue-green-red bytes, and shrunk if it has more than WORKING_PIXELS."""
    return load_with_size(path)[0]


def load_with_size(path: str | Path) -> tuple[np.ndarray, tuple[int, int]]:
    """The same, with the width and height that the upright picture had before any shrinking."""
    if Path(path).is_dir():
        raise PictureError(f"{path} is a folder. Name the pictures in it.")
    try:
        with Path(path).open("rb") as file:
            start = file.read(12)
            try:
                return _decode(file)
            except UnidentifiedImageError:
                problem = _what_it_is(start)
            except Image.DecompressionBombError:
                problem = TOO_LARGE
            except Exception:  # Pillow's decoders raise many kinds
                problem = DAMAGED
    except FileNotFoundError:
        problem = "does not exist."
    except OSError as error:
        problem = f"cannot be opened: {error.strerror}."
    raise PictureError(f"{path} {problem}")


def _what_it_is(start: bytes) -> str:
    if not start:
        return "is empty."
    if start[4:8] == b"ftyp" and start[8:12] in HEIC_BRANDS:
        return "is a HEIC picture. Export it as JPEG, or set the iPhone to Camera > Formats > Most Compatible."
    if start.startswith(SIGNATURES) or start[8:12] == b"WEBP":
        return DAMAGED
    return "is not a picture that can be read. Use JPEG, PNG or WebP; for a video, use `companion watch`."


def _decode(file: BinaryIO) -> tuple[np.ndarray, tuple[int, int]]:
    Image.init()
    with warnings.catch_warnings(action="ignore"):  # about odd EXIF, and about sizes that are within our limit
        image: Image.Image = Image.open(file, formats=[name for name in FORMATS if name in Image.OPEN])
        width, height = image.size
        if width * height > MOST_PIXELS:
            raise Image.DecompressionBombError
        if (shrink := _shrink(image)) > 1:  # a JPEG can be decoded straight to a half or a quarter
            shrink = 2 if shrink == 2 else 4
            image.draft(None, (width // shrink, height // shrink))
        image.load()
        with contextlib.suppress(Exception):  # spoilt EXIF is no reason to refuse a good picture
            ImageOps.exif_transpose(image, in_place=True)
    if (width > height) != (image.width > image.height):
        width, height = height, width
    return _bgr(image), (width, height)


def _shrink(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))


def _bgr(image: Image.Image) -> np.ndarray:
    if image.mode.startswith(("I", "F")):  # deep grey, which Pillow would clip rather than scale
        levels = np.asarray(image)
        brightest = levels.max()
        white = next((white for white in (1, 255, 4095, 65535) if brightest <= white), brightest)
        image = Image.fromarray(cv2.convertScaleAbs(levels.astype(np.float32), alpha=255 / float(white)))
    if image.mode not in ("RGB", "RGBA", "L", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if image.mode == "RGBA":
        alpha = image.getchannel("A")
        # Some programs leave the alpha channel empty. Grey is behind the rest, so that white and black dice show.
        if alpha.getbbox() and alpha.getextrema() != (255, 255):
            image.paste((128, 128, 128, 255), mask=ImageOps.invert(alpha))
        image.putalpha(255)
    if (shrink := _shrink(image)) > 1:
        image = Image.merge(image.mode, [image.getchannel(band).reduce(shrink) for band in image.getbands()])
    return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)
