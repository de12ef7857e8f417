"""A game's rules in words, for the options that it has. Its example is played, and told as the engine reports it."""

from itertools import cycle, islice
from typing import Any, TypedDict

from companion.games.about import AboutEntry
from companion.games.actions import Action, Sent
from companion.games.catalogue import new_game
from companion.games.game import Game
from companion.games.phrases import dice_count
from companion.messages import ENGLISH, Name, Text, joined, listed, msg

EXAMPLE_PLAYERS = ("Ada", "Bo", "Cy", "Di")  # ids that are their own names


class ExampleLine(TypedDict):
    action: Sent
    dice: list[int]
    text: Text


class ExamplePlay(TypedDict):
    players: list[str]
    options: dict[str, Any]
    actions: list[Sent]


class Explained(TypedDict):
    how_to_play: list[Text]
    example: Text
    example_lines: list[ExampleLine]
    example_play: ExamplePlay
    rulings: list[Text]


class Described(AboutEntry, Explained):
    """A game's entry in the catalogue, with the rules for its default options."""


def explained(game: Game) -> Explained:
    """The same at any point of a game: only its options count."""
    start = example_start(game)
    lines = example_lines(start)
    return Explained(
        how_to_play=game.how_to_play(),
        example=joined(line["text"] for line in lines),
        example_lines=lines,
        example_play=ExamplePlay(
            players=start.players, options=start.options, actions=[each["action"] for each in lines]
        ),
        rulings=[*game.rulings(), *game.camera_rulings()],
    )


def described(kind: type[Game]) -> Described:
    return Described(**kind.about.described(), **explained(with_options(kind)))


def dice_needed(game: Game) -> Text:
    return dice_count(game.options["dice"]) if "dice" in game.options else game.about.dice


def with_options(kind: type[Game], options: object = None, players: int | None = None, language: str = ENGLISH) -> Game:
    """A game to explain. Without `players`, it has one for each value of a per-player option."""
    lists = [len(value) for value in options.values() if isinstance(value, list)] if isinstance(options, dict) else []
    size = players or max(kind.about.min_players, *lists or [2])
    return new_game(kind.about.id, [f"player-{number + 1}" for number in range(size)], options, language=language)


def example_start(game: Game) -> Game:
    size = max(game.about.example_players, game.about.min_players)
    options = {k: list(islice(cycle(v), size)) if isinstance(v, list) else v for k, v in game.options.items()}
    return new_game(game.about.id, list(EXAMPLE_PLAYERS[:size]), options)


def example_lines(game: Game) -> list[ExampleLine]:
    """Each action of the example, from its start, with its dice and what it did. A low target may cut it short."""
    lines = []
    for action in game.example():
        game = game.after(action)
        lines.append(ExampleLine(action=action.sent(), dice=game.last["dice"], text=_told(game, action)))
        if game.over:
            break
    return lines


def _told(game: Game, action: Action) -> Text:
    last, move = game.last, game.move(action.kind)
    name, working, result = Name(last["id"]), joined(last["working"], "; "), last["result"]
    if move and not move.told:
        text = msg("{sentence}.", sentence=result)
    else:
        did = (
            move.told(name) if move and move.told else msg("{name} throws {dice}", name=name, dice=listed(last["dice"]))
        )
        if last["working"]:
            text = msg("{did}: {working}. {result}.", did=did, working=working, result=result)
        else:
            text = msg("{did}. {result}.", did=did, result=result)
    return joined([text, game.announcement()]) if game.over else text
