"""Every table that is in play: the laptop's, and one for each group."""

from collections.abc import Callable, Collection

from companion.messages import msg
from companion.storage.errors import Missing
from companion.storage.tables import LAPTOP
from companion.table.table import Table


class Tables:
    """Changed under the store's lock. The dictionary is replaced whole, so reading it never waits for the disk."""

    def __init__(self, laptop: Table) -> None:
        self.laptop = laptop
        self.groups: dict[str, Table] = {}

    def __getitem__(self, id: str) -> Table:
        if table := (self.laptop if id == LAPTOP else self.groups.get(id)):
            return table
        raise not_open()

    def id_for_game(self, game: str) -> str:
        """The table through which a game is reached: the group's that is playing it, or else the laptop's."""
        return next((id for id, table in self.groups.items() if table.game_id == game), LAPTOP)

    def open(self, id: str, elsewhere: Callable[[], Collection[str]]) -> None:
        if id not in self.groups:
            self.groups = self.groups | {id: Table(self.laptop.store, id, elsewhere)}

    def close_all_but(self, ids: Collection[str]) -> list[Table]:
        """Returns the groups' tables that it closed."""
        closed = [table for id, table in self.groups.items() if id not in ids]
        self.groups = {id: table for id, table in self.groups.items() if id in ids}
        for table in closed:
            table.close()
        self.laptop.show_lesson(len(self.groups))
        return closed


def not_open() -> Missing:
    return Missing(msg("That table is not open. The teacher may have closed it."))
