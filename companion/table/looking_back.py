"""A game's earlier throws, how its chances swung, and what editing a throw would change."""

from typing import TypedDict

from companion.games.game import Game
from companion.games.published import Outcome, outcome
from companion.messages import Illegal, Text, msg
from companion.storage.games import Record, SavedGames
from companion.table import edits, requests
from companion.table.position import recent_throw
from companion.table.robot import is_robot
from companion.table.view import RecentThrow
from companion.table.viewer import HOST, Viewer

SWING_POINTS = 200


class EditableThrows(TypedDict):
    revision: int
    throws: list[RecentThrow]


class SwingPoint(TypedDict):
    step: int
    chances: list[float]


class Swing(TypedDict):
    players: list[Text]
    points: list[SwingPoint]


class EditPreview(TypedDict):
    revision: int
    before: Outcome
    after: Outcome
    changes: list[Text]


def editable_throws(games: SavedGames, record: Record) -> EditableThrows:
    """Newest first. A throw whose answer is still hidden comes without it."""
    throws = []
    for throw in games.throws_up_to(record.id, record.latest.number, edits.EDITABLE_THROWS):
        if not is_robot(throw.thrower):
            throws.append(recent_throw(throw))
            if throw.number > _seen(record):
                throws[-1].update({"result": "", "working": []})
    return EditableThrows(revision=record.revision, throws=throws)


def swing(games: SavedGames, record: Record) -> Swing:
    """Everyone's chance of winning as the game went on, at every step of a short game and evenly through a long one."""
    game = record.latest.game
    if game.chances() is None:
        raise Illegal(msg("{game} has no chart of chances.", game=game.about.name))
    numbers = sorted({round(_seen(record) * point / (SWING_POINTS - 1)) for point in range(SWING_POINTS)})
    points = [SwingPoint(step=number, chances=games.step(record.id, number).game.chances() or []) for number in numbers]
    return Swing(players=list(outcome(game)["players"]), points=points)


def preview(games: SavedGames, record: Record, body: object, viewer: Viewer = HOST) -> EditPreview:
    action, _ = requests.action_at_revision(body, requests.EDITS)
    edit = edits.editing(games, record, action)
    before, after = record.latest.game, edit.game
    changes = _differences(before, after) + edit.notes or [msg("No score changes.")]
    if record.hidden:
        changes = [msg("What this changes will be shown with the answer.")]
        if not viewer.sees_everything:
            before = after = games.step(record.id, record.hidden.shown).game
    return EditPreview(revision=record.revision, before=outcome(before), after=outcome(after), changes=changes)


def _seen(record: Record) -> int:
    return record.hidden.shown if record.hidden else record.latest.number


def _differences(before: Game, after: Game) -> list[Text]:
    changes = [
        msg("{name}'s score goes from {old} to {new}.", name=after.name_of(player), old=old, new=new)
        for player, (old, new) in enumerate(
            zip(before.scores, after.scores, strict=False)
        )  # a latecomer may be dropped
        if old != new
    ]
    if after.over and after.winners != before.winners:
        changes.append(msg("The game is won by {names}.", names=after.names_of(after.winners)))
    elif before.over and not after.over:
        changes.append(msg("The game is no longer over. It becomes {name}'s turn.", name=after.name))
    elif not after.over and after.turn != before.turn:
        changes.append(msg("It becomes {name}'s turn.", name=after.name))
    return changes
