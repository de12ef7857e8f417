"""What can go wrong with saved data. Each message says what happened and what to do."""


class Missing(LookupError):
    """No such game or class."""


class NotSaved(Exception):
    """The disk refused, so the action was not played."""


class Damaged(NotSaved):
    """The file as a whole cannot be read."""


class Unreadable(Exception):
    """One saved game cannot be read. It costs that game alone."""

    def __init__(self) -> None:
        super().__init__("That saved game is damaged and cannot be read. The other games are safe.")


class FromNewerVersion(Exception):
    """Saved by a later release. It is left exactly as it is."""
