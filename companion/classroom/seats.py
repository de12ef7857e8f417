"""The players' own devices at the laptop's table: one code for all, and a token for each seat that is taken."""

import time
from collections.abc import Iterable
from contextlib import suppress

from companion.classroom.join_codes import new_code, new_token, same_secret
from companion.classroom.lesson import SCHOOL_DAY_SECONDS
from companion.messages import Illegal, Name, msg
from companion.storage.errors import NotSaved
from companion.storage.lessons import Lessons, SavedSeats
from companion.storage.tables import LAPTOP
from companion.table.table import Table


class Seats:
    """A seat belongs to a child's or a team's id, so it outlasts games. Reading takes no lock."""

    def __init__(self, table: Table) -> None:
        self._table, self._store = table, table.store
        self._rows = Lessons(self._store.database)
        self._saved: SavedSeats | None = None
        self._next_look = 0.0  # they cannot lapse before then
        with suppress(NotSaved), self._store.locked():
            self._reload()
        self._store.after_recovery.append(lambda: self._rows.save_seats(self._saved))
        self._store.after_rewrite.append(self._reload)

    @property
    def code(self) -> str | None:
        """None while the seats are closed."""
        return saved.code if (saved := self._saved) else None

    @property
    def codes(self) -> list[str]:
        return [code] if (code := self.code) else []

    @property
    def taken(self) -> frozenset[str]:
        return frozenset(saved.tokens if (saved := self._saved) else ())

    def player_with(self, token: str) -> str | None:
        tokens = saved.tokens if (saved := self._saved) else {}
        return next((player for player, own in tokens.items() if same_secret(token, own)), None)

    def open(self, other_codes: Iterable[str]) -> None:
        """Seats that are open already keep their code and their devices."""
        with self._store.locked():
            saved = self._saved or SavedSeats(new_code(other_codes), 0, {})
            self._save(saved._replace(renewed=time.time()))

    def close(self) -> None:
        with self._store.locked():
            if self._saved:
                self._save(None)

    def take(self, player: str) -> str:
        """Returns the seat's token."""
        with self._store.locked():
            if not self._saved:
                raise Illegal(msg("The teacher has closed the seats."))
            if player in self._saved.tokens:
                refusal = msg("{name} is on another device. Ask the teacher to free that seat.", name=Name(player))
                raise Illegal(refusal, "player")
            token = new_token()
            self._save(self._saved._replace(tokens=self._saved.tokens | {player: token}))
            return token

    def free(self, player: str) -> None:
        with self._store.locked():
            if self._saved:
                tokens = {other: token for other, token in self._saved.tokens.items() if other != player}
                self._save(self._saved._replace(tokens=tokens))

    def lapse_if_idle(self) -> None:
        """Closes them after a school day without play. Until that is possible, it waits for no lock."""
        if time.time() < self._next_look or not self._saved:
            return
        with self._store.locked():
            times = [self._saved.renewed if self._saved else 0]
            with suppress(NotSaved), self._store.locked():
                times.append(self._store.games.last_played(LAPTOP))
            self._next_look = max(times) + SCHOOL_DAY_SECONDS
            if time.time() >= self._next_look:
                self._hold(None)
                with suppress(NotSaved), self._store.locked():  # a full disk must not keep the code alive
                    self._rows.save_seats(None)

    def _save(self, seats: SavedSeats | None) -> None:
        self._rows.save_seats(seats)
        self._hold(seats)

    def _reload(self) -> None:
        self._hold(self._rows.seats())

    def _hold(self, seats: SavedSeats | None) -> None:
        self._saved, self._next_look = seats, 0
        self._table.seat(self.code, self.taken)
