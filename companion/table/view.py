"""What a viewer is sent. The reference in docs/ is generated from these descriptions.

A field is part of the public API only if it is marked `public`.
"""

from typing import Annotated, Literal, TypedDict

from companion.games.published import GameFields, Last
from companion.games.questions import AnswerChoice, ShownQuestion
from companion.messages import Words
from companion.messages.meanings import internal, public
from companion.table.camera_status import CameraStatus
from companion.throws.events import Place
from companion.throws.messages import Progress

Mode = Literal["playing", "paused", "example", "lab"]


class AskedThrow(TypedDict):
    throw: Annotated[int, public("Its number, for `fix` and `remove`.")]
    player: Annotated[int, public("Who threw.")]
    name: Annotated[Words, public("That player's name.")]
    thrower: Annotated[Words | None, public("In a team, the member who threw.")]
    dice: Annotated[list[int], public("The values.")]


class RecentThrow(AskedThrow):
    result: Annotated[Words, public("As in `last`.")]
    working: Annotated[list[Words], public("As in `last`.")]


class OpenQuestion(ShownQuestion):
    throws: Annotated[list[AskedThrow], public("The throw that is asked about, or both when two threw together.")]
    claim: Annotated[AnswerChoice | None, public("After a robot's throw, the answer that it says. Send `mark`.")]
    answered: Annotated[int | None, public("How many seats have answered. Null unless seats are open.")]
    of: Annotated[int | None, public("How many seats are taken. Null unless seats are open.")]


class Feedback(TypedDict):
    right: Annotated[bool, public("Whether the answer, or the mark, was right.")]
    given: Annotated[int, public("The answer. For a mark, the robot's.")]
    tries: Annotated[int, public("Which try it was.")]
    answer: Annotated[Words | None, internal("The right answer, once it is revealed.")]
    solved: Annotated[Words, internal("The question's sum with its answer, once it is revealed. It may be empty.")]


class ExampleProgress(TypedDict):
    text: Words
    step: int
    steps: int


class Doubt(TypedDict):
    text: Annotated[Words, public("Why it was not played.")]
    dice: Annotated[list[int], public("The best guess.")]
    unsure: Annotated[list[int], public("The indices of the dice in doubt.")]
    places: Annotated[list[Place], internal("Where each die is in the picture. Empty for typed dice.")]
    corrects: Annotated[bool, public("Whether it would replace the last throw.")]
    next: Annotated[list[list[int]], public("Throws that have landed since, and are played once it is settled.")]


class Placing(TypedDict):
    x: int
    y: int
    width: int
    height: int
    fits: bool


class StorageStatus(TypedDict):
    saving: bool
    notice: Words
    fault: Words


class TableView(TypedDict):
    mode: Annotated[Mode, public("`playing`, `paused`, `example` or `lab`.")]
    moment: Annotated[
        int, public("Rises whenever something happens: not for a switch, the camera's status or a seat's answer.")
    ]
    change: Annotated[
        str,
        internal(
            "What raised `moment`: an action (`roll` for any played throw), `start`, `resume`, `delete`, `answer` "
            "(a first wrong one), `reveal`, `practice`, `landed`, `doubt`, `dismiss`, `paused`, `lesson` or `lab`."
        ),
    ]
    situation: Annotated[
        str, internal("Sent back with a command in place of `moment`. It outlasts a restart, and ignores other seats.")
    ]
    wanted: Annotated[
        int,
        public(
            "How many dice the next throw at the table has. Unlike `dice`, it counts both players' with `together`, "
            "looks past a move that the throw would make first, and is 0 when a robot throws next."
        ),
    ]
    also: Annotated[list[int], internal("Other numbers of dice that would be a legal throw, as in Farkle.")]
    forward: Annotated[
        str | None,
        internal(
            "What `forward` would do: `reveal`, `accept`, `example`, `robot`, a move that ends the turn, or null."
        ),
    ]
    can_undo: Annotated[bool, internal("Whether this viewer's `undo` would take back a change.")]
    undoes: Annotated[
        str | None, internal("If so, the game's latest action, or `start` when it would bring back the replaced game.")
    ]
    answer: Annotated[Feedback | None, public("Null, or how the answer just given fared: `right`, `given`, `tries`.")]
    example: Annotated[ExampleProgress | None, internal("Null, or the example on show: `text`, `step`, `steps`.")]
    paused: Annotated[bool, public("Whether throws are only explained, and not played.")]
    practice: Annotated[Last | None, public("Null, or the latest throw of the pause, in the form of `last`.")]
    think_first: Annotated[bool | None, public("Null until it has been chosen.")]
    camera_hidden: Annotated[bool, internal("Whether the board hides the camera's picture.")]
    winding_up: Annotated[bool, internal("The teacher has called the last round for all, so a group has no rematch.")]
    game_waiting: Annotated[bool, internal("Whether a saved game waits behind the demo.")]
    doubt: Annotated[Doubt | None, public("Null, or a throw that the camera was unsure of and did not play.")]
    offer_clip: Annotated[bool, internal("Whether the latest throw was asked about or corrected.")]
    progress: Annotated[
        Progress,
        public("`message` (`I see 2 of 3 dice`), `landed` (part of a throw) and `lying` (dice not seen thrown)."),
    ]
    placing: Annotated[Placing | None, internal("Null, or Block Out's waiting rectangle where it is now.")]
    camera: Annotated[
        CameraStatus, public("`source`, `state` (`none`, `opening`, `live`, `demo`, `fault`, `ended`) and `message`.")
    ]
    storage: Annotated[
        StorageStatus,
        public("`saving` (false while playing from memory), `notice`, and `fault`: why the last action was not saved."),
    ]


