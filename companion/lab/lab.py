"""The experiment that is open now, and the tables that are lent to it."""

from contextlib import suppress
from typing import NamedTuple

from companion.classroom.lesson import Lesson
from companion.lab.experiments import chosen_size, find_experiment
from companion.lab.open_experiment import Bench, OpenExperiment
from companion.lab.view import NO_EXPERIMENT, LabView, Source, lab_view, source_name
from companion.messages import Illegal, Refusal, Words, msg
from companion.storage.errors import Missing
from companion.storage.experiments import ExperimentDetails, SavedExperiments
from companion.table.table import Table

LAPTOP_SOURCE = 0


class NamedTable(NamedTuple):
    name: Words
    table: Table


class Lab:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._store, self._saved = lesson, lesson.store, SavedExperiments(lesson.store.database)
        self._open: OpenExperiment | None = None
        self._shown: tuple[object, LabView] = None, NO_EXPERIMENT
        with suppress(Refusal), self._store.locked():
            self._carry_on_after_a_restart()

    def view(self) -> LabView:
        with self._store.locked():
            if not self._open:
                return NO_EXPERIMENT
            sources = {number: Source(each.table.id, each.name) for number, each in self._taking_part().items()}
            key = self._open, self._open.changes, sources
            if key != self._shown[0]:
                self._shown = key, lab_view(self._open, sources)
            return self._shown[1]

    def start(self, id: str, dice: int | None) -> None:
        experiment = find_experiment(id)
        details = ExperimentDetails(experiment.id, chosen_size(experiment, dice))
        with self._store.locked():
            self.resume(self._saved.add(details))

    def resume(self, id: str) -> None:
        """The tables that pooled their throws go on doing so."""
        with self._store.locked():
            numbers = {LAPTOP_SOURCE, *self._taking_part()}
            self._open = OpenExperiment(self._store, id)
            self._lend(numbers)

    def pool(self, everyone: bool) -> None:
        with self._store.locked():
            self.open()
            if everyone and self._tables().keys() == {LAPTOP_SOURCE}:
                raise Illegal(msg("No groups' tables are open yet."))
            self._lend(set(self._tables()) if everyone else {LAPTOP_SOURCE})

    def close(self) -> None:
        """Every table goes back to its game. The experiment stays saved."""
        with self._store.locked():
            self._lend(set())
            self._open = None

    def delete(self, id: str) -> None:
        with self._store.locked():
            self._saved.details(id)
            if self._open and self._open.id == id:
                self.close()
            self._saved.delete(id)

    def open(self) -> OpenExperiment:
        if not self._open:
            raise Missing(msg("No experiment is open. Start one first."))
        return self._open

    def laptop(self) -> Table:
        """While it takes part, so that nothing meant for the lab can reach a game."""
        if not (found := self._taking_part().get(LAPTOP_SOURCE)):
            raise Illegal(msg("No experiment is open. Start one first."))
        return found.table

    def _tables(self) -> dict[int, NamedTable]:
        """Those that are open, by their numbers as sources of throws."""
        tables = self._lesson.tables
        groups = {group.number: NamedTable(group.name, tables[group.id]) for group in self._lesson.groups}
        return {LAPTOP_SOURCE: NamedTable(source_name(LAPTOP_SOURCE), tables.laptop)} | groups

    def _taking_part(self) -> dict[int, NamedTable]:
        """A table leaves by itself when a game is started there."""
        return {number: each for number, each in self._tables().items() if isinstance(each.table.activity, Bench)}

    def _lend(self, numbers: set[int]) -> None:
        for number, each in self._tables().items():
            if number in numbers:
                each.table.lend(Bench(self.open(), number))
            elif each.table.activity:
                each.table.lend(None)
        games = {each.table.id: _game_at(each.table) for each in self._taking_part().values()}
        self._store.settings.set("lab", {"id": self.open().id, "games": games} if games else None)

    def _carry_on_after_a_restart(self) -> None:
        """At the tables where no game has been played since."""
        if saved := self._store.settings.get("lab"):
            tables, games = self._tables().items(), saved["games"]
            if numbers := {number for number, each in tables if games.get(each.table.id) == _game_at(each.table)}:
                self._open = OpenExperiment(self._store, saved["id"])
                self._lend(numbers)


def _game_at(table: Table) -> list[object]:
    return [table.record.id, table.record.revision] if table.record else []
