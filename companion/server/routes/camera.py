"""This computer's camera: its picture, its set-up page and its clips. Children are in view, so all are for the host."""

from typing import TypedDict

from flask import Blueprint, Response, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from companion.messages import Illegal, msg
from companion.pipeline import set_up
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.preview import preview, thumbnail
from companion.server.context import body, number, services
from companion.shipped import shipped

blueprint = Blueprint("camera", __name__)
CLIPS_FOLDER = "clips"


class SavedClip(TypedDict):
    path: str
    command: str


def pipeline() -> CameraPipeline:
    return services().cameras.own or abort(404)


@blueprint.get("/camera")
def page() -> str:
    pipeline()
    return render_template("camera.html")


@blueprint.get("/camera/mat-<any(a4, letter):paper>.pdf")
def mat(paper: str) -> Response:
    return send_file(shipped(f"calibration/mat-{paper}.pdf"), mimetype="application/pdf")


@blueprint.get("/api/camera/picture.jpg")
def picture() -> Response:
    jpeg = preview(pipeline().sight, number("size", 640, 64, 1920), with_area=bool(number("area", 1, 0, 1)))
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.get("/api/camera/thumbnail.jpg")
def small_picture() -> Response:
    name, sight = request.args.get("camera", ""), pipeline().sight
    seen = sight.picture if sight and sight.feed.name == name else pipeline().thumbnails.picture(name)
    return Response(thumbnail(seen), mimetype="image/jpeg")


@blueprint.get("/api/camera")
def report() -> ResponseReturnValue:
    return set_up.report(pipeline())


@blueprint.post("/api/camera")
def act() -> ResponseReturnValue:
    set_up.act(pipeline(), body(set_up.CameraRequest))
    return report()


@blueprint.post("/api/clips")
def save_clip() -> ResponseReturnValue:
    """Of the throw that is in question or has just been corrected, and otherwise of the last seconds."""
    database, view = services().store.database.path, pipeline().table.view_for()
    if not database:
        raise Illegal(msg("Nothing is being saved on this computer just now, so a clip cannot be."))
    thrown = view["table"]["doubt"] or (view["table"]["offer_clip"] and view["recent"] and view["recent"][0])
    dice = len(thrown["dice"]) if thrown else view["table"]["wanted"] or 1
    path = pipeline().clip.save(database.parent / CLIPS_FOLDER, dice, of_the_throw=bool(thrown))
    return SavedClip(path=str(path), command=f'companion watch --explain --dice {dice} "{path}"'), 201
