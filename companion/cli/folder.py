"""Where the commands keep the user's data."""

from pathlib import Path

import platformdirs


def data_folder(asked_for: Path | None) -> Path:
    return (asked_for or platformdirs.user_data_path("dice-companion", appauthor=False)).expanduser()
