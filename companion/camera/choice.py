"""Understands what was given as the source."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from companion.camera.address import SCHEMES, safe_name
from companion.camera.source import CameraError
from companion.messages import msg

SourceKind = Literal["auto", "camera", "file", "stream", "browser", "demo", "none"]

LONGEST = 2000
DEMO_NAME, BROWSER_NAME = "Demo table", "Browser camera"  # in cameras.json and on the command line
UNPRINTABLE = re.compile(r"[\0-\x1f\ud800-\udfff]")  # text that is not Unicode crashes OpenCV
LIKE_A_FILE = re.compile(r"^([/\\.~]|[a-z]:[/\\])|\.[a-z][a-z0-9]{1,4}$", re.I)
# As phone apps show it: an IP address, or a name with a port or ending in .local, and perhaps a login and a path.
WITHOUT_SCHEME = re.compile(
    r"([^/@]*@)?(\d{1,3}(\.\d{1,3}){3}(:\d+)?|[\w.-]+\.local(:\d+)?|[a-z][\w.-]+:\d{2,5})([/?]\S*)?", re.I
)
LIKE_AN_ADDRESS = re.compile(r"://|:.*@|[?&]\w+=")


@dataclass(frozen=True)
class Choice:
    kind: SourceKind
    name: str = ""  # safe to show, log and save
    address: str = field(default="", repr=False)  # a file's path or a stream's URL


KEYWORDS = {
    "auto": Choice("auto"),
    "browser": Choice("browser", BROWSER_NAME),
    "demo": Choice("demo", DEMO_NAME),
    "none": Choice("none"),
}


def choose(source: str | None) -> Choice:
    """Raises CameraError for a source that can never work. A camera that is missing may yet be plugged in."""
    text = "auto" if source is None else source.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':  # as Windows copies a path
        text = text[1:-1].strip()
    if not 0 < len(text) <= LONGEST or UNPRINTABLE.search(text):
        raise CameraError(
            msg("The source must be a camera's name or number, a video, a stream, browser, demo or none.")
        )
    if text.lower() in KEYWORDS:
        return KEYWORDS[text.lower()]
    scheme, found, rest = text.partition("://")
    if found and rest and scheme.lower() in SCHEMES:
        address = f"{scheme.lower()}://{rest}"
        return Choice("stream", safe_name(address), address)
    if number := re.fullmatch(r"(?:/dev/video)?([0-9]+)", text):
        return Choice("camera", number[1])
    # os.path, because pathlib raises on a name that is too long and on an unknown ~user.
    path = os.path.expanduser(text)  # noqa: PTH111
    if os.path.isfile(path):  # noqa: PTH113
        return Choice("file", Path(path).name, path)
    if found_host := WITHOUT_SCHEME.fullmatch(text):
        return choose(f"{'rtsp' if found_host[2].endswith((':554', ':8554')) else 'http'}://{text}")
    if LIKE_AN_ADDRESS.search(text):  # not repeated in the message, since it may hold a password
        raise CameraError(msg("That is not a stream address. It should begin like rtsp://camera or http://camera."))
    if LIKE_A_FILE.search(text):
        raise CameraError(msg("There is no video file at {path}.", path=text))
    return Choice("camera", text)
