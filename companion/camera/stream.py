"""Frames from a network camera or a phone. The address may hold a password, so only `safe_name` is ever shown."""

import re

import cv2

from companion.camera.capture import LiveCapture, prepare_opencv
from companion.camera.source import CameraError
from companion.camera.video import Recording

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "rtp", "srt", "tcp", "udp")
TIME_LIMITS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 5_000]
ONE_THREAD = [cv2.CAP_PROP_N_THREADS, 1]  # each further thread of a decoder holds a frame back
FROZEN_AFTER = 12.0  # compression can make a still table identical from one key frame to the next


def safe_name(address: str) -> str:
    """Only the scheme and host: cameras take passwords in the path and the query too."""
    scheme, _, rest = address.partition("://")
    # An @ further on may end a password that holds a slash, and then the host cannot be told from it.
    host = re.fullmatch(r"(?:[^/?#]*@)?((?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?)(?:[/?#][^@]*)?", rest)
    return f"{scheme}://{host[1] if host else '...'}"


def open_stream(address: str) -> LiveCapture | Recording:
    prepare_opencv()
    name = safe_name(address)
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, TIME_LIMITS + ONE_THREAD)
    if not capture.isOpened():
        raise CameraError(f"The stream {name} does not answer. Check its address, its password and the network.")
    if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1:  # it has an end, so it is a file on a server
        return Recording(capture, name)
    return LiveCapture(capture, f"The stream {name} has dropped. Check the network, or type the throws.", FROZEN_AFTER)
