"""A data folder as each release wrote it. Never change a released one."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.storage.database import FILE_NAME


def sample(release):
    return Path(__file__).with_name(f"release-{release}")


def restored(release, folder):
    shutil.copytree(sample(release), folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("games.sql", "states.*"))
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript("PRAGMA synchronous = OFF;" + (sample(release) / "games.sql").read_text("utf-8"))
    return folder
