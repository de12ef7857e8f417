"""A game's rules in words, for the options that it has. Its example is played, and told as the engine reports it."""

from itertools import cycle, islice
from typing import Any

from companion.games.actions import Action
from companion.games.catalogue import new_game
from companion.games.game import Game
from companion.games.words import dice_count, listed, sentence

EXAMPLE_PLAYERS = ("Ada", "Bo", "Cy", "Di")


def explained(game: Game) -> dict[str, Any]:
    """The same at any point of a game: only its options count."""
    start = example_start(game)
    lines = example_lines(start)
    return {
        "how_to_play": game.how_to_play(),
        "example": " ".join(line["text"] for line in lines),
        "example_lines": lines,
        "example_play": {
            "players": start.players,
            "options": start.options,
            "actions": [line["action"] for line in lines],
        },
        "rulings": [*game.rulings(), *game.camera_rulings()],
    }


def described(kind: type[Game]) -> dict[str, Any]:
    """The game's entry in the catalogue, with the rules for its default options."""
    return kind.about.described() | explained(with_options(kind))


def dice_needed(game: Game) -> str:
    return dice_count(game.options["dice"]) if "dice" in game.options else game.about.dice


def with_options(kind: type[Game], options: object = None, players: int | None = None) -> Game:
    """A game to explain. Without `players`, it has one for each value of a per-player option."""
    lists = [len(value) for value in options.values() if isinstance(value, list)] if isinstance(options, dict) else []
    size = players or max(kind.about.min_players, *lists or [2])
    return new_game(kind.about.id, [f"Player {number + 1}" for number in range(size)], options)


def example_start(game: Game) -> Game:
    size = max(game.about.example_players, game.about.min_players)
    options = {k: list(islice(cycle(v), size)) if isinstance(v, list) else v for k, v in game.options.items()}
    return new_game(game.about.id, list(EXAMPLE_PLAYERS[:size]), options)


def example_lines(game: Game) -> list[dict[str, Any]]:
    """Each action of the example, from its start, with its dice and what it did. A low target may cut it short."""
    lines = []
    for action in game.example():
        game = game.after(action)
        lines.append({"action": {action.kind: action.value}, "dice": game.last["dice"], "text": _told(game, action)})
        if game.over:
            break
    return lines


def _told(game: Game, action: Action) -> str:
    last, move = game.last, game.move(action.kind)
    did = move.verb if move else f"throws {listed(last['dice'])}"
    text = f"{last['name']} {did}" if did else last["result"]
    if working := "; ".join(last["working"]):  # a full stop between two numbers would read as a decimal point
        text = f"{text}: {working}" if working[0] in "(0123456789" else _and_then(text, working)
    text = _and_then(text, last["result"]) if did else sentence(text)
    return _and_then(text, game.announcement()) if game.over else text


def _and_then(text: str, more: str) -> str:
    return f"{sentence(text)} {sentence(f'That is {more}' if more[0].isdigit() else more)}"
