"""Works out the new end of a game's list of steps: for a play, and for editing a throw that was already played."""

from dataclasses import dataclass, field

from companion.games.actions import Action
from companion.games.errors import Illegal
from companion.games.game import Game
from companion.games.words import listed
from companion.storage.games import Record, SavedGames, Step

EDITABLE_THROWS = 64  # two rounds of the largest class


@dataclass
class Edit:
    """Steps to follow `base`, in place of whatever follows it now."""

    base: Step
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what else it changes, for the preview

    @property
    def game(self) -> Game:
        return (self.steps[-1] if self.steps else self.base).game

    def play(self, action: Action, question: str | None = None) -> None:
        """Two players' dice thrown together become one throw each."""
        size = self.game.dice
        if action.kind == "roll" and self.game.throws_at_once() == 2 and len(action.value) == 2 * size:
            self.play(Action("roll", action.value[:size]), question)
            action, question = Action("roll", action.value[size:]), None
        self.steps.append(Step(self.base.number + len(self.steps) + 1, action, self.game.after(action), question))


def playing(record: Record, actions: list[Action]) -> Edit:
    edit = Edit(record.latest)
    for action in actions:
        edit.play(action)
    return edit


def editing(games: SavedGames, record: Record, action: Action) -> Edit:
    """For correct, fix, remove and they_held."""
    throws = games.throws_up_to(
        record.id, record.latest.number, EDITABLE_THROWS if action.kind in ("fix", "remove") else 2
    )
    if not throws:
        raise Illegal("Nothing has been thrown yet.")
    number = _throw_to_edit(games, record, throws, action)
    before, throw, *later = games.steps(record.id, number - 1)
    edit = Edit(before)
    if action.kind == "they_held":
        if not (hold := _missed_hold(before.game, throw)):
            raise Illegal("Nobody could have held before the last throw.")
        edit.play(hold)
        _replay(edit, throw)
    elif action.kind != "remove":
        edit.play(Action("roll", action.value if action.kind == "correct" else action.value["dice"]), throw.question)
    if [step.action.kind for step in edit.steps + later[:1]] == ["roll"] * 3:
        throw, *later = later  # both players' dice have been replaced
        edit.steps[1] = edit.steps[1]._replace(question=throw.question)
    _replay_later(edit, throw, later, action.kind)
    return edit


def may_have_held(games: SavedGames, id: str, step: Step) -> bool:
    """Whether this step is a throw that could be the next player's, after a hold that nobody pressed."""
    if step.action.kind != "roll" or not step.game.moves or len(step.game.present) < 2:
        return False
    return _missed_hold(games.step(id, step.number - 1).game, step) is not None


def _missed_hold(before: Game, throw: Step) -> Action | None:
    hold = before.closing_choice()
    return hold if hold and before.after(hold).dice in (0, len(throw.action.value)) else None


def _is_the_turns_own_move(step: Step) -> bool:
    move = step.game.move(step.action.kind)
    return move is not None and not move.by_anyone


def _replay_later(edit: Edit, throw: Step, later: list[Step], kind: str) -> None:
    turn, previous = _turn_of(edit.base), throw
    for step in later:
        if step.action.kind == "roll" and kind == "fix":
            _replay_for_its_thrower(edit, step, begins_a_turn=_turn_of(previous) != turn)
            turn = _turn_of(previous)
        elif not _is_the_turns_own_move(step) or kind != "correct":
            _replay(edit, step)
        previous = step


def _turn_of(step: Step) -> tuple[int, int]:
    """Tells the turn in progress after this step from every other turn."""
    return step.game.turn, step.game.turns[step.game.turn]


def _throw_to_edit(games: SavedGames, record: Record, throws: list[Step], action: Action) -> int:
    if action.kind in ("fix", "remove"):
        number = action.value["throw"] if action.kind == "fix" else action.value
        if number not in (throw.number for throw in throws):
            raise Illegal(f"Step {number} is not one of the last {EDITABLE_THROWS} throws.")
        return number
    last = throws[0]
    both = action.kind == "correct" and last.number > 1 and len(action.value) == 2 * len(last.game.last["dice"])
    if both and throws[1:] and throws[1].number == last.number - 1:
        return last.number - (games.step(record.id, last.number - 2).game.throws_at_once() == 2)
    return last.number


def _replay(edit: Edit, step: Step) -> None:
    """Plays an old step again. A throw goes to whoever's turn it now is; a choice stays with its player."""
    old = step.game.last
    if step.action.kind == "roll":
        _make_way_for_a_throw(edit)
    elif (step.action.kind == "skip" or _is_the_turns_own_move(step)) and old["player"] != edit.game.turn:
        return _drop(edit, step)
    try:
        edit.play(step.action, step.question)
    except Illegal:
        return _drop(edit, step)
    if step.action.kind == "roll" and edit.game.last["player"] != old["player"]:
        edit.notes.append(f"The throw of {listed(old['dice'])} moves from {old['name']} to {edit.game.last['name']}.")


def _replay_for_its_thrower(edit: Edit, throw: Step, begins_a_turn: bool) -> None:
    """A misread die changes what a throw scored, but not who made the later ones."""
    _make_way_for_a_throw(edit)
    thrower = throw.game.last["player"]
    for _ in edit.game.players if begins_a_turn else ():
        game = edit.game
        if game.turn == thrower or game.over or thrower not in game.playing:
            break
        hold = game.closing_choice()
        edit.play(hold or Action("skip"))
        edit.notes.append(f"{game.name} holds." if hold else f"{game.name} misses a throw.")
    if thrower == edit.game.turn:
        _replay(edit, throw)
    else:
        _drop(edit, throw)


def _make_way_for_a_throw(edit: Edit) -> None:
    if choice := edit.game.pending_choice():
        edit.notes.append(f"{edit.game.name}'s move is made as the board suggests.")
        edit.play(choice)


def _drop(edit: Edit, step: Step) -> None:
    old = step.game.last
    what = f"throw of {listed(old['dice'])}" if old["dice"] else f"“{step.action.kind.replace('_', ' ')}”"
    edit.notes.append(f"{old['name']}'s {what} no longer fits, and is dropped.")
