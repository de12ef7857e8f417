"""What can go wrong with saved data. Each message says what happened and what to do."""

from companion.messages import Refusal, msg


class Missing(Refusal):
    """No such game or class."""


class NotSaved(Refusal):
    """The disk refused, so the action was not played."""


class Damaged(NotSaved):
    """The file as a whole cannot be read."""

    def __init__(self) -> None:
        super().__init__(msg("The saved games are damaged."))


class Unreadable(Refusal):
    """One saved game cannot be read. It costs that game alone."""

    def __init__(self) -> None:
        super().__init__(msg("That saved game is damaged and cannot be read. The other games are safe."))


class FromNewerVersion(Refusal):
    """Saved by a later release. It is left exactly as it is."""
