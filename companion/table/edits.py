"""Works out the new end of a game's list of steps: for a play, and for editing a throw that was already played."""

from dataclasses import dataclass, field

from companion.games.actions import Action
from companion.games.game import Game
from companion.messages import Illegal, Name, Text, listed, msg
from companion.storage.games import Record, SavedGames
from companion.storage.steps import Step
from companion.table import robot

EDITABLE_THROWS = 64  # two rounds of the largest class


@dataclass
class Edit:
    """Steps to follow `base`, in place of whatever follows it now."""

    base: Step
    steps: list[Step] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)  # what else it changes, for the preview
    dropped: list[Action] = field(default_factory=list)  # those that no longer fit

    @property
    def game(self) -> Game:
        return (self.steps[-1] if self.steps else self.base).game

    def play(self, action: Action, question: str | None = None, by_robot: bool = False) -> None:
        """Two players' dice thrown together become one throw each."""
        size = self.game.dice
        if action.kind == "roll" and self.game.throws_at_once() == 2 and len(action.value) == 2 * size:
            self.play(Action("roll", action.value[:size]), question)
            action, question = Action("roll", action.value[size:]), None
        if by_robot != _is_the_robots(self.game, action):
            raise Illegal(msg("The robot throws and chooses by itself."))
        self.steps.append(Step(self.base.number + len(self.steps) + 1, action, self.game.after(action), question))


def playing(record: Record, actions: list[Action]) -> Edit:
    edit = Edit(record.latest)
    if any(action.kind == "roll" for action in actions):
        for move in robot.moves_out_of_turn(edit.game):
            edit.play(move, by_robot=True)
    for action in actions:
        edit.play(action)
    return edit


def editing(games: SavedGames, record: Record, action: Action) -> Edit:
    """For correct, fix, remove and they_held."""
    before, throw, *later = games.steps(record.id, throw_to_edit(games, record, action) - 1)
    edit = Edit(before)
    if action.kind == "they_held":
        if not (hold := _missed_hold(before.game, throw)):
            raise Illegal(msg("Nobody could have held before the last throw."))
        edit.play(hold)
        _replay(edit, throw, before.game)
    elif action.kind != "remove":
        edit.play(Action("roll", action.value if action.kind == "correct" else action.value.dice), throw.question)
    if [step.action.kind for step in edit.steps + later[:1]] == ["roll"] * 3:
        throw, *later = later  # both players' dice have been replaced
        edit.steps[1] = edit.steps[1]._replace(question=throw.question)
    _replay_later(edit, throw, later, action.kind)
    return edit


def throw_to_edit(games: SavedGames, record: Record, action: Action) -> int:
    """Its step's number. A robot's dice cannot have been misread, so they are passed over."""
    named = action.kind in ("fix", "remove")
    found = games.throws_up_to(
        record.id, record.latest.number, EDITABLE_THROWS if named or robot.robots_in(record.latest.game) else 2
    )
    if not (throws := [throw for throw in found if not robot.is_robot(throw.thrower)]):
        raise Illegal(msg("Nothing has been thrown yet."))
    if named:
        number = action.value.throw if action.kind == "fix" else action.value
        if number not in (throw.number for throw in found):
            raise Illegal(
                msg("Step {number} is not one of the last {most} throws.", number=number, most=EDITABLE_THROWS)
            )
        if number not in (throw.number for throw in throws):
            raise Illegal(msg("The robot throws and chooses by itself."))
        return number
    last = throws[0]
    both = action.kind == "correct" and last.number > 1 and len(action.value) == 2 * len(last.action.value)
    if both and throws[1:] and throws[1].number == last.number - 1:
        return last.number - (games.step(record.id, last.number - 2).game.throws_at_once() == 2)
    return last.number


def may_have_held(games: SavedGames, id: str, step: Step) -> bool:
    """Whether this step is a throw that could be the next player's, after a hold that nobody pressed."""
    if step.action.kind != "roll" or not step.game.moves or len(step.game.present) < 2:
        return False
    return _missed_hold(games.step(id, step.number - 1).game, step) is not None


