"""Frames from a video file, timed by the file's own clock."""

import os
from pathlib import Path
from typing import BinaryIO

import cv2

from companion.camera.capture import next_picture, prepare_opencv
from companion.camera.source import CameraError, Frame

STILLS = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".avif"}
TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will gladly play a text file


class Recording:
    def __init__(self, capture: cv2.VideoCapture, name: str, whole: bool = True) -> None:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # upright, as a phone shows it; the default varies by version
        fps = capture.get(cv2.CAP_PROP_FPS)
        self._capture, self._name, self._whole = capture, name, whole
        self._usual_step = 1 / fps if 1 <= fps <= 1000 else 1 / 30
        self._index, self._time, self._stamp = -1, 0.0, 0.0

    def read(self) -> Frame | None:
        picture = next_picture(self._capture)
        if picture is None:
            if not self._whole:
                raise CameraError(_cut_short(self._name))
            if self._index < 0:
                raise CameraError(_not_a_video(self._name))
            return None
        # Webcams slow down in dim light, so the stamps are truer than the average rate, where there are any.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._index >= 0:
            self._time += stamp - self._stamp if stamp > self._stamp else self._usual_step
        self._index, self._stamp = self._index + 1, stamp
        return Frame(picture, self._time, self._index)

    def close(self) -> None:
        self._capture.release()


def open_video(path: Path) -> Recording:
    if path.suffix.lower() in STILLS:
        raise CameraError(f"{path.name} is a still picture, not a video. Use `companion read` for pictures.")
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            whole = _promised_size(file) <= size
    except OSError as error:
        raise CameraError(f"{path.name} cannot be opened: {error.strerror}.") from None
    if not size:
        raise CameraError(f"{path.name} is empty.")
    prepare_opencv()
    address = str(path.absolute())  # FFmpeg would take the start of "12:30.mp4" for a protocol
    if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])  # least CPU time in all
    else:
        capture = cv2.VideoCapture(address)
    if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == TEXT_AS_VIDEO:
        capture.release()
        raise CameraError(_not_a_video(path.name) if whole else _cut_short(path.name))
    return Recording(capture, path.name, whole)


def _promised_size(file: BinaryIO) -> int:
    """The length that an AVI, Matroska or MP4 file claims, or 0. OpenCV ends a cut file without a word."""
    start = file.read(64)
    if start.startswith(b"RIFF"):
        size = int.from_bytes(start[4:8], "little")
        return 0 if size == 0xFFFFFFFF else size + 8  # all ones: written as a stream, length unknown
    if start.startswith(b"\x1a\x45\xdf\xa3") and (segment := start.find(b"\x18\x53\x80\x67\x01")) > 0:
        size = int.from_bytes(start[segment + 5 : segment + 12])
        return 0 if size == 2**56 - 1 else segment + 12 + size
    end = 0
    if start[4:8] == b"ftyp":
        file.seek(0)
        while (box := file.read(16))[4:8] in (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide"):
            size = int.from_bytes(box[8:16] if box[:4] == b"\0\0\0\1" else box[:4])
            if size < 8:
                break
            end += size
            file.seek(min(end, 2**40))
    return end


def _not_a_video(name: str) -> str:
    return f"{name} is not a video that can be played. Save it as MP4."


def _cut_short(name: str) -> str:
    return f"{name} is cut short. Copy or record it again."
