import base64
import contextlib

import pytest

from companion.camera.source import CameraError
from companion.camera.stream import open_stream
from tests.camera.fakes import loopback_stream, table_with, write_video


def test_a_stream_gives_frames_until_it_drops():
    with loopback_stream(table_with()) as served, contextlib.closing(open_stream(f"http://{served.host}/")) as stream:
        assert stream.read().picture.shape == (360, 640, 3)
        served.up = False
        with pytest.raises(CameraError, match=f"The stream http://{served.host} has dropped"):
            while stream.read():
                pass


def test_the_password_goes_to_the_camera_and_nowhere_else(monkeypatch, capfd):
    monkeypatch.setenv("OPENCV_FFMPEG_LOGLEVEL", "56")
    with loopback_stream(table_with()) as served:
        served.up = False
        with pytest.raises(CameraError, match="does not answer") as refusal:
            open_stream(f"http://ada:sesame@{served.host}/?pwd=sesame")
    assert "sesame" not in str(refusal.value)
    assert capfd.readouterr() == ("", "")
    assert f"Basic {base64.b64encode(b'ada:sesame').decode()}" in served.authorisations


def test_a_file_on_a_server_ends_like_a_file(tmp_path):
    with loopback_stream(None) as served:
        served.file = write_video(tmp_path / "clip.avi", [table_with()] * 5).read_bytes()
        with contextlib.closing(open_stream(f"http://{served.host}/clip.avi")) as stream:
            assert [frame.index for frame in iter(stream.read, None)] == [0, 1, 2, 3, 4]
