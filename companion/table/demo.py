"""Makes the choices of the demo's players, so that the demo table needs only to throw."""

from companion.games.catalogue import next_game
from companion.table import commands
from companion.table.board import Board

STEPS_TO_ADMIRE_A_WIN = 6


class Demo:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._admired = 0

    def step(self) -> None:
        """Does the one thing that is due, if any."""
        board = self.board
        game = board.in_play().latest.game
        self._admired = self._admired + 1 if game.over else 0
        if board.paused:
            return
        if board.forward() == "reveal":
            board.reveal()
        elif board.doubt and (board.doubt.corrects or len(board.doubt.values) == board.wanted.dice):
            commands.accept(board)
        elif self._admired >= STEPS_TO_ADMIRE_A_WIN:
            board.start(next_game(game), demo=True)
        else:
            self.choose()

    def choose(self) -> None:
        board = self.board
        advice = board.in_play().latest.game.advice()
        if advice and not board.paused and not board.moved_to:
            board.apply(advice)
