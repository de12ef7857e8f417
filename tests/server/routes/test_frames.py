"""Any browser is a camera: frames posted to a group's table."""

import itertools
import random
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.camera import browser
from companion.camera.demo.stage import Stage
from companion.pipeline import browser_feed, cameras
from tests.camera.fakes import staged, throwing
from tests.camera.posting import Poster, jpeg_of

pytestmark = pytest.mark.slow

BARE = jpeg_of(staged())
FIRST, SECOND = [1, 2, 5], [3, 4, 6]


@pytest.fixture(scope="module")
def clip():
    return list(throwing(FIRST, SECOND))


@pytest.fixture(scope="module")
def one_throw():
    return list(throwing(FIRST))


@pytest.fixture
def groups(client):
    opened = client.post("/api/tables", json={"game": "martinetti", "groups": [["Ada", "Bo"], ["Cy", "Di"]]}).json
    return [Poster(client, **client.post("/api/join", json={"code": each["code"]}).json) for each in opened["tables"]]


@pytest.fixture
def group(groups):
    return groups[0]


def claiming(width, height):
    """A small JPEG whose header gives another size."""
    at = BARE.index(b"\xff\xc0") + 5
    return BARE[:at] + struct.pack(">HH", height, width) + BARE[at + 4 :]


def test_a_clip_posted_as_fast_as_replies_come_gives_every_throw_to_its_own_table(groups, clip, data_dir):
    reply = groups[0].play(clip, start=1.8e9)
    assert [group.thrown for group in groups] == [[FIRST, SECOND], []]
    assert [group.camera["state"] for group in groups] == ["live", "none"]
    assert (sorted(die["value"] for die in reply["dice"]), reply["advice"]) == (SECOND, "")
    assert all(
        0 < left < right < 1 and 0 < top < low < 1 for left, top, right, low in (d["box"] for d in reply["dice"])
    )
    assert not any(b"JFIF" in file.read_bytes() for file in data_dir.iterdir()), "no picture is stored"


def test_frames_may_be_skipped_repeated_and_overtaken(group, clip):
    chance = random.Random(1)
    kept = [frame for frame in clip if chance.random() < 0.6]
    group.play(kept[:1])
    for before, frame in itertools.pairwise(kept):
        assert group.play([frame])["read"]
        assert not group.play([chance.choice((before, frame))])["read"]
    assert group.thrown == [FIRST, SECOND]


def test_a_clock_that_restarts_neither_repeats_a_throw_nor_loses_the_next(group, one_throw):
    group.play(one_throw, start=500)
    stage = Stage(seed=2)
    stage.put(FIRST)
    group.play(stage.wait(1))
    assert (group.thrown, group.state["table"]["doubt"]) == ([FIRST], None)
    for action in (stage.collect(), stage.wait(0.5), stage.throw(SECOND), stage.wait(1)):
        group.play(action)
    assert group.thrown == [FIRST, SECOND]


def test_turning_the_device_throws_nothing_and_play_goes_on(group, clip, one_throw):
    group.play(one_throw)
    later = clip[len(one_throw) - 8 :]
    group.play((replace(f, picture=cv2.rotate(f.picture, cv2.ROTATE_90_CLOCKWISE)) for f in later), start=0.6)
    assert group.thrown == [FIRST, SECOND]


def test_the_newer_of_two_senders_takes_the_table_until_it_stops(client, group):
    old, new = (Poster(client, group.table, sender=name) for name in ("old", "new"))
    old.play(Stage().wait(0.5))
    stage = Stage()
    stage.put(FIRST)
    new.play(stage.wait(1), start=0.6)
    assert (old.post(BARE, 1.7).status_code, old.stop().status_code, group.camera["state"]) == (409, 200, "live")
    assert (group.thrown, sorted(group.state["table"]["progress"]["lying"])) == ([], FIRST)
    new.stop()
    assert (group.camera["state"], old.post(BARE, 2).status_code) == ("none", 200)


