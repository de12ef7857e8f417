"""The first run: choose the camera, throw once, type the names."""

from flask import Blueprint, render_template

from companion.games.catalogue import DEFAULT_GAME, find_game
from companion.server.access import Role, role
from companion.server.context import table
from companion.storage.errors import NotSaved
from companion.storage.store import Store

blueprint = Blueprint("welcome", __name__)


def is_first_run(store: Store) -> bool:
    try:
        with store.locked():
            return not store.games.size()
    except NotSaved:  # a damaged file must not keep every page from being drawn
        return False


@blueprint.app_context_processor
def first_run() -> dict[str, bool]:
    return {"first_run": role() == Role.HOST and is_first_run(table().store)}


@blueprint.get("/welcome")
def page() -> str:
    return render_template("welcome.html", game=find_game(DEFAULT_GAME).about)
