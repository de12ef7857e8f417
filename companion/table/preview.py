"""What an action would change, before it is made."""

from companion.games.game import Game
from companion.games.published import outcome
from companion.games.words import listed
from companion.storage.games import Record, SavedGames
from companion.table import edits, requests
from companion.table.state import State


def preview(games: SavedGames, record: Record, body: object) -> State:
    action, _ = requests.guarded(body, "revision", requests.EDITS)
    edit = edits.editing(games, record, action)
    before, after = record.latest.game, edit.game
    changes = _differences(before, after) + edit.notes
    if record.hidden:
        changes = ["What this changes will be shown with the answer."]
    return {
        "revision": record.revision,
        "before": outcome(before),
        "after": outcome(after),
        "changes": changes or ["No score changes."],
    }


def _differences(before: Game, after: Game) -> list[str]:
    scores = zip(after.players, before.scores, after.scores, strict=False)  # a latecomer may be dropped
    changes = [f"{name}'s score goes from {old} to {new}." for name, old, new in scores if old != new]
    if after.over and after.winners != before.winners:
        changes.append(f"The game is won by {listed(after.players[winner] for winner in after.winners)}.")
    elif before.over and not after.over:
        changes.append(f"The game is no longer over. It becomes {after.name}'s turn.")
    elif not after.over and after.turn != before.turn:
        changes.append(f"It becomes {after.name}'s turn.")
    return changes
