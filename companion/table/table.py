"""The one way in to a game in play, for every thread. Each change is saved first, and published after."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.games.catalogue import DEFAULT_GAME, new_game, next_game
from companion.games.errors import Illegal, Malformed
from companion.games.game import Game
from companion.messages import Wording
from companion.storage.errors import Damaged, Missing, NotSaved, Unreadable
from companion.storage.games import Record, SavedGames
from companion.storage.store import Store
from companion.table import requests
from companion.table.broadcast import Broadcast
from companion.table.camera_status import CameraStatus
from companion.table.commands import COMMANDS, during_example
from companion.table.game_log import LAPTOP, GameLog
from companion.table.play import Play
from companion.table.state import State
from companion.throws.events import Observation
from companion.throws.messages import Wanted

logger = logging.getLogger(__name__)
DEFAULT_PLAYERS = ["Player 1", "Player 2"]
TAPS_KEPT = 32
MOVED_ON = "The game has moved on since then. Look at the board and try again."


class Table:
    def __init__(self, store: Store, key: str = LAPTOP) -> None:
        """`key` names the setting that holds this table's game, and differs between the tables of one store."""
        self.store = store
        self.broadcast = Broadcast()
        self.commands = dict(COMMANDS)  # whoever plugs in may add more
        self._play = Play(store, key)
        self._temporary: GameLog | None = None
        self._published: State = {}
        self._serial = self._play.moment
        store.after_recovery.append(self._recover)
        store.after_rewrite.append(self._reload)
        with suppress(NotSaved), self._changing() as play:
            play.load()

    def close(self) -> None:
        """Leaves the store open."""
        self.broadcast.close()
        with self.store.locked(), suppress(ValueError):
            self.store.after_recovery.remove(self._recover)
            self.store.after_rewrite.remove(self._reload)
            if self._temporary:
                self._temporary.store.close()

    # For the pages and the API. These raise Malformed, Illegal, Missing or NotSaved, and then have changed nothing.

    def state(self, id: str = "current") -> State:
        with self._changing() as play:
            if not play.example:
                play.find(id)
            return self._state(id)

    def start(self, game: Game, remember_names: bool = True, class_name: str | None = None) -> State:
        with self._changing() as play:
            play.start(game, play.saved, remember_names, class_name)
            return self._state()

    def start_temporary(self, game: Game, id_prefix: str) -> None:
        """Plays a game that is never saved. The table's own game waits until `end_temporary`."""
        with self._changing() as play:
            if self._temporary:
                self._temporary.store.close()
            self._temporary = GameLog(Store(None, id_prefix))
            play.start(game, self._temporary)

    def end_temporary(self) -> None:
        with self._without_raising() as play:
            if play.temporary:
                play.turn_to(play.saved, "resume")

    def ensure_game(self) -> None:
        """Puts a game on an empty board, so that the first throw counts."""
        with suppress(NotSaved), self._changing() as play:
            if not play.record:
                play.start(new_game(DEFAULT_GAME, DEFAULT_PLAYERS), play.saved)

    def rematch(self, id: str, game: object = None, options: object = None) -> State:
        with self._changing() as play:
            _, record = play.find(id)
            if record is not play.record:
                raise Illegal("That game is no longer on the board. Resume it first.")
            play.play_again(next_game(record.latest.game, game, options))
            return self._state()

    def resume(self, id: str) -> State:
        with self._changing() as play:
            log, record = play.find(id)
            play.state(id)  # raises if it cannot be read
            log.resume(record.id)
            play.turn_to(log, "resume")
            return self._state()

    def delete(self, id: str | None) -> None:
        """One saved game, or all of them."""
        with self._changing() as play:
            play.saved.delete(play.in_play().id if id == "current" else id)
            if play.record and not play.log.current():
                play.changed("delete")

    def act(self, id: str, body: object) -> State:
        with self._changing() as play:
            log, record = play.find(id)
            action, revision = requests.guarded(body, "revision", requests.actions_for(record.latest.game))
            if revision not in (None, record.revision):
                raise Illegal(MOVED_ON)
            if record is play.record:
                play.apply(action)
            else:
                log.apply(record, action, ask=False)
            return self._state(id)

    def command(self, body: object) -> State:
        body, tap = requests.without_tap(body)
        command, moment = requests.guarded(body, "moment", {name: each.parse for name, each in self.commands.items()})
        with self._changing() as play:
            if tap in play.taps:
                return self._state()
            if moment not in (None, play.moment):
                raise Illegal(MOVED_ON)
            play.saved.taps = [*play.taps[-TAPS_KEPT:], tap] if tap else None
            try:
                (during_example(command.kind) if play.example else self.commands[command.kind]).run(play, command.value)
                play.taps = play.saved.taps or play.taps
            finally:
                play.saved.taps = None
            return self._state()

    @contextmanager
    def opened(self, id: str) -> Iterator[tuple[SavedGames, Record]]:
        """One game, saved or temporary, to read."""
        with self._changing() as play:
            log, record = play.find(id)
            yield log.games, record

    # For the camera. None of these raises.

    @property
    def temporary(self) -> bool:
        return self._play.temporary

    @property
    def has_game(self) -> bool:
        return self._play.record is not None

    @property
    def game_id(self) -> str | None:
        record = self._play.record
        return record.id if record else None

    def wanted(self) -> Wanted:
        return self._play.throws.wanted  # replaced whole, so a frame need not wait for the disk

    def observe(self, observation: Observation, simulated: bool = False) -> bool:
        """Simulated dice count in a temporary game, and no others do. Gives whether a decision needs more frames."""
        if not self._play.throws.skip(observation):
            with self._without_raising() as play:
                play.throws.observe(observation, counts=simulated == play.temporary)
        return self._play.throws.busy

    def camera(self, status: CameraStatus) -> None:
        if status != self._play.camera:
            with self._without_raising() as play:
                play.camera = status
                if status.state != "none":
                    self.ensure_game()

    @contextmanager
    def _without_raising(self) -> Iterator[Play]:
        try:
            with self._changing() as play:
                yield play
        except (Illegal, Malformed, Missing, NotSaved, Unreadable) as error:
            logger.info("Nothing was played: %s", error)

    @contextmanager
    def _changing(self) -> Iterator[Play]:
        with self.store.locked():
            try:
                yield self._play
            except Damaged:
                raise  # the store replaces the file
            except NotSaved as error:
                advice = "That was not played. Put it right and try again, or play on without saving."
                self._play.fault = f"{error} {advice}"
                raise NotSaved(self._play.fault) from error
            finally:
                self._publish()

    def _recover(self) -> None:
        self._play.recover()
        self._publish()

    def _reload(self) -> None:
        self._play.reload()
        self._publish()

    def _publish(self) -> None:
        state = self._play.state()
        if state != self._published:
            self._published = state
            self._serial += 1
            self.broadcast.publish(Wording().json(state | {"serial": self._serial}).decode())

    def _state(self, id: str = "current") -> State:
        self._publish()
        return self._play.state(id) | {"serial": self._serial}
