"""What a throw, a key, a tap or a clicker does at the table, beyond the game's own actions."""

from dataclasses import replace

from companion.games import actions
from companion.games.actions import Action
from companion.games.errors import Illegal
from companion.table.board import Board
from companion.table.edits import HOLD
from companion.table.errors import NotSaved
from companion.table.hands_free import Place
from companion.throws.messages import Throw


def obey(board: Board, command: Action) -> None:
    match command.kind:
        case "throw":
            type_dice(board, command.value)
        case "accept":
            accept(board)
        case "dismiss":
            dismiss(board)
        case "reveal":
            board.reveal()
        case "forward":
            forward(board)
        case "back" if board.doubt:
            dismiss(board)
        case "back":
            board.apply(Action("undo"))
        case "move":
            move(board, command.value)
        case "paused":
            pause(board, command.value)
        case "think_first":
            think_first(board, command.value)
        case "camera_hidden":
            board.camera_hidden = command.value  # first, so that a full disk cannot keep children on the screen
            board.real.remember("camera_hidden", command.value)
        case "play_unsaved":
            play_unsaved(board)
        case "demo" if board.in_demo:
            board.start(command.value, demo=True)
        case "demo":
            raise Illegal("The demo table is not playing. Choose it as the camera first.")


def take_throw(board: Board, throw: Throw) -> None:
    """A throw from the camera."""
    if throw.corrects and not board.last_seen_was_played:
        # The knocked die belongs to a throw that is still in question, or to one that never counted.
        if board.doubt:
            board.ask(replace(throw, corrects=False))
    elif not throw.sure:
        board.ask(throw)
    else:
        try:
            board.throw(actions.dice(list(throw.values)), throw.stayed, throw.corrects)
        except NotSaved:
            board.ask(replace(throw, doubt="This throw could not be saved. Accept it to try again."))
            raise


def type_dice(board: Board, dice: list[int]) -> None:
    """A whole throw, the right values for a doubtful one, or the dice that a partial one lacks."""
    doubt, landed = board.doubt, list(board.progress.landed)
    if not doubt and landed and len(landed + dice) == board.wanted.dice:
        dice = landed + dice
        if board.in_play().latest.game.throws_at_once() > 1:
            board.start_afresh()
            return board.ask(Throw(tuple(dice), "Check whose dice are whose: the first player's come first."))
    board.throw(dice, doubt.stayed if doubt else (), bool(doubt and doubt.corrects))
    board.typed(dice)


def accept(board: Board) -> None:
    dice = board.doubt.values if board.doubt else board.progress.lying
    if not dice:
        raise Illegal("There are no dice to accept.")
    type_dice(board, list(dice))


def dismiss(board: Board) -> None:
    if board.doubt:
        board.ask(None)
    elif board.real.database.notice and board.real.database.saving:
        board.real.database.notice = ""
    else:
        raise Illegal("There is no question to dismiss.")


def forward(board: Board) -> None:
    match board.forward():
        case "reveal":
            board.reveal()
        case "accept":
            accept(board)
        case "place":
            board.apply(Action("place", board.placing()))
        case "hold":
            board.apply(HOLD)
        case _:
            raise Illegal("There is nothing to reveal, accept or hold.")


def move(board: Board, place: Place) -> None:
    """The rectangle may pass over taken squares on its way, but not leave the grid."""
    now = board.placing()
    if not now:
        raise Illegal("There is no rectangle to move.")
    if sorted((place["width"], place["height"])) != sorted((now["width"], now["height"])):
        raise Illegal(f"The rectangle must be {now['width']} by {now['height']}, either way round.")
    grid = board.in_play().latest.game.options
    x, y = min(place["x"], grid["width"] - place["width"]), min(place["y"], grid["height"] - place["height"])
    board.moved_to = place | {"x": x, "y": y}


def pause(board: Board, paused: bool) -> None:
    if paused != board.paused:
        board.paused, board.practice, board.doubt = paused, None, None
        board.last_seen_was_played = False
        board.start_afresh()
        board.note("paused")


def think_first(board: Board, on: bool) -> None:
    board.real.remember("think_first", on)
    board.think_first = on
    if not on and board.record and board.record.curtain:
        board.book.reveal(board.record, everything=True)
        board.changed("reveal")


def play_unsaved(board: Board) -> None:
    if not board.fault:
        raise Illegal("Saving is working, so there is no need to play without it.")
    board.real.database.move_into_memory("The disk could not be written to.")
    board.fault = ""
