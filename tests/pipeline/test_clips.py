"""The last seconds of the picture: held in memory, written only on request, and replayed by `companion watch`."""

import json
import shlex
from itertools import chain

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.camera.demo.stage import Stage
from companion.cli import main
from companion.games.catalogue import new_game
from companion.pipeline.clips import FPS, SECONDS
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.watcher import TableWatcher
from companion.server.app import create_app


@pytest.fixture
def pipeline(table):
    return CameraPipeline(table, "none", None)


@pytest.fixture
def frames(pipeline):
    return pipeline.clip


@pytest.fixture
def client(table, pipeline):
    return create_app(table, pipeline).test_client()


def replayed(reply):
    return json.loads(CliRunner().invoke(main, [*shlex.split(reply.json["command"])[1:], "--json"]).stdout)


@pytest.mark.slow
def test_a_clip_holds_its_throw_however_long_the_question_has_stood(table, pipeline, client):
    table.start(new_game("knock-out", ["Ada", "Bo"]))
    stage = Stage(seed=1, fps=10)
    for frame in chain(stage.wait(0.5), stage.throw([3, 6, 1]), stage.wait(SECONDS + 10)):
        pipeline.watcher.see(frame.picture, frame.time)
    asked = table.state()["table"]["doubt"]["dice"]  # three were thrown for two
    assert sorted(replayed(client.post("/api/clips", json={}))["values"]) == sorted(asked)


@pytest.mark.slow
def test_a_saved_clip_replays_the_throw_within_its_area(table, data_dir, frames, client):
    table.start(new_game("knock-out", ["Ada", "Bo"]))
    stage, watcher = Stage(seed=1, fps=10), TableWatcher(table, clip=frames)
    watcher.area = ((0, 0), (0.6, 0), (0.6, 1), (0, 1))
    for frame in chain(stage.wait(0.5), stage.throw([3, 6, 1], [(150, 150), (300, 220), (520, 140)]), stage.wait(1)):
        watcher.see(frame.picture, frame.time)
    assert not (data_dir / "clips").exists()

    reply = client.post("/api/clips", json={})
    assert (reply.status_code, reply.json["path"]) == (201, str(*(data_dir / "clips").glob("*.mp4")))
    assert replayed(reply)["values"] == [3, 6]
    assert client.post("/api/clips", json={}).json["path"] != reply.json["path"]


def test_only_the_last_twenty_seconds_are_held_at_a_small_size(frames, tmp_path):
    for second in range(50):
        frames.add(np.full((108, 1920, 3), 5 * second, np.uint8), second, second, None)
    clip = cv2.VideoCapture(str(frames.save(tmp_path, 2)))
    assert clip.get(cv2.CAP_PROP_FRAME_COUNT) == SECONDS * FPS + 1
    first = clip.read()[1]
    assert (first.shape[1], first.mean()) == (960, pytest.approx(5 * 29, abs=4))


def test_with_no_picture_or_no_room_on_disk_it_says_so(client, frames, data_dir):
    assert client.post("/api/clips", json={}).status_code == 409
    frames.add(np.zeros((48, 64, 3), np.uint8), 0, 0, None)
    (data_dir / "clips").touch()
    reply = client.post("/api/clips", json={})
    assert (reply.status_code, reply.json["error"][:27]) == (507, "The clip could not be saved")
