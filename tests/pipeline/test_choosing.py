"""Which source the laptop's table ends up with, across runs, the camera page and a browser."""

import base64
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from companion.camera import webcam
from companion.games.catalogue import new_game
from companion.pipeline import pipeline, set_up, thumbnails
from companion.server.app import create_app
from tests.camera.fakes import loopback_stream, staged, throwing
from tests.camera.posting import Poster, jpeg_of
from tests.lesson import close_table, open_table

pytestmark = pytest.mark.slow
OWN, USB, OBS = "HP HD Camera", "HD Pro Webcam C920", "OBS Virtual Camera"
AREA = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]]


@pytest.fixture
def start(lesson, tmp_path):
    """`start(source)` runs the real table and app, and returns a client."""
    lesson.table = table = open_table(tmp_path / "games")

    def start(source=None):
        lesson.start(source)
        return create_app(table, lesson.pipeline).test_client()

    yield start
    lesson.stop()
    close_table(table)


def meanwhile(lesson, request):
    """Makes a request as the server would, while the main thread goes on."""
    with ThreadPoolExecutor(1) as server:
        answer = server.submit(request)
        lesson.until(answer.done)
        return answer.result()


def until_live(lesson, name):
    lesson.until(lambda: (str(lesson.pipeline.status.source), lesson.pipeline.status.state) == (name, "live"))
    lesson.until(lambda: lesson.pipeline.sight)


def test_a_camera_plugged_in_between_runs_is_used(rig, lesson):
    rig.plug_in(OWN)
    lesson.start()
    until_live(lesson, OWN)
    lesson.stop()
    rig.plug_in(USB)
    rig.cameras.reverse()
    for _ in range(2):
        lesson.start()
        until_live(lesson, USB)
    assert len(rig.cameras[1].captures) == 1


def test_an_idle_virtual_camera_is_never_live_and_gives_way(rig, lesson, monkeypatch):
    monkeypatch.setattr(webcam, "FROZEN_AFTER", 0.3)
    rig.plug_in(OBS, frozen=True)
    lesson.start()
    lesson.until_board_says("none", "If it is a virtual camera")
    assert {status.state for status in lesson.table.statuses} == {"opening", "none"}
    rig.plug_in(USB)
    until_live(lesson, USB)


def test_a_working_camera_is_found_beside_an_idle_virtual_one(rig, lesson, monkeypatch):
    monkeypatch.setattr(webcam, "FROZEN_AFTER", 0.3)
    rig.plug_in(OWN)
    rig.plug_in(OBS, frozen=True)
    lesson.start()
    until_live(lesson, OWN)


def test_a_stream_outlasts_the_demo_and_a_restart_but_its_password_only_the_demo(rig, lesson, tmp_path):
    own = rig.plug_in(OWN)
    with loopback_stream(staged()) as stream:
        stream.password, name = f"Basic {base64.b64encode(b'ada:sesame').decode()}", f"http://{stream.host}"
        lesson.start(f"ada:sesame@{stream.host}/video")
        until_live(lesson, name)
        lesson.pipeline.switch("demo")
        lesson.until_board_says("demo")
        lesson.table.start(new_game("fifty", ["Ada"]))
        until_live(lesson, name)
        lesson.start()
        lesson.until_board_says("fault", "Passwords are never saved")
        assert set_up.report(lesson.pipeline)["stream"] == f"{name}/video"
        stream.password = None
        until_live(lesson, name)
        stream.up = False
        lesson.until_board_says("fault", "does not answer")
        rig.plug_in(USB)
        until_live(lesson, USB)
    assert ("sesame" not in (tmp_path / "cameras.json").read_text(), own.captures) == (True, [])


def test_two_streams_on_one_host_have_an_area_each(lesson):
    with loopback_stream(staged()) as stream:
        areas = []
        for path in ("/video?channel=1", "/video?channel=2", "/video?channel=1"):
            lesson.start(f"http://{stream.host}{path}")
            until_live(lesson, f"http://{stream.host}")
            areas.append(bool(lesson.pipeline.sight.area))
            set_up.act(lesson.pipeline, set_up.CameraRequest(area=AREA))
    assert areas == [False, False, True]


def test_thumbnails_hold_a_camera_only_while_they_are_asked_for(rig, lesson, start, monkeypatch):
    own = rig.plug_in(OWN, picture=np.full((90, 160, 3), 200, np.uint8))
    rig.plug_in("Busy", opens=False)
    usb = rig.plug_in(USB)
    client = start()
    until_live(lesson, USB)

    def shows(name, level):
        client.get("/api/camera")
        jpeg = client.get("/api/camera/thumbnail.jpg", query_string={"camera": name}).data
        return abs(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).mean() - level) < 5

    assert own.captures == []
    lesson.until(lambda: shows(OWN, 200) and shows(USB, 120) and shows("Busy", 48) and shows("Unheard of", 48))
    lesson.until(lambda: shows("Busy", 48) and client.get("/api/camera").json["unavailable"] == ["Busy"])
    client.post("/api/camera", json={"source": OWN})
    until_live(lesson, OWN)
    lesson.until(lambda: shows(USB, 120) and [capture.opened for capture in own.captures][-2:] == [False, True])
    monkeypatch.setattr(thumbnails, "LAPSES_AFTER", 0)
    lesson.until(lambda: not usb.held)


def test_dice_thrown_while_the_camera_page_is_open_are_not_played(lesson, start, monkeypatch):
    monkeypatch.setattr(pipeline, "MUTE_FOR", 600)
    client = start("browser")
    phone = Poster(client, "laptop")
    client.post("/api/camera", json={"mute": True})
    frames = list(throwing([1, 2, 5], [3, 4, 6]))
    first = len(list(throwing([1, 2, 5])))
    assert len(phone.play(frames[:first])["dice"]) == 3
    assert (phone.thrown, "not played" in phone.state["table"]["progress"]["message"]) == ([], True)
    monkeypatch.setattr(pipeline, "MUTE_FOR", 0)  # the page has been closed without a word
    client.post("/api/camera", json={"mute": True})
    lesson.pipeline.poll()
    phone.play(frames[first:])
    assert phone.thrown == [[3, 4, 6]]


def test_a_browser_takes_over_the_laptops_table_and_hands_it_back(rig, lesson, start):
    usb = rig.plug_in(USB)
    client = start()
    phone = Poster(client, "laptop", sender="phone")
    until_live(lesson, USB)
    meanwhile(lesson, lambda: phone.play(throwing([1, 2, 5])))
    until_live(lesson, "Browser camera")
    assert (phone.thrown, usb.held, client.get("/api/camera").json["size"]) == ([[1, 2, 5]], False, [640, 480])
    phone.stop()
    until_live(lesson, USB)

    bare = jpeg_of(staged())
    assert meanwhile(lesson, lambda: phone.post(bare, 0)).status_code == 200
    client.post("/api/camera", json={"source": USB})
    until_live(lesson, USB)
    assert (phone.post(bare, 1).status_code, phone.stop().status_code) == (409, 200)
    lesson.pipeline.poll()
    assert lesson.pipeline.choice.kind == "camera"


def test_a_browser_ends_the_demo_without_losing_its_first_throw(lesson, start):
    phone = Poster(start("demo"), "laptop")
    meanwhile(lesson, lambda: phone.play(throwing([1, 2, 5])))
    assert (phone.thrown, lesson.table.temporary) == ([[1, 2, 5]], False)
