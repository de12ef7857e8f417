"""The usual way to read dice, for comparison: blur, find round blobs, and call each cluster of blobs a die."""

import cv2
import numpy as np


class BlobReader:
    def __init__(self) -> None:
        settings = cv2.SimpleBlobDetector.Params()
        settings.filterByInertia, settings.minInertiaRatio = True, 0.6
        self._detector = cv2.SimpleBlobDetector.create(settings)

    def read(self, picture: np.ndarray, reach: float = 40) -> list[int]:
        grey = cv2.cvtColor(cv2.medianBlur(picture, 7), cv2.COLOR_BGR2GRAY)
        clusters: list[list[np.ndarray]] = []
        for blob in self._detector.detect(grey):  # DBSCAN, when one point is enough for a cluster
            pip = np.array(blob.pt)
            near = [any(np.hypot(*(pip - other)) < reach for other in cluster) for cluster in clusters]
            joined = [other for cluster, close in zip(clusters, near, strict=True) if close for other in cluster]
            clusters = [cluster for cluster, close in zip(clusters, near, strict=True) if not close] + [[*joined, pip]]
        return [len(cluster) for cluster in clusters]