def test_a_silent_sender_is_reported_and_may_come_back(group, monkeypatch):
    monkeypatch.setattr(cameras, "CHECK_EVERY", 0.01)
    with monkeypatch.context() as patch:
        group.post(BARE, 0)
        patch.setattr(browser_feed, "SILENT_AFTER", 0)
        deadline = time.monotonic() + 30
        while "stopped sending" not in group.camera["message"]:
            assert time.monotonic() < deadline
            time.sleep(0.01)
    group.post(BARE, 60)
    assert group.camera["state"] == "live"


def test_a_dark_picture_gets_advice(group, monkeypatch):
    monkeypatch.setattr(browser_feed, "COACH_EVERY", 0)
    assert "Too dark" in group.play(replace(f, picture=f.picture // 5) for f in Stage().wait(1))["advice"]


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b"", 400, "must be one JPEG"),
        (b"\xff\xd8\xff" + bytes(50), 400, "must be one JPEG"),
        (cv2.imencode(".png", staged())[1].tobytes(), 400, "must be one JPEG"),
        (BARE[: len(BARE) // 2], 400, "cut short"),
        (BARE[:-2] + b"\xff\xda" * 100 + BARE[-2:], 400, "damaged"),
        (claiming(4000, 40), 400, "too narrow"),
        (claiming(8, 8), 400, "too small"),
        (claiming(60000, 60000), 413, "60000 x 60000 pixels"),
        (claiming(4000, 4000), 413, "13 megapixels"),
        (BARE + bytes(2**21), 413, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_frame_is_refused_before_it_is_decoded(group, monkeypatch, data, status, words):
    monkeypatch.setattr(cv2, "imdecode", None)
    response = group.post(data, 1)
    assert (response.status_code, words in response.json["error"]) == (status, True), response.json
    assert group.camera["state"] == "none"


@pytest.mark.parametrize("when", [None, "", "soon", "nan", "inf", "1e300", "1,5"])
def test_a_frame_needs_a_time(group, when):
    response = group.post(BARE, when)
    assert (response.status_code, "time in seconds" in response.json["error"]) == (400, True)


def test_grey_progressive_and_large_frames_are_read(group):
    picture = staged(2, 5)
    for number, data in enumerate(
        [
            jpeg_of(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)),
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_PROGRESSIVE, 1])[1].tobytes(),
            jpeg_of(cv2.resize(picture, (4000, 3000)), 90),
        ]
    ):
        assert sorted(die["value"] for die in group.post(data, -9 * number).json["dice"]) == [2, 5]
    assert browser.Jpeg(jpeg_of(np.zeros((2160, 3840, 3), np.uint8))).decode().shape == (1080, 1920, 3)


def test_a_flood_is_refused_and_another_table_plays_on(app, groups, one_throw, monkeypatch):
    flood, stuck, decode = jpeg_of(staged(6)), threading.Event(), browser.Jpeg.decode
    monkeypatch.setattr(browser.Jpeg, "decode", lambda jpeg: (jpeg._data != flood or stuck.wait(60), decode(jpeg))[1])
    monkeypatch.setattr(app.services.cameras, "_pool", cameras.FairPool(2))
    with ThreadPoolExecutor(8) as senders:
        posts = [senders.submit(Poster(app.test_client(), groups[0].table).post, flood, n) for n in range(8)]
        groups[1].play(one_throw)
        stuck.set()
    assert groups[1].thrown == [FIRST]
    assert sorted(post.result().status_code for post in posts) == [200] * 3 + [429] * 5


def test_only_the_host_and_the_table_itself_may_send(client, groups):
    for table in (groups[1].table, "laptop"):
        groups[0].table = table
        assert (groups[0].post(BARE, 0).status_code, groups[0].stop().status_code) == (403, 403)
    host = Poster(client, groups[1].table)
    assert host.post(BARE, 0).status_code == 200
    client.delete("/api/tables")
    assert host.post(BARE, 1).status_code == 404
