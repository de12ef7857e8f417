"""The demo, plugged in to a table and its pipeline: it plays a temporary game while the simulated camera throws."""

import time
from collections.abc import Sized
from contextlib import suppress

from companion.camera import devices
from companion.camera.choice import DEMO_NAME
from companion.games.catalogue import DEFAULT_GAME, new_game
from companion.games.errors import Illegal
from companion.games.game import Game
from companion.pipeline.feed import Feed
from companion.pipeline.pipeline import LIST_EVERY, CameraPipeline
from companion.table.camera_status import CameraStatus
from companion.table.commands import Command
from companion.table.requests import game_from
from companion.table.table import Table

PLAYERS = ["Ada", "Bo"]
ID_PREFIX = "demo-"
STEP_EVERY = 1.0  # seconds
STEPS_AFTER_A_WIN = 6


class DemoPlayer:
    """Makes the players' choices through the table's own commands, so that the camera needs only to throw."""

    def __init__(self, table: Table) -> None:
        self._table, self._steps_since_the_end = table, 0
        table.commands["demo"] = Command(game_from, lambda _, game: self._change_game(game))

    def start(self, game: Game) -> None:
        self._table.start_temporary(game, ID_PREFIX)

    def step(self) -> None:
        """Does the one thing that is due, if any."""
        with suppress(Illegal), self._table.store.locked():
            if self._table.temporary:
                self._step()

    def _step(self) -> None:
        state = self._table.state()
        table, doubt = state["table"], state["table"]["doubt"]
        self._steps_since_the_end = self._steps_since_the_end + 1 if state["over"] else 0
        if table["paused"] or table["example"]:
            return
        if table["forward"] == "reveal":
            self._table.command({"reveal": True})
        elif doubt and (doubt["corrects"] or len(doubt["dice"]) == table["wanted"]):
            self._table.command({"accept": True})
        elif self._steps_since_the_end >= STEPS_AFTER_A_WIN:
            self._table.rematch("current")
        else:
            with self._table.opened("current") as (_, record):
                advice = record.latest.game.advice()
            if advice and table["forward"] == advice.kind:
                self._table.command({"forward": True})  # keeps any change that a person has made to the choice
            elif advice:
                self._table.act("current", {advice.kind: advice.value})

    def _change_game(self, game: Game) -> None:
        if not self._table.temporary:
            raise Illegal("The demo table is not playing. Choose it as the camera first.")
        self.start(game)


class Demo:
    """Starts when the demo is chosen as the source, or at start-up when there is neither a camera nor a game.

    One that started by itself ends when a camera is plugged in or groups begin to play, whose cameras need the CPU.
    """

    def __init__(self, table: Table, pipeline: CameraPipeline, game: Game | None = None, groups: Sized = ()) -> None:
        self._groups = groups
        self._table, self._pipeline, self._player = table, pipeline, DemoPlayer(table)
        self._game = game or new_game(DEFAULT_GAME, PLAYERS)
        self._first_poll = True  # later, a lost camera must not push a lesson off the board
        self._playing = self._awaiting_camera = False
        self._stepped_at = self._listed_at = -float("inf")
        pipeline.on_poll = self._poll

    def _poll(self, status: CameraStatus) -> CameraStatus:
        pipeline, first, self._first_poll = self._pipeline, self._first_poll, False
        no_camera = pipeline.choice.kind == "auto" and status.state == "none"
        if first and no_camera and not self._table.has_game and not self._groups:
            self._awaiting_camera = True
            pipeline.switch("demo")
        elif pipeline.choice.kind != "demo":
            self._stop()
            return status
        if not self._playing:
            self._playing = True
            self._player.start(self._game)
        if not self._table.temporary or (self._awaiting_camera and (self._groups or self._sees_a_camera())):
            pipeline.switch("auto")
        else:
            self._step_when_idle()
        hint = " No camera found: plug one in to use real dice." if self._awaiting_camera else ""
        return (
            status if status.state == "fault" else CameraStatus(DEMO_NAME, "demo", f"These dice are simulated.{hint}")
        )

    def _stop(self) -> None:
        if self._playing:
            self._playing = self._awaiting_camera = False
            self._table.end_temporary()

    def _sees_a_camera(self) -> bool:
        if time.monotonic() - self._listed_at < LIST_EVERY:
            return False
        self._listed_at = time.monotonic()
        return bool(devices.list_cameras())

    def _step_when_idle(self) -> None:
        worker = self._pipeline.worker
        idle = isinstance(worker.feed, Feed) and getattr(worker.feed.source, "idle", False)
        if idle and not worker.trial and time.monotonic() - self._stepped_at >= STEP_EVERY:
            self._stepped_at = time.monotonic()
            self._player.step()
