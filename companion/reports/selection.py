"""Which saved games a report covers: a class and a range of dates."""

import math
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from companion.games.errors import Malformed
from companion.games.words import quoted
from companion.storage.errors import Missing
from companion.storage.store import Store


@dataclass(frozen=True)
class Selection:
    class_name: str | None = None
    since: float = -math.inf  # Unix seconds
    until: float = math.inf

    def games(self, store: Store, thrown: bool = False) -> list[str]:
        """The ids, the most recently played first. With `thrown`, only games that have a throw."""
        found = store.games.played_between(self.since, self.until, thrown)
        if self.class_name is None:
            return list(found)
        children = set(self.children(store))
        return [
            id
            for id, class_name in found.items()
            if class_name == self.class_name or (class_name is None and _mostly_in(store.games.children(id), children))
        ]

    def children(self, store: Store) -> list[str]:
        if self.class_name is None:
            return []
        if self.class_name not in (classes := store.classes.all()):
            raise Missing(f"There is no saved class {quoted(self.class_name)}.")
        return classes[self.class_name]


def parse_selection(class_name: str | None, first: str | None, last: str | None) -> Selection:
    """The dates are days on this computer's clock, and both are included."""
    since = _midnight(first, "from", 0) if first else -math.inf
    until = _midnight(last, "to", 1) if last else math.inf
    if since >= until:
        raise Malformed("The first date comes after the last.")
    return Selection(class_name or None, since, until)


def _midnight(text: str, parameter: str, days_later: int) -> float:
    try:
        return datetime.combine(date.fromisoformat(text) + timedelta(days_later), time()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise Malformed(f"The parameter {parameter} must be a date such as 2026-09-30, not {quoted(text)}.") from None


def _mostly_in(players: list[str], children: set[str]) -> bool:
    """A game that was started from typed names belongs to the class that has most of them."""
    return 2 * sum(player in children for player in players) > len(players)
