"""What a key, a tap or a clicker does at the table, beyond the game's own actions."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from companion.games.actions import Action, Parser, dice, parse_action, yes
from companion.games.catalogue import find_game, next_game
from companion.games.errors import Illegal, Malformed
from companion.games.explained import with_options
from companion.games.game import Game
from companion.games.words import quoted
from companion.storage.errors import NotSaved
from companion.table.example import example_states
from companion.table.play import Play
from companion.table.requests import actions_for, only, switch


class Command(NamedTuple):
    parse: Parser
    run: Callable[[Play, Any], None]


def without_value(run: Callable[[Play], None]) -> Command:
    return Command(yes, lambda play, _: run(play))


def dismiss(play: Play) -> None:
    database = play.store.database
    if not play.throws.doubt and database.notice and database.saving:
        database.notice = ""
    else:
        play.throws.dismiss()


def forward(play: Play) -> None:
    match play.forward():
        case None:
            raise Illegal("There is nothing to reveal, accept or hold.")
        case "example":
            play.show_example(play.example[1:])
        case "reveal":
            play.reveal()
        case "accept":
            play.throws.accept()
        case _:
            choice = play.pending_choice() or play.in_play().latest.game.closing_choice()
            assert choice
            play.apply(choice)


def back(play: Play) -> None:
    if play.throws.doubt:
        play.throws.dismiss()
    else:
        play.apply(Action("undo"))


def move(play: Play, value: object) -> None:
    if not play.pending_choice():
        raise Illegal("There is nothing to move.")
    play.adjusted = play.in_play().latest.game.adjusted_choice(value)


def act(play: Play, body: object) -> None:
    play.apply(parse_action(body, actions_for(play.in_play().latest.game)))


def rematch(play: Play, fields: dict[str, Any]) -> None:
    play.play_again(next_game(play.in_play().latest.game, **fields))


def restart(play: Play) -> None:
    play.play_again(next_game(play.in_play().latest.game, rotate=False))


def game_to_show(value: object) -> Game | None:
    if value is False:
        return None
    fields = only(value, "game", "options")
    return with_options(find_game(fields.get("game")), fields.get("options"))


def show_me(play: Play, game: Game | None) -> None:
    if game or play.example:
        play.show_example(example_states(game) if game else [])


def whole_number(value: object) -> int:
    if type(value) is not int or abs(value) >= 10**9:
        raise Malformed(f"An answer is a whole number of up to nine digits, not {quoted(value)}.")
    return value


def pause(play: Play, paused: bool) -> None:
    if paused != play.paused:
        play.paused, play.practice = paused, None
        play.throws.start_afresh()
        play.note("paused")
        with suppress(NotSaved):  # a full disk must not stop the teacher from pausing
            play.log.set_setting("paused", paused)


def think_first(play: Play, on: bool) -> None:
    play.saved.set_setting("think_first", on)
    play.think_first = on
    if not on and play.record and play.record.hidden:
        play.log.reveal(play.record, everything=True)
        play.changed("reveal")


def hide_camera(play: Play, hidden: bool) -> None:
    play.camera_hidden = hidden  # first, so that a full disk cannot keep children on the screen
    play.saved.set_setting("camera_hidden", hidden)


def play_unsaved(play: Play) -> None:
    if not play.fault:
        raise Illegal("Saving is working, so there is no need to play without it.")
    play.store.database.move_into_memory("The disk could not be written to.")
    play.fault = ""


COMMANDS = {
    "throw": Command(dice, lambda play, dice: play.throws.type(dice)),
    "accept": without_value(lambda play: play.throws.accept()),
    "dismiss": without_value(dismiss),
    "reveal": without_value(Play.reveal),
    "answer": Command(whole_number, Play.give_answer),
    "act": Command(lambda value: value, act),  # the game says which actions it has
    "undo": without_value(Play.undo),
    "redo": without_value(lambda play: play.apply(Action("redo"))),
    "restart": without_value(restart),
    "rematch": Command(lambda value: {} if value is True else only(value, "game", "options"), rematch),
    "show_me": Command(game_to_show, show_me),
    "forward": without_value(forward),
    "back": without_value(back),
    "move": Command(lambda value: value, move),  # the game checks the value
    "paused": Command(switch, pause),
    "think_first": Command(switch, think_first),
    "camera_hidden": Command(switch, hide_camera),
    "play_unsaved": without_value(play_unsaved),
}


def during_example(name: str) -> Command:
    """While an example is on the board, nothing that is typed or tapped may reach the game behind it."""
    if name in ("forward", "show_me", "think_first", "camera_hidden"):
        return COMMANDS[name]
    if name in ("back", "dismiss", "undo"):
        return without_value(lambda play: play.show_example([]))
    raise Illegal("This is only an example. Go on with Space, or close it with Escape.")
