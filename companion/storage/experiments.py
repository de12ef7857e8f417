"""The lab's experiments, and the real throws of each."""

import secrets
import time
from contextlib import suppress
from typing import NamedTuple

import msgspec

from companion.messages import msg, quoted
from companion.storage.connection import Connection
from companion.storage.errors import Missing


class ExperimentDetails(msgspec.Struct, frozen=True):
    experiment: str
    dice: int | None
    revealed: bool = False
    prediction: tuple[float, ...] = ()  # a share for each outcome
    follow: int | None = None  # the outcome whose share is watched


class SavedExperiment(NamedTuple):
    id: str
    details: ExperimentDetails
    played: float
    throws: int


class Handful(NamedTuple):
    source: int  # 0 for the laptop's table, and a group's number from 1
    time: float
    dice: list[int]


class SavedExperiments:
    def __init__(self, database: Connection) -> None:
        self._database = database

    def add(self, details: ExperimentDetails) -> str:
        """Those in which nothing was thrown make way for it."""
        id, now = secrets.token_hex(6), time.time()
        self._database.run("DELETE FROM experiments WHERE id NOT IN (SELECT experiment FROM handfuls)")
        self._database.run("INSERT INTO experiments VALUES (?, ?, ?, ?)", id, _written(details), now, now)
        return id

    def all(self) -> list[SavedExperiment]:
        """The latest first, without any that cannot be read."""
        throws = "SELECT count(*) FROM handfuls WHERE experiment = experiments.id"
        found = []
        for id, details, *rest in self._database.run(
            f"SELECT id, details, played, ({throws}) FROM experiments ORDER BY played DESC"
        ):
            with suppress(msgspec.DecodeError):
                found.append(SavedExperiment(id, msgspec.json.decode(details, type=ExperimentDetails), *rest))
        return found

    def details(self, id: str) -> ExperimentDetails:
        if found := next((each for each in self.all() if each.id == id), None):
            return found.details
        raise Missing(msg("There is no saved experiment {id}.", id=quoted(id)))

    def change(self, id: str, details: ExperimentDetails) -> None:
        self._database.run("UPDATE experiments SET details = ? WHERE id = ?", _written(details), id)

    def delete(self, id: str) -> None:
        self._database.run("DELETE FROM experiments WHERE id = ?", id)

    def handfuls(self, id: str) -> list[Handful]:
        rows = self._database.run("SELECT source, time, dice FROM handfuls WHERE experiment = ? ORDER BY id", id)
        return [Handful(int(source), when, list(map(int, dice))) for source, when, dice in rows]

    def add_handful(self, id: str, source: int, dice: list[int]) -> None:
        now, digits = time.time(), "".join(map(str, dice))
        self._database.run("INSERT INTO handfuls VALUES (NULL, ?, ?, ?, ?)", id, source, now, digits)
        self._database.run("UPDATE experiments SET played = ? WHERE id = ?", now, id)

    def remove_last_handful(self, id: str, source: int) -> None:
        last = "SELECT max(id) FROM handfuls WHERE experiment = ? AND source = ?"
        self._database.run(f"DELETE FROM handfuls WHERE id = ({last})", id, source)


def _written(details: ExperimentDetails) -> str:
    return msgspec.json.encode(details).decode()
