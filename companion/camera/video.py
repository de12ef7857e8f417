"""Frames from a video file, timed by the file's own clock."""

from pathlib import Path

import cv2

from companion.camera.capture import next_picture, prepare_opencv
from companion.camera.source import CameraError, Frame
from companion.messages import Text, msg

STILLS = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".avif"}
WHOLE = 0.9  # of the frames that a file claims: its sound may run on after the last picture
TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will gladly play a text file


class Recording:
    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # upright, as a phone shows it; the default varies by version
        fps = capture.get(cv2.CAP_PROP_FPS)
        self._capture, self._name = capture, name
        self._usual_step = 1 / fps if 1 <= fps <= 1000 else 1 / 30
        self._index, self._time, self._stamp = -1, 0.0, 0.0

    def read(self) -> Frame | None:
        picture = next_picture(self._capture)
        if picture is None:
            if self._index < 0:
                raise CameraError(_not_a_video(self._name))
            if self._is_cut_short():
                raise CameraError(msg("{file} is cut short. Copy or record it again.", file=self._name))
            return None
        # Webcams slow down in dim light, so the stamps are truer than the average rate, where there are any.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._index >= 0:
            self._time += stamp - self._stamp if stamp > self._stamp else self._usual_step
        self._index, self._stamp = self._index + 1, stamp
        return Frame(picture, self._time, self._index)

    def close(self) -> None:
        self._capture.release()

    def _is_cut_short(self) -> bool:
        """OpenCV ends a cut file without a word. Its count may be only length times rate, so compare the time too."""
        seen = max(self._index, self._time / self._usual_step) + 1
        return seen + 2 < WHOLE * self._capture.get(cv2.CAP_PROP_FRAME_COUNT)


def open_video(path: Path) -> Recording:
    if path.suffix.lower() in STILLS:
        raise CameraError(
            msg("{file} is a still picture, not a video. Use `companion read` for pictures.", file=path.name)
        )
    try:
        with path.open("rb") as file:
            empty = not file.read(1)
    except OSError as error:
        raise CameraError(msg("{file} cannot be opened: {cause}.", file=path.name, cause=error.strerror)) from None
    if empty:
        raise CameraError(msg("{file} is empty.", file=path.name))
    prepare_opencv()
    address = str(path.absolute())  # FFmpeg would take the start of "12:30.mp4" for a protocol
    if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])  # least CPU time in all
    else:
        capture = cv2.VideoCapture(address)
    if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == TEXT_AS_VIDEO:
        capture.release()
        raise CameraError(_not_a_video(path.name))
    return Recording(capture, path.name)


def _not_a_video(name: str) -> Text:
    return msg("{file} is not a video that can be played, or is cut short. Save it again as MP4.", file=name)
