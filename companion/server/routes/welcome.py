"""The first run: choose the camera, throw once, type the names."""

import math

from flask import Blueprint, render_template

from companion.games.catalogue import DEFAULT_GAME, find_game
from companion.messages import Refusal
from companion.server.access import Role, role
from companion.server.context import services
from companion.storage.store import Store

blueprint = Blueprint("welcome", __name__)


def is_first_run(store: Store) -> bool:
    """Until names are typed or a die is played. A working camera puts a game of placeholders on the board by itself."""
    try:
        with store.locked():
            if store.games.size() > 1:
                return False
            records = map(store.games.record, store.games.played_between(0, math.inf))
            return all(not each.revision and each.latest.game.players == ["player-1", "player-2"] for each in records)
    except Refusal:  # a damaged file must not keep every page from being drawn
        return False


@blueprint.app_context_processor
def first_run() -> dict[str, bool]:
    return {"first_run": role() == Role.HOST and is_first_run(services().store)}


@blueprint.get("/welcome")
def page() -> str:
    return render_template("welcome.html", game=find_game(DEFAULT_GAME).about)
