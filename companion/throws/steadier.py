"""Holds the picture still while someone's hands sway the camera, so that the rest sees a fixed one."""

import math

import cv2
import numpy as np

from companion.throws.settings import Settings

STILL = np.eye(3)
WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Steadier:
    """Follows landmarks on the surface from a key frame. It works on thumbnails, in their pixels."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._view = STILL  # from the steady picture to the camera's
        self._key_view = STILL  # the same in the key frame, with any movement that may be the start of a sway
        self._key: np.ndarray | None = None
        self._steadied: np.ndarray | None = None
        self._landmarks: np.ndarray = np.empty((0, 2), np.float32)
        self._followed_at = self._moved_at = self._swayed_at = -math.inf

    def swaying(self, time: float) -> bool:
        return time - self._moved_at < self._settings.quiet_s

    def follow(self, thumbnail: np.ndarray, time: float, things: np.ndarray) -> None:
        """`things` marks hands and dice, which make bad landmarks."""
        settings = self._settings
        if not self.swaying(time) and time - self._followed_at < settings.moment_s:
            return  # a camera that has been still is checked only now and then
        if not self.swaying(time):
            self._key_view = self._view  # any last movement was only a bump
        self._followed_at, detail = time, _detail(thumbnail)
        (shift, agreeing), view = self._shift_since_key(detail), self._view
        if shift is not None:
            moved = _reach(shift, detail.shape) > settings.sway_px
            # One movement is a bump, and the picture stays as the camera gives it. Several are a sway.
            if moved and self.swaying(time):
                self._swayed_at = time
            view = shift @ self._key_view
            if time - self._swayed_at < settings.quiet_s:
                view = self._view = self._limited(view, detail.shape)
            if moved:
                self._moved_at = time
            elif agreeing > settings.clearly_less_ratio * len(self._landmarks):
                return
        corners = cv2.goodFeaturesToTrack(
            detail, settings.landmarks, 0.03, min(detail.shape) / 10, mask=(~things).view(np.uint8), blockSize=5
        )
        self._key, self._key_view = detail, view
        self._landmarks = self._landmarks[:0] if corners is None else corners.reshape(-1, 2)

    def let_go(self, time: float) -> None:
        """Shows the whole of the camera's picture again, if the camera has been put down."""
        if self._view is not STILL and time - self._moved_at > self._settings.long_wait_s:
            self._view = self._key_view = STILL

    def steady_thumbnail(self, thumbnail: np.ndarray, before: np.ndarray) -> np.ndarray:
        """What has swayed out of view stays as it was `before`, so that the border does not seem to change."""
        if self._view is STILL:
            return thumbnail
        size = thumbnail.shape[1::-1]
        return cv2.warpAffine(thumbnail, self._matrix(1), size, before.copy(), WARP, cv2.BORDER_TRANSPARENT)

    def steady(self, picture: np.ndarray, scale: float, changed: bool) -> np.ndarray:
        """`scale` is the thumbnail's size over the picture's. This is costly, so it is redone only if `changed`."""
        if self._view is STILL:
            self._steadied = None
            return picture
        if changed or self._steadied is None:
            size = picture.shape[1::-1]
            self._steadied = cv2.warpAffine(picture, self._matrix(scale), size, None, WARP, cv2.BORDER_REPLICATE)
        return self._steadied

    def in_camera(self, x: float, y: float, scale: float) -> tuple[float, float]:
        """Where a point of the steady picture is in the camera's."""
        across, down = (self._matrix(scale) @ (x, y, 1)).tolist()
        return across, down

    def _matrix(self, scale: float) -> np.ndarray:
        return self._view[:2] / (1, 1, scale)

    def _shift_since_key(self, detail: np.ndarray) -> tuple[np.ndarray | None, int]:
        """How the surface has moved, if most landmarks from all over the picture agree, and how many do."""
        settings, then = self._settings, self._landmarks
        if self._key is None or len(then) < settings.min_landmarks:
            return None, 0
        now, found, _ = cv2.calcOpticalFlowPyrLK(self._key, detail, then, then.copy(), winSize=(13, 13), maxLevel=1)
        then, now = then[found.ravel() == 1], now[found.ravel() == 1]
        if len(then) < settings.min_landmarks:
            return None, 0
        matrix, fits = cv2.estimateAffinePartial2D(then, now, ransacReprojThreshold=settings.sway_px, maxIters=50)
        agreeing = then[fits.ravel() == 1]
        if matrix is None or len(agreeing) < max(settings.min_landmarks, len(then) / 3):
            return None, 0
        if cv2.contourArea(cv2.convexHull(agreeing)) < settings.small_share * detail.size:
            return None, 0
        return np.vstack([matrix, (0, 0, 1)]), len(agreeing)

    def _limited(self, view: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
        """A camera that wanders off drags the steady picture after it, or too little would be left in view."""
        share = self._settings.max_sway_share * max(shape) / max(_reach(view, shape), 1e-9)
        return view if share >= 1 else STILL + share * (view - STILL)


def _detail(thumbnail: np.ndarray) -> np.ndarray:
    """The pattern of the surface, without the light on it."""
    grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(grey, 2, cv2.blur(grey, (9, 9)), -2, 128)


def _reach(view: np.ndarray, shape: tuple[int, ...]) -> float:
    """The furthest that it moves a corner of the picture."""
    height, width = shape
    return float(np.abs((view - STILL) @ [(0, width, 0, width), (0, 0, height, height), (1, 1, 1, 1)]).max())
