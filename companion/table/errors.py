"""What can go wrong at the table, beyond the rules. Each message says what happened and what to do."""


class Missing(LookupError):
    """No such game or class."""


class NotSaved(Exception):
    """The disk refused, so the action was not played."""


class Damaged(NotSaved):
    """The saved games cannot be read."""


class FromNewerVersion(Exception):
    """Saved by a later release. It is left exactly as it is."""


class AlreadyRunning(Exception):
    """Another copy is using the same data folder."""
