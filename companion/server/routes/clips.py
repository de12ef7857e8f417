"""Saves the camera's last seconds, so that a wrong result can be explained. For this computer alone."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.pipeline.clips import NoClipError
from companion.pipeline.pipeline import CameraPipeline
from companion.server.context import table
from companion.table.state import State

FOLDER = "clips"


def blueprint(pipeline: CameraPipeline) -> Blueprint:
    routes = Blueprint("clips", __name__)

    @routes.post("/api/clips")
    def save() -> ResponseReturnValue:
        frames, database = pipeline.worker.clip, table().store.database.path
        dice = _dice_in_question(table().state() if table().has_game else None)
        if not frames or not database:
            return {"error": "Nothing is being saved on this computer just now, so a clip cannot be."}, 409
        try:
            path = frames.save(database.parent / FOLDER, dice)
        except NoClipError as error:
            return {"error": str(error)}, 409
        except OSError as error:
            return {"error": f"The clip could not be saved: {error.strerror or error}."}, 507
        return {"path": str(path), "command": f'companion watch --explain --dice {dice} "{path}"'}, 201

    return routes


def _dice_in_question(state: State | None) -> int:
    """How many dice the throw had that the clip is probably about."""
    if not state:
        return 1
    now = state["table"]
    if now["doubt"]:
        return len(now["doubt"]["dice"])
    if now["offer_clip"] and state["recent"]:
        return len(state["recent"][0]["dice"])
    return now["wanted"] or 1
