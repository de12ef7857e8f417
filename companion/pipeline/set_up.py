"""What the camera page shows, and what its buttons do."""

from dataclasses import asdict
from typing import Any

from companion.calibrate.area import SetUpError, parse_area
from companion.calibrate.coach import coach
from companion.calibrate.mat import find_mat
from companion.calibrate.measures import measure
from companion.calibrate.trial import NEEDED, Trial
from companion.camera.address import without_password
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.worker import View


class NotNowError(SetUpError):
    """The request is well formed, but there is no picture or no test to apply it to."""


def report(pipeline: CameraPipeline) -> dict[str, Any]:
    """Asking for it also keeps test throws going."""
    status, view, trial = pipeline.status, pipeline.view, pipeline.worker.trial
    profile, stream = pipeline.profiles.get(_profile_key(pipeline)), pipeline.profiles.stream
    findings = []
    if view:
        findings = coach(
            measure(view.picture, view.dice, view.area, view.feed.health.fps if view.feed.health else None)
        )
    if trial:
        trial.keep_open()
    return {
        **asdict(status),
        "kind": pipeline.choice.kind,
        "cameras": [camera.name for camera in pipeline.cameras()],
        "unavailable": pipeline.thumbnails.failed,
        "stream": stream and without_password(stream),
        "muted": pipeline.worker.muted,
        "size": view.picture.shape[1::-1] if view else None,
        "area": profile.area,
        "confirmed": profile.confirmed,
        "problem": pipeline.profiles.problem,
        "findings": [asdict(finding) for finding in findings],
        "test": _describe(trial) if trial else None,
    }


def _describe(trial: Trial) -> dict[str, Any]:
    throws = [{"values": a.throw.values, "doubt": a.throw.doubt, "right": a.right} for a in trial.attempts]
    return {"dice": trial.dice, "hint": trial.hint, "throws": throws, "streak": trial.streak, "needed": NEEDED}


def act(pipeline: CameraPipeline, request: object) -> None:
    """Raises SetUpError or CameraError."""
    match request if isinstance(request, dict) and len(request) == 1 else None:
        case {"source": str(source)}:
            pipeline.switch(source)
        case {"area": corners}:
            area = None if corners is None else parse_area(corners)
            pipeline.profiles.change(_view(pipeline).feed.profile, area=area, confirmed=False)
        case {"mat": True}:
            view = _view(pipeline)
            try:
                area = find_mat(view.picture)
            except SetUpError as error:
                raise NotNowError(str(error)) from None
            pipeline.profiles.change(view.feed.profile, area=area, confirmed=False)
        case {"mute": bool(muted)}:
            pipeline.mute(muted)
        case {"test": None}:
            pipeline.worker.trial = None
        case {"test": dice}:
            trial = Trial(dice)
            _view(pipeline)
            pipeline.worker.trial = trial
        case {"verdict": {"throw": number, "right": right}}:
            _judge(pipeline, number, right)
        case _:
            raise SetUpError("Send one of source, area, mat, mute, test or verdict, with its value.")


def _judge(pipeline: CameraPipeline, number: object, right: object) -> None:
    trial = pipeline.worker.trial
    if trial is None:
        raise NotNowError("No test is running. Start the test throws again.")
    trial.judge(number, right)
    if trial.passed:
        pipeline.worker.trial = None
    if trial.passed or not right:
        pipeline.profiles.change(_profile_key(pipeline), confirmed=trial.passed)


def _profile_key(pipeline: CameraPipeline) -> str:
    feed = pipeline.worker.feed
    return feed.profile if feed else pipeline.status.source


def _view(pipeline: CameraPipeline) -> View:
    if view := pipeline.view:
        return view
    raise NotNowError("There is no picture yet. Choose a camera first.")
