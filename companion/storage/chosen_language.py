"""The language that the teacher has chosen for the laptop's own pages."""

from contextlib import suppress

from companion.messages import languages
from companion.storage.errors import NotSaved
from companion.storage.store import Store

SETTING = "language"


class ChosenLanguage:
    """Held in memory, because every request reads it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.code: str | None = None  # None to follow the browser
        with suppress(NotSaved), store.locked():
            self.code = saved if (saved := store.settings.get(SETTING)) in languages() else None

    def choose(self, code: str | None) -> None:
        with self._store.locked():
            self._store.settings.set(SETTING, code)
            self.code = code
