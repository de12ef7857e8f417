"""What a report covers: a class and a range of dates."""

import math
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from companion.messages import Malformed, msg, quoted
from companion.storage.store import Reader


@dataclass(frozen=True)
class Selection:
    class_name: str | None = None
    since: float = -math.inf  # Unix seconds
    until: float = math.inf

    def games(self, saved: Reader, thrown: bool = False) -> list[str]:
        """The ids, the most recently played first. With `thrown`, only games that have a throw."""
        if self.class_name is not None:
            saved.classes.known(self.class_name)
        ids = saved.games.played_between(self.since, self.until, self.class_name)
        return saved.games.with_a_throw(ids) if thrown else ids


def parse_selection(class_name: str | None, first: str | None, last: str | None) -> Selection:
    """The dates are days on this computer's clock, and both are included."""
    since = _midnight(first, "from", 0) if first else -math.inf
    until = _midnight(last, "to", 1) if last else math.inf
    if since >= until:
        raise Malformed(msg("The first date comes after the last."), "from")
    return Selection(class_name or None, since, until)


def _midnight(text: str, parameter: str, days_later: int) -> float:
    try:
        return datetime.combine(date.fromisoformat(text) + timedelta(days_later), time()).timestamp()
    except (ValueError, OverflowError, OSError):
        sentence = msg(
            "The parameter {name} must be a date such as 2026-09-30, not {given}.", name=parameter, given=quoted(text)
        )
        raise Malformed(sentence, parameter) from None
