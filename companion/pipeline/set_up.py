"""What the camera page shows, and what its buttons do."""

from typing import Annotated, Literal, TypedDict

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from companion.calibrate.area import Area, SetUpError, parse_area
from companion.calibrate.coach import Finding, coach
from companion.calibrate.mat import find_mat
from companion.calibrate.measures import measure
from companion.calibrate.trial import MOST_DICE, NEEDED, Trial
from companion.camera.address import without_password
from companion.camera.choice import SourceKind
from companion.messages import Illegal, Malformed, Words, listed, msg
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.watcher import Sight


class TrialVerdict(Struct, forbid_unknown_fields=True):
    throw: int
    right: bool


class CameraRequest(Struct, forbid_unknown_fields=True):
    """Exactly one field is sent."""

    source: str | UnsetType = UNSET
    forget_stream: bool | UnsetType = UNSET
    area: list[list[float]] | UnsetType | None = UNSET
    mat: bool | UnsetType = UNSET
    mute: bool | UnsetType = UNSET
    test: Annotated[int, Meta(ge=1, le=MOST_DICE)] | UnsetType | None = UNSET
    verdict: TrialVerdict | UnsetType = UNSET


class TrialThrow(TypedDict):
    values: tuple[int, ...]
    doubt: Words
    right: bool | None


class TrialReport(TypedDict):
    dice: int
    hint: Words
    throws: list[TrialThrow]
    streak: int
    needed: int


class CameraReport(TypedDict):
    source: Words
    state: Literal["none", "opening", "live", "demo", "fault", "ended"]
    message: Words
    kind: SourceKind
    cameras: list[str]
    unavailable: list[str]
    stream: str | None
    muted: bool
    size: tuple[int, int] | None
    area: Area | None
    confirmed: bool
    problem: Words
    findings: list[Finding]
    test: TrialReport | None


def report(pipeline: CameraPipeline) -> CameraReport:
    """Asking for it also keeps test throws going."""
    status, sight, trial = pipeline.status, pipeline.sight, pipeline.watcher.trial
    profile, stream = pipeline.profiles.get(_profile_key(pipeline)), pipeline.profiles.stream
    fps = sight.feed.health.fps if sight and sight.feed.health else None
    if trial:
        trial.keep_open()
    return {
        "source": status.source,
        "state": status.state,
        "message": status.message,
        "kind": pipeline.choice.kind,
        "cameras": [camera.name for camera in pipeline.cameras()],
        "unavailable": pipeline.thumbnails.failed,
        "stream": stream and without_password(stream),
        "muted": pipeline.watcher.muted,
        "size": (sight.picture.shape[1], sight.picture.shape[0]) if sight else None,
        "area": profile.area,
        "confirmed": profile.confirmed,
        "problem": pipeline.profiles.problem,
        "findings": coach(measure(sight.picture, sight.dice, sight.area, fps)) if sight else [],
        "test": _trial_report(trial) if trial else None,
    }


def _trial_report(trial: Trial) -> TrialReport:
    throws = [TrialThrow(values=a.throw.values, doubt=a.throw.doubt, right=a.right) for a in trial.attempts]
    return {"dice": trial.dice, "hint": trial.hint, "throws": throws, "streak": trial.streak, "needed": NEEDED}


def act(pipeline: CameraPipeline, request: CameraRequest) -> None:
    """Raises Malformed, Illegal or NotSaved."""
    match [(name, value) for name, value in structs.asdict(request).items() if value is not UNSET]:
        case [("source", source)]:
            pipeline.switch(source)
        case [("forget_stream", True)]:
            pipeline.forget_stream()
        case [("area", corners)]:
            _set_area(pipeline, None if corners is None else parse_area(corners))
        case [("mat", True)]:
            try:
                area = find_mat(_sight(pipeline).picture)
            except SetUpError as error:
                raise Illegal(error.message) from None
            _set_area(pipeline, area)
        case [("mute", muted)]:
            pipeline.mute(muted)
        case [("test", None)]:
            pipeline.watcher.trial = None
        case [("test", dice)]:
            _sight(pipeline)
            pipeline.watcher.trial = Trial(dice)
        case [("verdict", verdict)]:
            _judge(pipeline, verdict)
        case _:
            fields = listed(CameraRequest.__struct_fields__, "or")
            raise Malformed(msg("Send one of {fields}, with its value.", fields=fields))


def _set_area(pipeline: CameraPipeline, area: Area | None) -> None:
    pipeline.profiles.change(_sight(pipeline).feed.profile, area=area, confirmed=False)


def _judge(pipeline: CameraPipeline, verdict: TrialVerdict) -> None:
    trial, camera = pipeline.watcher.trial, _profile_key(pipeline)
    if trial is None:
        if verdict.right and pipeline.profiles.get(camera).confirmed:
            return  # a double click on the last throw
        raise Illegal(msg("No test is running. Start the test throws again."))
    trial.judge(verdict.throw, verdict.right)
    if trial.passed:
        pipeline.watcher.trial = None
    if trial.passed or not verdict.right:
        pipeline.profiles.change(camera, confirmed=trial.passed)


def _profile_key(pipeline: CameraPipeline) -> str:
    feed = pipeline.watcher.feed
    return feed.profile if feed else str(pipeline.status.source)


def _sight(pipeline: CameraPipeline) -> Sight:
    if sight := pipeline.sight:
        return sight
    raise Illegal(msg("There is no picture yet. Choose a camera first."))