class Goal(TypedDict):
    stars: int
    of: int


class Best(TypedDict):
    text: Words
    measure: Literal["stars", "score", "throws"]
    value: int
    beaten: bool


class AbsentChild(TypedDict):
    id: str
    name: str
    pawn: int | None


class SeatsView(TypedDict):
    code: Annotated[str | None, internal("The code to join by. Null except for the teacher.")]
    seated: Annotated[list[int], internal("The players who have a device.")]


class SeatResult(TypedDict):
    right: bool
    given: Words
    answer: Words
    solved: Words


class OwnSeat(TypedDict):
    player: Annotated[int | None, internal("Null while this child is not in the game.")]
    name: Annotated[Words, internal("The child's or team's name.")]
    stars: Annotated[int, internal("Their stars in this game.")]
    given: Annotated[int | None, internal("Their answer to the latest question, if they gave one.")]
    result: Annotated[SeatResult | None, internal("How it fared, once the answer is revealed.")]


class SpreadBar(TypedDict):
    label: Words
    count: int
    right: bool


class GameView(GameFields):
    """A game at one step."""

    id: Annotated[str | None, public("This game's id. Null in an event, when there is no game on the board.")]
    revision: Annotated[int, public("Rises with every change to this game, undo included.")]
    step: Annotated[int, public("How many actions have led here.")]
    demo: Annotated[bool, public("Whether it is the demo's, and is not saved.")]
    can_undo: Annotated[bool, public("Whether the action `undo` would do anything.")]
    can_redo: Annotated[bool, public("Whether the action `redo` would do anything.")]
    may_have_held: Annotated[
        bool, public("Whether the last throw could be the next player's, after a hold that nobody pressed.")
    ]
    last: Annotated[Last | None, public("What the latest action did, or null.")]
    recent: Annotated[list[RecentThrow], public("The last 8 throws, newest first.")]
    robots: Annotated[list[int], public("The players that the table plays by itself.")]
    alone: Annotated[bool, internal("Whether there is only one player, who gets no crown.")]
    short_names: Annotated[list[str], internal("The shortest form of each player's name that no other has.")]


class View(GameView):
    serial: Annotated[int, public("Rises with every published state. Of two states, the higher is the newer.")]
    current: Annotated[bool, public("Whether this game is on the board.")]
    stars: Annotated[list[int], public("For each player, the answers right at the first try in this game.")]
    goal: Annotated[Goal, public("The class's `stars` today, and the goal `of` that they are filling.")]
    best: Annotated[Best | None, internal("When a game played alone is over, the child's own best before it.")]
    hiding: Annotated[bool, public("Whether think first is holding a result back.")]
    shown: Annotated[GameView | None, public("For the host, the game as the class sees it while `hiding`.")]
    question: Annotated[OpenQuestion | None, public("Null, or the open question.")]
    waiting: Annotated[int, public("How many throws have been made behind the open question or its answer.")]
    spread: Annotated[
        list[SpreadBar] | None, internal("After a reveal, how many seats gave each answer: `label`, `count`, `right`.")
    ]
    seats: Annotated[SeatsView | None, internal("Null unless the players' own devices may join.")]
    seat: Annotated[OwnSeat | None, internal("Null unless this viewer is a seat.")]
    absent: Annotated[list[AbsentChild], internal("For the teacher: the class's children who are playing nowhere.")]
    lesson: Annotated[int, internal("At the laptop's table, how many groups' tables are open.")]
    may: Annotated[list[str], public("The commands and actions that this viewer may send now.")]
    table: Annotated[TableView, public("All about the table that is not part of the game.")]
