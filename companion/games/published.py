"""The fields of the published state that come from the game alone. docs/api/games.md describes each."""

from typing import Any

from companion.games.game import Game
from companion.games.moves import HOLD

State = dict[str, Any]


def game_fields(game: Game) -> State:
    return {
        **outcome(game),
        "title": game.about.name,
        "score_label": game.about.score_label,
        "options": game.options,
        "teams": game.teams,
        "pawns": game.pawns,
        "thrower": game.thrower,
        "dice": game.dice,
        "kept": game.kept(),
        "left": game.left,
        "out": [player for player in game.present if game.is_out(player)],
        "often_skipped": often_skipped(game),
        "round": game.round,
        "rounds": game.options.get("rounds"),
        "target": game.target,
        "last_round": game.is_last_round,
        "standings": standings(game),
        "shares": [round(min(1, max(0, share)), 3) for share in game.shares()],
        "prompt": game.prompt(),
        "ending": game.why_it_ended() if game.over else "",
        "choices": [{choice.kind: choice.value} for choice in game.choices()],
        "offers": offers(game),
        "moves": [move.name for move in game.moves],
        "holds": bool(game.move(HOLD.name)),
        "together": game.is_thrown_together(),
        "view": game.view(),
        **game.extras(),
    }


def offers(game: Game) -> list[State]:
    """The choices as buttons."""
    return [
        {
            "action": {choice.kind: choice.value},
            "label": game.label(choice),
            "key": move.key,
            "ends_turn": move.ends_turn,
        }
        for choice in game.choices()
        if (move := game.move(choice.kind))
    ]


def often_skipped(game: Game) -> list[int]:
    """Those who have missed two turns running, and who could leave."""
    if game.over or len(game.present) == 1:
        return []
    return [player for player in game.playing if game.skips[player] >= 2]


def outcome(game: Game) -> State:
    return {
        "game": game.about.id,
        "players": game.players,
        "scores": game.scores,
        "turn": None if game.over else game.turn,
        "over": game.over,
        "winners": game.winners,
    }


def standings(game: Game) -> list[State]:
    """Best first. Equal players share a place, and those who have left have none."""
    merits = game.merits()
    places = [(1 + sum(other > merit for other in merits.values()), player) for player, merit in merits.items()]
    return [{"player": player, "place": place} for place, player in sorted(places)]
