"""The camera's routes, on the real table and app."""

import json

import cv2
import numpy as np
import pytest

from companion.server.app import create_app
from tests.calibrate.mat_photos import VIEWS, photo_of_mat
from tests.camera.fakes import staged, throwing
from tests.lesson import close_table, open_table

pytestmark = pytest.mark.slow
AREA = [[0.05, 0.05], [0.95, 0.05], [0.95, 0.9], [0.05, 0.9]]


@pytest.fixture
def webcam(rig):
    return rig.plug_in("Webcam", picture=staged())


@pytest.fixture
def client(lesson, webcam, tmp_path):
    lesson.table = table = open_table(tmp_path)
    lesson.start()
    lesson.until(lambda: lesson.pipeline.sight and lesson.pipeline.status.state == "live")
    yield create_app(table, lesson.pipeline, lan=True).test_client()
    lesson.stop()
    close_table(table)


def test_a_throw_under_the_camera_moves_the_pawn(lesson, webcam, client):
    webcam.script = throwing([], [1, 2, 5])
    lesson.until(lambda: client.get("/api/games/current").json["turn"] == 1)
    assert client.get("/api/games/current").json["scores"] == [3, 0]


def test_typed_throws_work_while_the_camera_is_unplugged(rig, lesson, webcam, client):
    rig.unplug(webcam)
    lesson.until(lambda: lesson.pipeline.status.state == "fault")
    state = client.post("/api/games/current/actions", json={"roll": [1, 2, 5]}).json
    assert (state["scores"], state["table"]["camera"]["state"]) == ([3, 0], "fault")
    assert client.post("/api/camera", json={"mat": True}).status_code == 409


def test_the_picture_is_a_jpeg_that_is_never_cached(client):
    response = client.get("/api/camera/picture.jpg?size=320")
    assert cv2.imdecode(np.frombuffer(response.data, np.uint8), cv2.IMREAD_COLOR).shape == (240, 320, 3)
    assert response.headers["Cache-Control"] == "no-store"


def test_other_devices_and_sites_get_nothing(client):
    for path in ("/api/camera/picture.jpg", "/api/camera", "/camera"):
        assert client.get(path, environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 403
        assert client.get(path, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_the_mat_is_served_and_found(lesson, webcam, client):
    with client.get("/camera/mat-letter.pdf") as response:
        assert response.data.startswith(b"%PDF")
    assert "I see 0 of" in client.post("/api/camera", json={"mat": True}).json["error"]
    webcam.picture = photo_of_mat(VIEWS["tilted"])
    lesson.until(lambda: lesson.pipeline.sight.picture.shape == webcam.picture.shape)
    np.testing.assert_allclose(client.post("/api/camera", json={"mat": True}).json["area"], VIEWS["tilted"], atol=0.01)


def test_bad_requests_get_a_sentence_and_change_nothing(lesson, client):
    client.post("/api/camera", json={"area": AREA})
    for request in (
        [],
        {},
        {"source": 3},
        {"source": ""},
        {"source": "gone.mp4"},
        {"source": "http://127.0.0.1:0/\ud800"},
        {"source": "demo", "area": None},
        {"area": AREA[:3]},
        {"area": [[10**400, 0]] * 4},
        {"mat": 1},
        {"test": 0},
        {"test": True},
        {"verdict": {"throw": 1, "right": True}},
    ):
        response = client.post("/api/camera", data=json.dumps(request), content_type="application/json")
        assert (response.status_code in (400, 409), response.json["error"][-1]) == (True, "."), request
    lesson.pipeline.poll()
    report = client.get("/api/camera").json
    assert (report["source"], report["area"], report["test"]) == ("Webcam", AREA, None)