def _is_the_robots(game: Game, action: Action) -> bool:
    if game.over or not (action.kind == "roll" or game.move(action.kind)):
        return False
    return not set(robot.robots_in(game)).isdisjoint([game.turn] if action.kind == "roll" else game.movers(action))


def _missed_hold(before: Game, throw: Step) -> Action | None:
    if robot.has_the_turn(before) or not (hold := before.closing_choice()):
        return None
    held = before.after(hold)
    return hold if held.dice in (0, len(throw.action.value)) and not robot.has_the_turn(held) else None


def _is_the_turns_own_move(step: Step) -> bool:
    move = step.game.move(step.action.kind)
    return move is not None and not move.by_anyone


def _replay_later(edit: Edit, throw: Step, later: list[Step], kind: str) -> None:
    """A throw never passes between a person and a robot, so beside a robot each stays with its thrower."""
    turn, previous = _turn_of(edit.base), throw
    for step in later:
        its_player_moved = _is_the_turns_own_move(step) and step.game.last["player"] == throw.game.last["player"]
        if step.action.kind == "roll" and (kind == "fix" or robot.robots_in(step.game)):
            _replay_for_its_thrower(edit, step, previous.game, begins_a_turn=_turn_of(previous) != turn)
            turn = _turn_of(previous)
        elif not (its_player_moved and kind == "correct"):
            _replay(edit, step, previous.game)
        previous = step


def _turn_of(step: Step) -> tuple[int, int]:
    """Tells the turn in progress after this step from every other turn."""
    return step.game.turn, step.game.turns[step.game.turn]


def _replay(edit: Edit, step: Step, before: Game) -> None:
    """Plays an old step again. A throw goes to whoever's turn it now is; a choice stays with its player."""
    old = step.game.last
    if step.action.kind == "roll":
        _make_way_for_a_throw(edit)
    elif (step.action.kind == "skip" or _is_the_turns_own_move(step)) and old["player"] != edit.game.turn:
        return _drop(edit, step)
    try:
        edit.play(step.action, step.question, by_robot=_is_the_robots(before, step.action))
    except Illegal:
        return _drop(edit, step)
    if step.action.kind == "roll" and (new := edit.game.last)["player"] != old["player"]:
        names = {"old": Name(old["id"]), "new": Name(new["id"])}
        edit.notes.append(msg("The throw of {dice} moves from {old} to {new}.", dice=listed(old["dice"]), **names))


def _replay_for_its_thrower(edit: Edit, throw: Step, before: Game, begins_a_turn: bool) -> None:
    """A misread die changes what a throw scored, but not who made the later ones."""
    _make_way_for_a_throw(edit)
    thrower = throw.game.last["player"]
    for _ in edit.game.players if begins_a_turn else ():
        game = edit.game
        if game.turn == thrower or game.over or thrower not in game.playing:
            break
        if hold := game.closing_choice():
            edit.play(hold, by_robot=robot.has_the_turn(game))
            edit.notes.append(msg("{name} holds.", name=game.name))
        else:
            edit.play(Action("skip"))
            edit.notes.append(msg("{name} misses a throw.", name=game.name))
    if thrower == edit.game.turn:
        _replay(edit, throw, before)
    else:
        _drop(edit, throw)


def _make_way_for_a_throw(edit: Edit) -> None:
    if choice := edit.game.pending_choice():
        edit.notes.append(msg("{name}'s move is made as the board suggests.", name=edit.game.name))
        edit.play(choice, by_robot=robot.has_the_turn(edit.game))


def _drop(edit: Edit, step: Step) -> None:
    old = step.game.last
    edit.dropped.append(step.action)
    if old["dice"]:
        dice = listed(old["dice"])
        note = msg("{name}'s throw of {dice} no longer fits, and is dropped.", name=Name(old["id"]), dice=dice)
    else:
        note = msg("This no longer fits, and is dropped: {result}.", result=old["result"])
    edit.notes.append(note)
