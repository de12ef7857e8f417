"""A step of a game, and how it is packed for the disk."""

import zlib
from typing import NamedTuple

from companion.games.actions import Action
from companion.games.catalogue import all_games, restored, saved
from companion.games.game import Game
from companion.messages import dumps, loads, msg
from companion.storage.errors import FromNewerVersion, Unreadable


class Step(NamedTuple):
    number: int  # 0 is the start
    action: Action
    game: Game  # after the action
    question: str | None = None  # the id of a throw that was made under think first

    @property
    def dice(self) -> str | None:
        """A throw's digits, such as "125"."""
        return "".join(map(str, self.action.value)) if self.action.kind == "roll" else None

    @property
    def thrower(self) -> str:
        """The id of whoever made this throw: in a team, the member."""
        return self.game.last["member"] or self.game.last["id"]

    @property
    def turn(self) -> int:
        """Tells this throw from the same player's throws in other turns."""
        return self.game.turns[self.game.last["player"] or 0]


class StepRow(NamedTuple):
    """A step as it is saved."""

    time: int
    dice: str | None
    robot: int
    question: str | None
    state: bytes


def encoded(step: Step) -> bytes:
    return dumps({"action": dict([step.action]), **saved(step.game)}).encode()


def packed(state: bytes, dictionary: bytes) -> bytes:
    """A game's steps are much alike, so each is compressed against one of them: the game's dictionary."""
    packer = zlib.compressobj(zdict=dictionary)
    return packer.compress(state) + packer.flush()


def unpacked(number: int, question: str | None, state: bytes, dictionary: bytes) -> Step:
    try:
        fields = loads(zlib.decompressobj(zdict=dictionary).decompress(state).decode())
        [(kind, value)] = fields["action"].items()
        known = all_games().get(fields["game"])
        if not known or fields["rules"] > known.about.rules_version:
            raise FromNewerVersion(
                msg("That game was saved by a newer Dice Companion. Update Dice Companion to play it.")
            )
        return Step(number, Action(kind, value), restored(fields), question)
    except (zlib.error, ValueError, KeyError, TypeError, AttributeError) as error:
        raise Unreadable from error
