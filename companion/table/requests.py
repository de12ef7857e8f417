"""The form of everything that can be asked of a table. The reference in docs/ is generated from these descriptions."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from companion.games.actions import Action, Dice, Face, Id, Index, Sent, Yes, parse_action
from companion.games.catalogue import action_types, new_game
from companion.games.game import Game
from companion.games.names import MAX_PLAYERS, tidy
from companion.games.questions import SpaceAnswer
from companion.messages import ENGLISH, Malformed, checked, listed, msg
from companion.messages.meanings import internal, public
from companion.table.robot import is_robot, robot_ids
from companion.throws.messages import MAX_HANDFUL

GUARDS = ("moment", "situation", "tap")
MAX_ANSWER = 999_999_999
NO_BREAK_HYPHEN = "\u2011"  # for a child who is typed as "robot-1", which is an id


class TableRequest(Struct, forbid_unknown_fields=True):
    pass


class NewGame(TableRequest):
    game: Annotated[str, public("Its id, name or alias.")]
    players: Annotated[list[str], public("Their names. A second Ada becomes `Ada (2)`.")]
    options: Annotated[dict[str, Any] | None, public("Any of [the game's options](games.md).")] = None
    teams: Annotated[list[list[str]] | None, public("The names of each player's members.")] = None
    robots: Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1), public("Adds so many robots after the players.")] = 0
    class_name: Annotated[
        str | None, public("A saved class, for the reports. Without it, the class that has most of these names.")
    ] = field(default=None, name="class")


class NextGame(TableRequest):
    game: str | None = None
    options: dict[str, Any] | None = None


class FixRequest(TableRequest):
    throw: Index
    dice: Dice


class RenameRequest(TableRequest):
    player: Index
    name: str
    same_child: bool | None = None


class Latecomer(TableRequest):
    name: str | None = None
    child: Id | None = None
    members: list[str] | None = None
    team: Index | None = None

    def __post_init__(self) -> None:
        if (self.name is None) == (self.child is None) or (self.members is not None and self.team is not None):
            raise Malformed(msg("A latecomer has a name, and perhaps either members or a team."), "join")


class Command(TableRequest):
    """Exactly one field, and perhaps some of `GUARDS`."""

    throw: Annotated[
        Annotated[list[Face], Meta(min_length=1, max_length=MAX_HANDFUL)] | UnsetType,
        public(
            "Typed dice, treated as the camera's would be: practice during a pause, and first making any move that "
            "the throw implies. It also answers a `doubt`. It completes `progress.landed` when it has just the "
            "missing dice, and otherwise replaces it."
        ),
    ] = UNSET
    accept: Annotated[Yes | UnsetType, public("Plays the doubt's best guess, or else `progress.lying`.")] = UNSET
    dismiss: Annotated[Yes | UnsetType, public("Drops the doubt, or else a notice of damaged data.")] = UNSET
    answer: Annotated[
        Annotated[int, Meta(ge=-MAX_ANSWER, le=MAX_ANSWER)] | SpaceAnswer | UnsetType,
        public(
            'Answers the open question with a number, or on a track with `{"space": POSITION}`. A right answer '
            "reveals. A first wrong one leaves it open with a hint, and a second reveals. A seat answers once, and "
            "reveals nothing. No answer changes a score."
        ),
    ] = UNSET
    mark: Annotated[bool | UnsetType, public("Says whether the robot's `claim` is right, and reveals.")] = UNSET
    reveal: Annotated[
        Yes | UnsetType, public("From a question to its answer, or from an answer to the next waiting throw.")
    ] = UNSET
    forward: Annotated[Yes | UnsetType, public("A clicker's forward key: reveals, accepts or holds.")] = UNSET
    back: Annotated[Yes | UnsetType, public("A clicker's back key: drops the doubt, or else undoes.")] = UNSET
    undo: Annotated[
        Yes | UnsetType,
        public(
            "Drops the doubt that is on the board, or else undoes. Until something happens in a new game, it drops "
            "that game and brings back the one that it replaced."
        ),
    ] = UNSET
    redo: Annotated[Yes | UnsetType, public("As the action.")] = UNSET
    act: Annotated[Sent | UnsetType, public("Any action, in this table's game.")] = UNSET
    restart: Annotated[Yes | UnsetType, public("The same game again, with the same starter.")] = UNSET
    rematch: Annotated[Yes | NextGame | UnsetType, public("As the rematch route.")] = UNSET
    show_me: Annotated[
        Literal[False] | NextGame | UnsetType,
        internal(
            "Shows that game's example in place of the table's own game. `forward` plays its next action, and at the "
            "end returns. `false`, `back`, `dismiss` and `undo` close it; commands that would reach the game get 409."
        ),
    ] = UNSET
    move: Annotated[
        dict[str, Any] | UnsetType,
        internal(
            "Moves or turns Block Out's waiting rectangle (`x`, `y`, `width`, `height`). It is kept inside the grid. "
            "The next throw accepts it there, or at the suggested place if it lies on taken squares."
        ),
    ] = UNSET
    paused: Annotated[
        bool | UnsetType,
        public(
            "While paused, throws are explained in `table.practice` and not played; while a result is hidden they "
            "are refused. A pause outlasts a restart."
        ),
    ] = UNSET
    think_first: Annotated[bool | UnsetType, public("Asks about each throw before showing its result.")] = UNSET
    camera_hidden: Annotated[bool | UnsetType, internal("Hides the camera's picture on the board.")] = UNSET
    play_unsaved: Annotated[
        Yes | UnsetType, internal("After `storage.fault`: every table plays on from memory until the next start.")
    ] = UNSET
    demo: Annotated[
        Literal[False] | NewGame | UnsetType, internal("While the demo plays: makes it play this game, or ends it.")
    ] = UNSET

    moment: Index | None = None
    situation: Annotated[str, Meta(max_length=64)] | None = None
    tap: Annotated[str, Meta(min_length=1, max_length=64)] | None = None

    def chosen(self) -> Action:
        sent = [Action(name, getattr(self, name)) for name in COMMANDS if getattr(self, name) is not UNSET]
        if len(sent) != 1:
            raise Malformed(msg("Send exactly one of {actions}.", actions=listed(COMMANDS, "or")))
        return sent[0]


COMMANDS = [name for name in Command.__struct_fields__ if name not in GUARDS]
EDITS = {"correct": Dice, "fix": FixRequest, "remove": Index, "they_held": Yes}
# The rules know only ids, so the table turns these two into the rules' `seat` and `join`.
BY_NAME = {"rename": RenameRequest, "join": Latecomer}


def actions_for(game: Game) -> dict[str, Any]:
    types = action_types(game) | BY_NAME | EDITS | {"undo": Yes, "redo": Yes}
    return {kind: value for kind, value in types.items() if kind != "seat"}


def action_at_revision(body: object, types: dict[str, Any]) -> tuple[Action, int | None]:
    """One action, and the revision that it was meant for, if it says."""
    rest = dict(checked(body, dict[str, Any]))
    revision = checked(rest.pop("revision", None), Index | None, "revision")
    return parse_action(rest, types), revision


def new_game_from(asked: NewGame, language: str = ENGLISH) -> Game:
    """For `Table.start`: its players are still the typed names, and then the robots' ids."""

    def typed(names: list[str]) -> list[str]:
        return [name.replace("-", NO_BREAK_HYPHEN) if is_robot(tidy(name).casefold()) else name for name in names]

    if not asked.players:
        raise Malformed(msg("A game needs at least one player."), "players")
    robots = robot_ids(asked.robots)
    teams = asked.teams and [*map(typed, asked.teams), *([robot] for robot in robots)]
    return new_game(asked.game, typed(asked.players) + robots, asked.options, teams, language=language)
