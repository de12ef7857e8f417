"""What the camera page shows, and what its buttons do."""

from dataclasses import asdict
from typing import Any

from companion.calibrate.area import SetUpError, parse_area
from companion.calibrate.coach import coach
from companion.calibrate.mat import find_mat
from companion.calibrate.measures import measure
from companion.calibrate.trial import NEEDED, Trial
from companion.live.eye import Eye
from companion.live.looker import View


class NotNowError(SetUpError):
    """The request is well formed, but there is no picture or no test to apply it to."""


def report(eye: Eye) -> dict[str, Any]:
    """Asking for it also keeps test throws going."""
    status, view, trial = eye.status, eye.view, eye.looker.trial
    profile = eye.profiles.get(status.source)
    findings = []
    if view:
        findings = coach(measure(view.picture, view.dice, view.area, view.feed.pulse.fps if view.feed.pulse else None))
    if trial:
        trial.keep_open()
    return {
        **asdict(status),
        "kind": eye.choice.kind,
        "cameras": [camera.name for camera in eye.cameras()],
        "size": view.picture.shape[1::-1] if view else None,
        "area": profile.area,
        "confirmed": profile.confirmed,
        "problem": eye.profiles.problem,
        "findings": [asdict(finding) for finding in findings],
        "test": _describe(trial) if trial else None,
    }


def _describe(trial: Trial) -> dict[str, Any]:
    throws = [{"values": a.throw.values, "doubt": a.throw.doubt, "right": a.right} for a in trial.attempts]
    return {"dice": trial.dice, "hint": trial.hint, "throws": throws, "streak": trial.streak, "needed": NEEDED}


def act(eye: Eye, request: object) -> None:
    """Raises SetUpError or CameraError."""
    match request if isinstance(request, dict) and len(request) == 1 else None:
        case {"source": str(source)}:
            eye.switch(source)
        case {"area": corners}:
            area = None if corners is None else parse_area(corners)
            eye.profiles.change(_view(eye).feed.name, area=area, confirmed=False)
        case {"mat": True}:
            view = _view(eye)
            try:
                area = find_mat(view.picture)
            except SetUpError as error:
                raise NotNowError(str(error)) from None
            eye.profiles.change(view.feed.name, area=area, confirmed=False)
        case {"test": None}:
            eye.looker.trial = None
        case {"test": dice}:
            trial = Trial(dice)
            _view(eye)
            eye.looker.trial = trial
        case {"verdict": {"throw": number, "right": right}}:
            _judge(eye, number, right)
        case _:
            raise SetUpError("Send one of source, area, mat, test or verdict, with its value.")


def _judge(eye: Eye, number: object, right: object) -> None:
    trial = eye.looker.trial
    if trial is None:
        raise NotNowError("No test is running. Start the test throws again.")
    trial.judge(number, right)
    if trial.passed:
        eye.looker.trial = None
    if trial.passed or not right:
        eye.profiles.change(eye.status.source, confirmed=trial.passed)


def _view(eye: Eye) -> View:
    if view := eye.view:
        return view
    raise NotNowError("There is no picture yet. Choose a camera first.")
