"""The one interface behind which every source of pictures stands."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from companion.messages import Malformed, msg

USE_BROWSER = msg("The camera page can also use this browser's camera, or a phone's.")


@dataclass(frozen=True)
class Frame:
    picture: np.ndarray  # blue-green-red bytes
    time: float  # seconds on the source's own clock
    index: int  # counts from 0


class CameraError(Malformed):
    """A source cannot give pictures. The message says what happened and what to do."""


class Source(Protocol):
    def read(self) -> Frame | None:
        """The next frame, or None after the last. Files and the demo do not wait: pacing is the caller's job."""

    def close(self) -> None: ...
