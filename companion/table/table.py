"""The one way in to a game in play, for every thread. Each change is saved first, and published after."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from companion.games.actions import Action, parse_action
from companion.games.catalogue import DEFAULT_GAME, new_game
from companion.games.game import Game
from companion.messages import Illegal, Refusal, Wording, checked, joined, msg
from companion.storage.deleting import delete_games
from companion.storage.errors import Damaged, Missing, NotSaved
from companion.storage.games import Record, SavedGames
from companion.storage.store import Store
from companion.storage.tables import LAPTOP
from companion.table import commands, players, rights, robot
from companion.table.batch import Batch
from companion.table.broadcast import Broadcast
from companion.table.camera_status import CameraStatus
from companion.table.game_log import TEACHER, GameLog
from companion.table.play import Activity, Play
from companion.table.requests import Command, NextGame, action_at_revision, actions_for
from companion.table.snapshot import Reading, Seats, Snapshot
from companion.table.view import View
from companion.table.viewer import HOST, Forbidden, Viewer
from companion.throws.events import Observation
from companion.throws.messages import Wanted

logger = logging.getLogger(__name__)
DEFAULT_PLAYERS = ["Player 1", "Player 2"]
TAPS_KEPT = 100  # more than a tap from every seat
MOVED_ON = msg("The game has moved on since then. Look at the board and try again.")


class Table:
    def __init__(self, store: Store, id: str = LAPTOP, elsewhere: Callable[[], Collection[str]] = frozenset) -> None:
        """`elsewhere` gives the ids of the children who are playing at other tables."""
        self.store, self.id = store, id
        self._play = Play(store, id, elsewhere)
        self._latest = replace(self._play.snapshot(), serial=self._play.moment)
        self._holds = 0
        self._from_seats = Batch(store.locked, self._one_transaction)
        self._alarm = robot.Alarm(self._robot_is_due)
        self.broadcast = Broadcast(self._latest)
        store.after_recovery.append(self._recover)
        store.after_rewrite.append(self.reload)
        with suppress(NotSaved), self._changing() as play:
            play.load()

    def close(self) -> None:
        """Leaves the store open."""
        with self.store.locked(), suppress(ValueError):
            self.broadcast.close()
            self._alarm.set(None, None)
            self.store.after_recovery.remove(self._recover)
            self.store.after_rewrite.remove(self.reload)
            self._close_temporary()

    # What stands now. None of these waits for the store's lock.

    def view_for(self, viewer: Viewer = HOST) -> View:
        return self.broadcast.latest.view_for(viewer)

    @property
    def record(self) -> Record | None:
        return self._play.record

    @property
    def game_id(self) -> str | None:
        return record.id if (record := self.record) else None

    @property
    def has_game(self) -> bool:
        return self.record is not None

    @property
    def temporary(self) -> bool:
        return self._play.temporary

    @property
    def activity(self) -> Activity | None:
        return self._play.activity

    def playing(self) -> frozenset[str]:
        """The ids of the children and teams who are in its game."""
        return players.everyone(record.latest.game) if (record := self.record) else frozenset()

    def wanted(self) -> Wanted:
        return self._play.throws.wanted

    # For the pages and the API. These raise a Refusal, and then have changed nothing.

    def state(self, id: str = "current", viewer: Viewer = HOST) -> View:
        """Of any saved game. Unlike `view_for`, it refuses when there is no game."""
        with self._changing() as play:
            is_on_the_board = id == "current" and play.mode in ("example", "lab")
            log, record = (play.log, play.record) if is_on_the_board else play.find(id)
            if record and record is not play.record:
                reading = Reading.of(log.store, record)
                snapshot = Snapshot(*reading, table=self._latest.table, current=False, serial=self._latest.serial)
                return snapshot.view_for(viewer) | {"may": []}
        return self.view_for(viewer)

    def start(
        self, typed: Game, remember_names: bool = True, class_name: str | None = None, viewer: Viewer = HOST
    ) -> View:
        """Starts a game whose players are typed names. A name that no child of the class has makes a guest."""
        with self._changing(viewer) as play:
            commands.start(play, typed, class_name, play.saved, remember_names)
        return self._latest.view_for(viewer)

    def begin(self, game: Game, class_name: str | None = None) -> None:
        """Starts a game whose players are ids."""
        with self._changing(HOST) as play:
            play.start(game, class_name, play.saved)

    def rematch(self, id: str, asked: NextGame | None = None, viewer: Viewer = HOST) -> View:
        with self._changing(viewer) as play:
            self._check(viewer, "rematch")
            if play.find(id)[1] is not play.record:
                raise Illegal(msg("That game is no longer on the board. Resume it first."))
            commands.rematch(play, asked or NextGame(), viewer.language)
        return self._latest.view_for(viewer)

    def resume(self, id: str, viewer: Viewer = HOST) -> View:
        with self._changing() as play:
            log, record = play.find(id)
            Reading.of(log.store, record)  # raises if it cannot be read
            log.resume(record.id)
            play.turn_to(log, "resume")
        return self._latest.view_for(viewer)

    def delete(self, id: str | None) -> None:
        """One saved game, or all of them."""
        with self._changing() as play:
            delete_games(self.store, play.in_play().id if id == "current" else id)
            if play.record and not play.log.current():
                play.changed("delete")
            else:
                play.read()  # the game that undo would bring back, or its stars, may have gone

    def act(self, id: str, body: object, viewer: Viewer = HOST) -> View:
        with self._changing(viewer) as play:
            log, record = play.find(id)
            action, revision = action_at_revision(body, actions_for(record.latest.game))
            self._check(viewer, action.kind, action)
            if revision not in (None, record.revision):
                raise Illegal(MOVED_ON)
            if record is play.record:
                play.apply(action)
            else:
                log.apply(record, action, ask=False)
                return self.state(id, viewer)
        return self._latest.view_for(viewer)

    def command(self, body: object, viewer: Viewer = HOST) -> View:
        asked = checked(body, Command)
        if viewer.seat:
            self._from_seats.run(lambda: self._command(asked, viewer))
            return self.view_for(viewer)
        with self.store.locked():
            self._command(asked, viewer)
            after = self._latest
        return after.view_for(viewer)

    @contextmanager
    def opened(self, id: str) -> Iterator[tuple[SavedGames, Record]]:
        """One game, saved or temporary, to read."""
        with self._changing() as play:
            log, record = play.find(id)
            yield log.games, record

    def wording(self, id: str, viewer: Viewer) -> Wording:
        """For what is read from an `opened` game, whose players may be the demo's."""
        position = self._play.reading.position
        if position and id in ("current", position.record.id):
            return position.wording(viewer)
        return Wording(viewer.language, self.store.children.name)

    # For the classroom and the lab.

    @contextmanager
    def held(self) -> Iterator[None]:
        """Goes round a transaction that spans tables. Nothing is published until it ends, nor kept if it fails."""
        with self._changing() as play:
            before, self._holds = self._latest, self._holds + 1
            try:
                yield
            except BaseException:
                if self._latest is not before:
                    play.load()
                raise
            finally:
                self._holds -= 1

    def reload(self) -> None:
        """After its children, or its saved game, have been changed by someone else."""
        with self._without_raising() as play:
            play.read()
            play.throws.follow("reload", play.wanted())

    def wind_up(self) -> None:
        """Calls the last round if the game has not reached it, and leaves a group no rematch."""
        with self._changing(HOST) as play:
            play.saved.update(winding_up=True)
            play.switches = play.switches._replace(winding_up=True)
            with suppress(Illegal, Missing):
                play.apply(Action("last_round"))

    def seat(self, code: str | None, taken: Collection[str] = ()) -> None:
        """With a code, every throw is asked on the devices of those who have `taken` a seat."""
        with self._changing() as play:
            play.seats = Seats(code, frozenset(taken)) if code else None

    def show_lesson(self, tables: int) -> None:
        with self._changing() as play:
            if tables and not play.lesson:
                play.note("lesson")
            play.lesson = tables
        self.reload()  # who is absent depends on the groups

    def lend(self, activity: Activity | None) -> None:
        """Sends every throw to an activity, until None is lent or a game is started or resumed."""
        with self._changing() as play:
            if activity and play.temporary:  # the demo's simulated dice must not be saved as real ones
                play.turn_to(play.saved, "resume")
            play.activity, play.example = activity, []
            play.throws.follow("lab", play.wanted())
            play.note("lab" if activity else "resume")

    # For the camera and the demo. None of these raises.

    def start_temporary(self, typed: Game, id_prefix: str) -> None:
        """Plays a game that is never saved. The table's own game waits until `end_temporary`."""
        with self._changing() as play:
            self._close_temporary()
            commands.start(play, typed, None, GameLog(Store(None, id_prefix)))

    def end_temporary(self) -> None:
        with self._without_raising() as play:
            if play.temporary:
                play.turn_to(play.saved, "resume")

    def ensure_game(self) -> None:
        """Puts a game on an empty board, so that the first throw counts."""
        with self._without_raising() as play:
            if not play.record and not play.activity:
                commands.start(play, new_game(DEFAULT_GAME, DEFAULT_PLAYERS), None, play.saved)

    def observe(self, observation: Observation, simulated: bool = False) -> bool:
        """Simulated dice count in a temporary game, and no others do. Gives whether a decision needs more frames."""
        if not self._play.throws.skip(observation):
            with self._without_raising() as play:
                play.throws.observe(observation, counts=simulated == play.temporary)
                play.play_waiting_throws()
        return self._play.throws.busy

    def camera(self, status: CameraStatus) -> None:
        if status != self._play.camera:
            with self._without_raising() as play:
                play.camera = status
                if status.state != "none":
                    self.ensure_game()

    def _command(self, asked: Command, viewer: Viewer) -> None:
        command, tap = asked.chosen(), asked.tap and f"{viewer.seat or ''}{asked.tap}"  # two seats' ids may be alike
        with self._changing() as play:
            if tap in play.switches.taps:
                return
            command = self._allowed(command, viewer)
            if not self._is_in_time(asked, command, viewer):
                raise Illegal(MOVED_ON)
            taps = (*play.switches.taps[-TAPS_KEPT:], tap) if tap else play.switches.taps
            with play.saved.sent_by(_author(viewer), taps if tap else None):
                commands.run(play, command, viewer)
            play.switches = play.switches._replace(taps=taps)

    @contextmanager
    def _one_transaction(self) -> Iterator[None]:
        with self.held(), self.store.database.transaction():
            yield

    def _allowed(self, command: Action, viewer: Viewer) -> Action:
        """The command as it is to be run."""
        play = self._play
        if command.kind == "act":
            record = play.record
            game = record.latest.game if record else new_game(DEFAULT_GAME, DEFAULT_PLAYERS)
            action = parse_action(command.value, actions_for(game))
            self._check(viewer, action.kind, action)
            return Action("act", action)
        # `undo` leaves alone a doubt that is out of sight behind a question.
        is_doubt = play.throws.doubt and (command.kind == "back" or play.forward() != "reveal")
        kind = rights.meant(command.kind, bool(is_doubt or play.example))
        self._check(viewer, kind)
        return Action(kind, command.value)

    def _check(self, viewer: Viewer, kind: str, action: Action | None = None) -> None:
        if why := rights.refusal(self._latest, viewer, kind, action):
            raise Forbidden(why)

    def _is_in_time(self, asked: Command, command: Action, viewer: Viewer) -> bool:
        """Where many tap at once, a tap is late only if the throw that it was made for has gone."""
        play, game = self._play, self._play.open_game()
        move = game and command.kind == "act" and game.move(command.value.kind)
        if viewer.seat or (play.seats and game and (command.kind == "throw" or (move and move.by_anyone))):
            throw, since = play.throw_on_show
            return (asked.moment is None or asked.moment >= since) and (asked.situation or throw).split(".")[0] == throw
        return asked.moment in (None, play.moment) and asked.situation in (None, play.situation())

    def _robot_is_due(self, position: object) -> None:
        with self._without_raising() as play:
            if position == self._alarm.position:
                play.play_robot()

    def _close_temporary(self) -> None:
        if self._play.temporary:
            self._play.log.store.close()

    @contextmanager
    def _without_raising(self) -> Iterator[Play]:
        try:
            with self._changing(closed_too=True) as play:
                yield play
        except Refusal as error:
            logger.info("Nothing was played: %s", type(error).__name__)

    @contextmanager
    def _changing(self, viewer: Viewer | None = None, closed_too: bool = False) -> Iterator[Play]:
        play = self._play
        with self.store.locked(), play.saved.sent_by(_author(viewer)):
            if self.broadcast.closed and not closed_too:
                raise Missing(msg("That table is not open. The teacher may have closed it."))
            try:
                yield play
            except Damaged:
                raise  # the store replaces the file
            except NotSaved as error:
                advice = msg("That was not played. Put it right and try again, or play on without saving.")
                play.fault = error.message if error.message == play.fault else joined([error.message, advice])
                raise NotSaved(play.fault) from error
            finally:
                self._publish()

    def _recover(self) -> None:
        self._play.recover()
        self._publish()

    def _publish(self) -> None:
        play = self._play
        if (snapshot := play.snapshot()) != self._latest:
            self._latest = replace(snapshot, serial=self._latest.serial + 1)
        if self._holds or self.broadcast.closed or self._latest is self.broadcast.latest:
            return
        self.broadcast.publish(self._latest)
        position = (play.record, play.mode, bool(play.throws.doubt), bool(play.fault))
        if position != self._alarm.position:
            self._alarm.set(position, play.robot_seconds())


def _author(viewer: Viewer | None) -> str:
    return TEACHER if viewer and viewer.is_teacher else ""
