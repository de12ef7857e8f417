import base64
import contextlib

import pytest

from companion.camera import stream as stream_module
from companion.camera.source import CameraError
from companion.camera.stream import open_stream
from tests.camera.fakes import loopback_stream, table_with, write_video
from tests.camera.posting import jpeg_of

pytestmark = pytest.mark.slow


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
        served.password = f"Basic {base64.b64encode(b'ada:open sesame').decode()}"
        with pytest.raises(CameraError, match="wants a password") as refusal:
            open_stream(f"http://ada:sesame@{served.host}/?pwd=sesame")
        open_stream(f"http://ada:open%20sesame@{served.host}/").close()
    assert "sesame" not in str(refusal.value)
    assert capfd.readouterr() == ("", "")


def test_a_phone_that_is_turned_is_not_squashed():
    upright = table_with(size=(360, 640))
    with loopback_stream(upright) as served, contextlib.closing(open_stream(f"http://{served.host}/")) as stream:
        assert stream.read().picture.shape == (640, 360, 3)
        served.picture = table_with(size=(640, 360))
        assert any(stream.read().picture.shape == (360, 640, 3) for _ in range(900))


@pytest.mark.parametrize(
    ("path", "file", "content_type", "words"),
    [
        ("/", b"<html>" + b"IP Webcam " * 200, "text/html; charset=utf-8", "a web page, not a video.*/video"),
        ("/shot.jpg", jpeg_of(table_with()), "image/jpeg", "one still picture, not a video.*/video"),
        ("/snapshot", jpeg_of(table_with()), "image/jpeg", "one still picture"),
        ("/missing", None, "", "nothing at that path"),
    ],
    ids=["front page", "shot.jpg", "snapshot", "missing"],
)
def test_a_wrong_address_is_told_what_it_is(monkeypatch, path, file, content_type, words):
    monkeypatch.setattr(stream_module, "FIRST_PICTURES", 0.05)
    with loopback_stream(None) as served:
        served.file, served.content_type = file, content_type
        with pytest.raises(CameraError, match=words):
            open_stream(f"http://{served.host}{path}")


def test_a_file_on_a_server_ends_like_a_file(tmp_path):
    with loopback_stream(None) as served:
        served.file = write_video(tmp_path / "clip.avi", [table_with()] * 5).read_bytes()
        with contextlib.closing(open_stream(f"http://{served.host}/clip.avi")) as stream:
            assert [frame.index for frame in iter(stream.read, None)] == [0, 1, 2, 3, 4]
