"""What the camera tells the table about itself."""

from dataclasses import dataclass
from typing import Literal

from companion.messages import Words


@dataclass(frozen=True)
class CameraStatus:
    source: Words = ""
    state: Literal["none", "opening", "live", "demo", "fault", "ended"] = "none"
    message: Words = ""  # what happened and what to do
