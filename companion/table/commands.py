"""What each command does: a key, a tap or a clicker at the table. `requests.Command` has their form."""

from collections.abc import Callable
from typing import Any, Literal

from companion.games.actions import Action
from companion.games.catalogue import find_game, next_game
from companion.games.explained import with_options
from companion.games.game import Game
from companion.games.questions import Answer
from companion.messages import Illegal, msg
from companion.storage.store import Store
from companion.table import answers, players
from companion.table.example import ExampleStep, example_steps
from companion.table.game_log import GameLog
from companion.table.play import ANSWER_FIRST, Play
from companion.table.position import Position
from companion.table.requests import NewGame, NextGame, new_game_from
from companion.table.rights import DURING_AN_EXAMPLE, DURING_THE_LAB
from companion.table.view import Feedback
from companion.table.viewer import Viewer


def run(play: Play, command: Action, viewer: Viewer) -> None:
    """The value of `act` has been parsed already."""
    if play.example and command.kind not in DURING_AN_EXAMPLE:
        raise Illegal(msg("This is only an example. Go on with Space, or close it with Escape."))
    if play.example and command.kind in ("back", "dismiss", "undo"):
        return show_example(play, [])
    if play.mode == "lab" and command.kind not in DURING_THE_LAB:
        raise Illegal(msg("The lab has the table. Leave it to go back to the game."))
    if viewer.seat:
        return _from_seat(play, command, viewer.seat)
    match command:
        case "rematch", asked:
            rematch(play, NextGame() if asked is True else asked, viewer.language)
        case "show_me", asked:
            show_me(play, asked, viewer.language)
        case kind, True if kind in KEYS:
            KEYS[kind](play)
        case kind, value:
            WITH_A_VALUE[kind](play, value)


def _from_seat(play: Play, command: Action, seat: str) -> None:
    if command.kind == "answer":
        with play.log.transaction() as store:
            answers.answer_from_seat(store, play.position(), seat, command.value)
        # The moment stays, so that the teacher's keys still count.
        play.reading, play.fault = play.reading.with_new_answers(store), ""
    elif play.in_play().hidden:  # a move would show the answer to everyone
        raise Illegal(ANSWER_FIRST)
    else:
        WITH_A_VALUE[command.kind](play, command.value)


def start(play: Play, typed: Game, class_name: str | None, log: GameLog, remember_names: bool = False) -> None:
    """Starts a game whose players are typed names."""
    with log.transaction() as store:
        before = play.record.latest.game if play.record and log is play.log else None
        game, class_name = players.settled(store.children, typed, class_name, before)
        log.start(game, class_name, remember_names)
    play.turn_to(log, "start")


def rematch(play: Play, asked: NextGame, language: str) -> None:
    _play_again(play, next_game(play.in_play().latest.game, asked.game, asked.options, language=language))


def restart(play: Play) -> None:
    _play_again(play, next_game(play.in_play().latest.game, rotate=False))


def _play_again(play: Play, game: Game) -> None:
    if play.temporary:
        play.log.games.delete(None)  # the demo would pile them up for ever
    play.start(game, play.in_play().class_name, play.log, remember_names=True)


def demo(play: Play, asked: NewGame | Literal[False]) -> None:
    if not play.temporary:
        raise Illegal(msg("The demo table is not playing. Choose it as the camera first."))
    if asked:
        typed = new_game_from(asked)
        play.log.games.delete(None)
        start(play, typed, None, play.log)
    else:
        play.turn_to(play.saved, "resume")


def throw(play: Play, dice: list[int]) -> None:
    together = not play.activity and play.in_play().latest.game.throws_at_once() > 1
    play.enter(play.throws.typed(dice, together))


def accept(play: Play) -> None:
    play.enter(play.throws.offered())


def dismiss(play: Play) -> None:
    database = play.saved.store.database
    if not play.throws.doubt and database.notice and database.saving:
        database.notice = ""
    else:
        play.throws.dismiss()
        play.note("dismiss")
        play.play_waiting_throws()


def forward(play: Play) -> None:
    match play.forward():
        case None:
            raise Illegal(msg("There is nothing to reveal, accept or hold."))
        case "example":
            show_example(play, play.example[1:])
        case "reveal":
            play.reveal()
        case "accept":
            accept(play)
        case "robot":
            play.play_robot()
        case _:
            choice = play.adjusted or play.in_play().latest.game.closing_choice()
            assert choice
            play.apply(choice)


def undo(play: Play) -> None:
    """Until something happens in a new game, it brings back the game that the new one replaced."""
    if play.activity:
        play.activity.undo()
        play.throws.follow("undo", play.wanted())
        return play.note("lab")
    if play.in_play().replaced:
        play.read()  # another table may have taken that game since
    if play.in_play().replaced:
        play.log.bring_back(play.in_play())
        play.turn_to(play.log, "resume")
    else:
        play.apply(Action("undo"))


def answer(play: Play, given: Answer) -> None:
    _respond(play, lambda store, position: answers.answer(store, position, given))


def mark(play: Play, is_right: bool) -> None:
    _respond(play, lambda store, position: answers.mark(store, position, is_right))


def _respond(play: Play, save: Callable[[Store, Position], Feedback]) -> None:
    with play.log.transaction() as store:
        feedback = save(store, play.position())
    play.changed("answer" if feedback["answer"] is None else "reveal")
    play.feedback = feedback


def move(play: Play, value: object) -> None:
    if not play.placing() or play.forward() == "robot":
        raise Illegal(msg("There is nothing to move."))
    play.adjusted = play.in_play().latest.game.adjusted_choice(value)


def show_me(play: Play, asked: NextGame | Literal[False], language: str) -> None:
    if asked:
        show_example(play, example_steps(with_options(find_game(asked.game or ""), asked.options, language=language)))
    elif play.example:
        show_example(play, [])


def show_example(play: Play, steps: list[ExampleStep]) -> None:
    """With none, the table's own game returns."""
    if not steps:
        return play.changed("resume")
    play.example = steps
    play.throws.follow("start", play.wanted())
    play.note(steps[0].position.record.latest.action.kind)


def pause(play: Play, paused: bool) -> None:
    if paused != play.switches.paused:
        play.practice, play.example = None, []
        if play.temporary:
            play.switches = play.switches._replace(paused=paused)
        else:
            play.set_switches(paused=paused)
        play.throws.follow("paused", play.wanted())
        play.note("paused")


def think_first(play: Play, on: bool) -> None:
    play.set_switches(think_first=on)
    if not on and play.record and play.record.hidden:
        play.reveal(everything=True)


def play_unsaved(play: Play) -> None:
    if not play.fault:
        raise Illegal(msg("Saving is working, so there is no need to play without it."))
    play.saved.store.database.move_into_memory(msg("The disk could not be written to."))
    play.fault = ""


KEYS: dict[str, Callable[[Play], None]] = {
    "accept": accept,
    "dismiss": dismiss,
    "reveal": Play.reveal,
    "forward": forward,
    "undo": undo,
    "redo": lambda play: play.apply(Action("redo")),
    "restart": restart,
    "play_unsaved": play_unsaved,
}
WITH_A_VALUE: dict[str, Callable[[Play, Any], None]] = {
    "throw": throw,
    "answer": answer,
    "mark": mark,
    "act": Play.apply,
    "move": move,
    "paused": pause,
    "think_first": think_first,
    "camera_hidden": lambda play, hidden: play.set_switches(camera_hidden=hidden),
    "demo": demo,
}
