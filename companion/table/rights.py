"""What each viewer may send. One rule makes a view's `may` and refuses everything else."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from companion.games.actions import Action
from companion.messages import Text, msg
from companion.table import robot
from companion.table.game_log import NOT_YOURS, TEACHER, TEACHERS_ACTIONS
from companion.table.requests import COMMANDS
from companion.table.view import View
from companion.table.viewer import Role, Viewer

if TYPE_CHECKING:
    from companion.table.snapshot import Snapshot

ONLY_THE_TEACHERS = (
    *("paused", "think_first", "camera_hidden", "play_unsaved", "demo", "restart", "rename"),
    *TEACHERS_ACTIONS,
)
DURING_AN_EXAMPLE = ("forward", "back", "dismiss", "undo", "show_me", "paused", "think_first", "camera_hidden")
DURING_THE_LAB = (*DURING_AN_EXAMPLE, "throw", "accept", "play_unsaved", "restart", "rematch", "demo")


def refusal(snapshot: "Snapshot", viewer: Viewer, kind: str, action: Action | None = None) -> Text | None:
    """Why this viewer may not send this command or action, or None. Whether the game allows it is another matter."""
    if viewer.is_teacher:
        return None
    if viewer.role < Role.SEAT:
        return msg("This device can only watch.")
    if viewer.role == Role.SEAT and not _is_the_seats_own(snapshot, viewer, kind, action):
        return msg("This device can only answer, and make its own player's moves.")
    if kind in ONLY_THE_TEACHERS:
        return msg("Only your teacher can do that.")
    if snapshot.table["paused"]:
        return msg("Your teacher has paused the game.")
    if kind == "rematch" and snapshot.table["winding_up"]:
        return msg("That was the last game. Wait for your teacher.")
    if not snapshot.position or snapshot.table["mode"] == "lab":
        return None
    record = snapshot.position.record
    authors = {"undo": (record.can_undo or record.replaced) and record.undo_author, "redo": record.redo_author}
    return NOT_YOURS if authors.get(kind) == TEACHER else None


def may(snapshot: "Snapshot", viewer: Viewer, view: View) -> list[str]:
    """Worked out from what this viewer is shown, so that it gives no hidden result away."""
    if viewer.role < Role.SEAT:
        return []
    doubt = view["table"]["doubt"]
    offered = dict.fromkeys(_possible(snapshot, viewer, view))
    only = {"example": DURING_AN_EXAMPLE, "lab": DURING_THE_LAB}.get(view["table"]["mode"], offered)
    return [kind for kind in offered if kind in only and not refusal(snapshot, viewer, meant(kind, bool(doubt)))]


def meant(kind: str, is_doubt: bool) -> str:
    """What `back` and `undo` come to."""
    return kind if kind not in ("back", "undo") else "dismiss" if is_doubt else "undo"


def _is_the_seats_own(snapshot: "Snapshot", viewer: Viewer, kind: str, action: Action | None) -> bool:
    player = snapshot.player_at(viewer)
    if player is None or not snapshot.position:
        return False
    game = snapshot.position.shown.game
    if kind in COMMANDS:
        return kind == "answer" or (kind == "move" and game.turn == player)
    if not (move := game.move(kind)):
        return False
    return game.is_own_move(player, action) if action else move.by_anyone or game.turn == player


def _possible(snapshot: "Snapshot", viewer: Viewer, view: View) -> Iterator[str]:
    table, question = view["table"], view["question"]
    is_aside = table["mode"] in ("example", "lab")
    must_try = viewer.role == Role.GROUP and question and not question["tries"]  # or the report would miss the child
    can_answer = question and not table["paused"] and not (view["seat"] and view["seat"]["given"] is not None)
    when = {
        "throw": (table["wanted"] or table["mode"] == "lab") and not view["demo"],
        "accept": table["doubt"] or table["progress"].lying,
        "dismiss": table["doubt"] or table["storage"]["notice"] or table["example"],
        "forward": table["forward"] and not must_try,
        "back": table["can_undo"] or table["doubt"] or is_aside,
        "undo": table["can_undo"] or table["doubt"] or is_aside,
        "redo": view["can_redo"],
        "answer": can_answer and question and not question["claim"],
        "mark": can_answer and question and question["claim"],
        "reveal": view["hiding"] and not must_try,
        "move": table["placing"] and table["forward"] != "robot",
        "they_held": view["may_have_held"],
        "play_unsaved": table["storage"]["fault"],
        "demo": view["demo"],
    }
    yield from (kind for kind, now in when.items() if now)
    yield from ("show_me", "paused", "think_first", "camera_hidden")
    if not snapshot.position:
        return
    yield from ("rematch", "restart", "rename", "pawn")
    if view["recent"] or question:
        yield from ("correct", "fix", "remove")
    if not view["over"]:
        yield from ["join", *["last_round"] * (not view["last_round"]), *["pass_thrower"] * bool(view["teams"])]
    if not view["over"] and not view["hiding"]:
        game = snapshot.position.real.game
        yield from ("skip", "leave", "finish")
        yield from (move.name for move in game.moves if move.by_anyone or not robot.has_the_turn(game))
