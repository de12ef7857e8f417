"""The camera's picture and its set-up page. Children are in view, so all of it is for this computer alone."""

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue

from companion.calibrate.area import SetUpError
from companion.calibrate.profiles import ProfileNotSavedError
from companion.camera.source import CameraError
from companion.pipeline import set_up
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.preview import preview, thumbnail
from companion.server.context import body, number
from companion.server.routes import clips
from companion.shipped import shipped


def blueprint(pipeline: CameraPipeline) -> Blueprint:
    routes = Blueprint("camera", __name__)
    routes.register_blueprint(clips.blueprint(pipeline))

    @routes.get("/camera")
    def page() -> str:
        return render_template("camera.html")

    @routes.get("/camera/mat-<any(a4, letter):paper>.pdf")
    def mat(paper: str) -> Response:
        return send_file(shipped(f"calibration/mat-{paper}.pdf"), mimetype="application/pdf")

    @routes.get("/api/camera/picture.jpg")
    def picture() -> Response:
        jpeg = preview(pipeline.view, number("size", 640, 64, 1920), with_area=bool(number("area", 1, 0, 1)))
        return Response(jpeg, mimetype="image/jpeg")

    @routes.get("/api/camera/thumbnail.jpg")
    def small_picture() -> Response:
        name, view = request.args.get("camera", ""), pipeline.view
        seen = view.picture if view and view.feed.name == name else pipeline.thumbnails.picture(name)
        return Response(thumbnail(seen), mimetype="image/jpeg")

    @routes.get("/api/camera")
    def report() -> ResponseReturnValue:
        return set_up.report(pipeline)

    @routes.post("/api/camera")
    def act() -> ResponseReturnValue:
        try:
            set_up.act(pipeline, body())
        except ProfileNotSavedError as error:
            return {"error": str(error)}, 507
        except set_up.NotNowError as error:
            return {"error": str(error)}, 409
        except (SetUpError, CameraError) as error:
            return {"error": str(error)}, 400
        return set_up.report(pipeline)

    return routes
