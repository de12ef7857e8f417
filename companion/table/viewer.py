"""Who is looking at a table, or sending it a command."""

from dataclasses import dataclass
from enum import IntEnum

from companion.messages import ENGLISH, Refusal


class Forbidden(Refusal):
    """This viewer may not send that."""


class Role(IntEnum):
    """In rising order of rights."""

    STRANGER = 0  # sent a token that is wrong, or no longer good
    WATCHER = 1  # any other device, once they are let in
    SEAT = 2  # one player's own device, at the laptop's table
    GROUP = 3  # has joined one group's table
    REMOTE = 4  # a paired phone
    HOST = 5  # this computer


@dataclass(frozen=True)
class Viewer:
    role: Role = Role.HOST
    seat: str | None = None  # the id of the child or team whose device it is
    as_board: bool = False  # a page: it gets the game as shown even if it is the host's, and short names in sentences
    language: str = ENGLISH

    @property
    def is_teacher(self) -> bool:
        return self.role >= Role.REMOTE

    @property
    def sees_everything(self) -> bool:
        return self.role == Role.HOST and not self.as_board


HOST = Viewer()
