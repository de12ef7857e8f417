"""The one way in to the game in play, for every thread. Each change is saved first, and published after."""

import json
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.games.catalogue import new_game, next_game
from companion.games.errors import Illegal, Malformed
from companion.games.game import Game
from companion.table import commands, requests
from companion.table.board import Board
from companion.table.broadcast import Broadcast
from companion.table.database import Database
from companion.table.demo import Demo
from companion.table.errors import Damaged, FromNewerVersion, Missing, NotSaved
from companion.table.messages import CameraStatus
from companion.table.scorebook import Scorebook
from companion.table.state import State
from companion.table.store import Record
from companion.throws.messages import Progress, Throw, Wanted

log = logging.getLogger(__name__)
DEFAULT_PLAYERS = ["Player 1", "Player 2"]
DEMO_PLAYERS = ["Ada", "Bo"]
MOVED_ON = "The game has moved on since then. Look at the board and try again."


class Table:
    def __init__(self, data_dir: Path | None, demo_game: Game | None = None) -> None:
        """With no folder, nothing is saved. Raises FromNewerVersion."""
        self.broadcast = Broadcast()
        self._lock = threading.RLock()
        self._board = Board(Database(data_dir))
        self._demo = Demo(self._board)
        self._demo_game = demo_game or new_game("martinetti", DEMO_PLAYERS)
        self._published: State = {}
        self._serial = self._board.moment
        try:
            with suppress(NotSaved), self._changing() as board:
                board.load()
        except FromNewerVersion:
            self.close()
            raise

    def close(self) -> None:
        self.broadcast.close()
        with self._lock:
            self._board.real.database.close()
            self._board.demo.database.close()

    # For the pages and the API. These raise Malformed, Illegal, Missing or NotSaved, and then have changed nothing.

    def state(self, id: str = "current") -> State:
        with self._changing() as board:
            board.find(id)
            return self._state(id)

    def start(self, game: Game) -> State:
        with self._changing() as board:
            board.start(game)
            return self._state()

    def ensure_game(self) -> None:
        """Puts a game on an empty board, so that the first throw counts."""
        with suppress(NotSaved), self._changing() as board:
            if not board.record:
                board.start(new_game("martinetti", DEFAULT_PLAYERS), remember_names=False)

    def rematch(self, id: str, game: object = None, options: object = None) -> State:
        with self._changing() as board:
            _, record = board.find(id)
            if record is not board.record:
                raise Illegal("That game is no longer on the board. Resume it first.")
            board.start(next_game(record.latest.game, game, options), demo=board.in_demo)
            return self._state()

    def resume(self, id: str) -> State:
        with self._changing() as board:
            book, record = board.find(id)
            book.remember("current", record.id)
            board.turn_to(book, "resume")
            return self._state()

    def delete(self, id: str | None) -> None:
        """One saved game, or all of them."""
        with self._changing() as board:
            was = board.real.current()
            board.real.delete(id and board.real.store.record(board.find(id)[1].id).id)
            if was and not board.real.current() and not board.in_demo:
                board.changed("delete")

    def act(self, id: str, body: object) -> State:
        with self._changing() as board:
            book, record = board.find(id)
            action, revision = requests.guarded(body, "revision", requests.ACTIONS)
            if revision not in (None, record.revision):
                raise Illegal(MOVED_ON)
            if record is board.record:
                board.apply(action)
            else:
                book.apply(record, action, think_first=False)
            return self._state(id)

    def command(self, body: object) -> State:
        command, moment = requests.guarded(body, "moment", requests.COMMANDS)
        with self._changing() as board:
            if moment not in (None, board.moment):
                raise Illegal(MOVED_ON)
            commands.obey(board, command)
            return self._state()

    @contextmanager
    def saved(self) -> Iterator[Scorebook]:
        """The real games and classes, for as long as the caller needs them to itself."""
        with self._changing() as board:
            yield board.real

    @contextmanager
    def opened(self, id: str) -> Iterator[tuple[Scorebook, Record]]:
        """One game, real or demo, to read."""
        with self._changing() as board:
            yield board.find(id)

    # For the camera. None of these raises.

    @property
    def in_demo(self) -> bool:
        return self._board.in_demo

    def has_saved_game(self) -> bool:
        with self._carrying_on() as board:
            return board.real.current() is not None
        return False

    def wanted(self) -> Wanted:
        return self._board.wanted  # replaced whole, so a frame need not wait for the disk

    def thrown(self, throw: Throw, wanted: Wanted, simulated: bool = False) -> None:
        """`wanted` is what the throw was read under. If the game has moved on since, the throw is dropped."""
        with self._carrying_on() as board:
            stale = wanted.fresh_start != board.wanted.fresh_start
            if not throw.corrects:
                stale = stale or not 0 < wanted.dice == board.wanted.dice
            if stale or simulated != board.in_demo:
                return
            if simulated and throw.sure and not board.in_play().curtain:
                self._demo.choose()
            commands.take_throw(board, throw)

    def progress(self, progress: Progress) -> None:
        if progress != self._board.reported:
            with self._carrying_on() as board:
                board.reported = progress

    def camera(self, status: CameraStatus) -> None:
        if status != self._board.camera:
            with self._carrying_on() as board:
                board.camera = status
                self._ensure_game_for_a_camera()

    def start_demo(self) -> None:
        with self._carrying_on() as board:
            if not board.in_demo:
                board.start(self._demo_game, demo=True)

    def stop_demo(self) -> None:
        with self._carrying_on() as board:
            if board.in_demo:
                board.turn_to(board.real, "resume")
                self._ensure_game_for_a_camera()

    def demo_step(self) -> None:
        with self._carrying_on() as board:
            if board.in_demo:
                self._demo.step()

    def _ensure_game_for_a_camera(self) -> None:
        if self._board.camera.state not in ("none", "demo"):
            self.ensure_game()

    @contextmanager
    def _carrying_on(self) -> Iterator[Board]:
        try:
            with self._changing() as board:
                yield board
        except (Illegal, Malformed, Missing, NotSaved) as error:
            log.info("Nothing was played: %s", error)

    @contextmanager
    def _changing(self) -> Iterator[Board]:
        with self._lock:
            board = self._board
            try:
                yield board
            except Damaged as error:
                board.recover()
                raise NotSaved(f"{board.real.database.notice} Please try that again.") from error
            except NotSaved as error:
                board.fault = f"{error} That was not played. Put it right and try again, or play on without saving."
                raise NotSaved(board.fault) from error
            finally:
                self._publish()

    def _publish(self) -> None:
        state = self._board.state()
        if state != self._published:
            self._published = state
            self._serial += 1
            self.broadcast.publish(json.dumps(state | {"serial": self._serial}, separators=(",", ":")))

    def _state(self, id: str = "current") -> State:
        self._publish()
        return self._board.state(id) | {"serial": self._serial}
