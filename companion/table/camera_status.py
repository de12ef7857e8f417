"""What the camera tells the table about itself."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class CameraStatus:
    source: str = ""
    state: Literal["none", "opening", "live", "demo", "fault", "ended"] = "none"
    message: str = ""  # what happened and what to do
