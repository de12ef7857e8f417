"""A short way to write a game in a test."""

from companion.games.actions import parse_action
from companion.games.catalogue import action_types, new_game
from companion.messages import Wording


def after(game, *actions):
    """An action is a throw's digits, such as 125; a word, such as "hold"; or the action itself."""
    for action in actions:
        game = game.after(parse_action(written(action), action_types(game)))
    return game


def written(action):
    if isinstance(action, int):
        return {"roll": [int(digit) for digit in str(action)]}
    return {action: True} if isinstance(action, str) else action


def play(id, *actions, players="AB", **options):
    return after(new_game(id, list(players), options), *actions)


def fusses(game):
    return [fuss["kind"] for fuss in game.last["fuss"]]


def piece(game, kind, sees=()):
    return next(piece for piece in game.view_for(sees) if piece["kind"] == kind)


def english(value):
    """With every text in it worded."""
    return Wording().plain(value)
