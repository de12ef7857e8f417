"""The demo, which plays a temporary game while the simulated camera throws."""

import time
from contextlib import suppress

from companion.games.catalogue import DEFAULT_GAME, new_game
from companion.games.game import Game
from companion.messages import Illegal, joined, msg
from companion.table.camera_status import CameraStatus
from companion.table.table import Table

PLAYERS = ["Ada", "Bo"]
ID_PREFIX = "demo-"
STEP_EVERY = 1.0  # seconds
STEPS_AFTER_A_WIN = 6


class DemoPlayer:
    """Makes the players' choices through the table's own commands, so that the camera needs only to throw."""

    def __init__(self, table: Table) -> None:
        self._table, self._steps_since_the_end = table, 0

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
        if table["mode"] != "playing":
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


class Demo:
    """Plays while the demo is the source. It also stands in at a start with neither a camera nor a game."""

    def __init__(self, table: Table, game: Game | None = None) -> None:
        self.stands_in = False
        self._table, self._player = table, DemoPlayer(table)
        self._game = game or new_game(DEFAULT_GAME, PLAYERS)
        self._starting, self._playing = True, False
        self._stepped_at = -float("inf")

    @property
    def status(self) -> CameraStatus:
        hint = msg("No camera found: plug one in to use real dice.") if self.stands_in else ""
        return CameraStatus(msg("Demo table"), "demo", joined([msg("These dice are simulated."), hint]))

    def may_stand_in(self, needed: bool) -> bool:
        """Only the first time that it is asked: later, a lost camera must not push a lesson off the board."""
        starting, self._starting = self._starting, False
        if starting:
            self.stands_in = needed and not self._table.has_game
        return starting and self.stands_in

    def play(self, dice_lie_still: bool) -> bool:
        """Call it at each poll. False once a real game has taken the board."""
        if not self._playing:
            self._playing = True
            self._player.start(self._game)
        if dice_lie_still and time.monotonic() - self._stepped_at >= STEP_EVERY:
            self._stepped_at = time.monotonic()
            self._player.step()
        return self._table.temporary

    def stop(self) -> None:
        if self._playing:
            self._playing = self.stands_in = False
            self._table.end_temporary()
