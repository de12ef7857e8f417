"""Frames from a network camera or a phone's webcam app."""

import base64
import http.client
from contextlib import closing
from urllib.parse import unquote, urlsplit

import cv2

from companion.camera.address import safe_name
from companion.camera.capture import LiveCapture, await_picture, prepare_opencv
from companion.camera.source import CameraError
from companion.camera.video import Recording
from companion.messages import Text, joined, msg

TIME_LIMITS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 5_000]
ONE_THREAD = [cv2.CAP_PROP_N_THREADS, 1]  # each further thread of a decoder holds a frame back
FROZEN_AFTER = 12.0  # compression can make a still table identical from one key frame to the next
FIRST_PICTURES = 1.0  # seconds of failed reads to allow for each
PROBE_TIMEOUT = 3.0
USE_VIDEO = msg("Give the address of its video, which the app shows and which often ends in /video.")


def open_stream(address: str) -> LiveCapture | Recording:
    prepare_opencv()
    name = safe_name(address)
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, TIME_LIMITS + ONE_THREAD)
    if capture.isOpened():
        if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1:  # it has an end, so it is a file on a server
            return Recording(capture, name)
        if capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG"):
            # Undecoded, since OpenCV would squash every frame to the size of the first when a phone is turned.
            capture.set(cv2.CAP_PROP_FORMAT, -1)
        if all(await_picture(capture, FIRST_PICTURES) is not None for _ in range(2)):  # a snapshot gives one
            lost = msg("The stream {stream} has dropped. Check the network, or type the throws.", stream=name)
            return LiveCapture(capture, lost, FROZEN_AFTER, may_repeat=True)
        capture.release()
    raise CameraError(_why_not(address, name))


def _why_not(address: str, name: str) -> Text:
    status, content = _probe(address)
    give_password = msg(
        "Passwords are never saved: give the address again, like {scheme}://name:password@camera/video.",
        scheme=name.partition(":")[0],
    )
    if status in (401, 403):
        return joined([msg("The stream {stream} wants a password, or a different one.", stream=name), give_password])
    if status == 404:
        return joined([msg("The stream {stream} has nothing at that path.", stream=name), USE_VIDEO])
    if status == 200 and content == "text/html":
        return joined([msg("The address at {stream} is a web page, not a video.", stream=name), USE_VIDEO])
    if status == 200 and content.startswith("image/"):
        return joined([msg("The address at {stream} gives one still picture, not a video.", stream=name), USE_VIDEO])
    if address.startswith("http"):
        return msg("The stream {stream} does not answer. Check its address and the network.", stream=name)
    return joined(
        [
            msg(
                "The stream {stream} does not answer. Check its address and the network, and any password.", stream=name
            ),
            give_password,
        ]
    )


def _probe(address: str) -> tuple[int, str]:
    """The HTTP status and content type, of which OpenCV says nothing; 0 when there is no answer."""
    try:
        parts = urlsplit(address)
        kind = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}[parts.scheme]
        login = base64.b64encode(unquote(f"{parts.username}:{parts.password or ''}").encode()).decode()
        headers = {"Authorization": f"Basic {login}"} if parts.username else {}
        with closing(kind(parts.netloc.rpartition("@")[2], timeout=PROBE_TIMEOUT)) as connection:
            connection.request("GET", (parts.path or "/") + (f"?{parts.query}" if parts.query else ""), headers=headers)
            with connection.getresponse() as response:
                return response.status, response.headers.get_content_type()
    except (KeyError, ValueError, OSError, http.client.HTTPException):
        return 0, ""
