import contextlib
import struct
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.camera.source import CameraError
from companion.camera.video import Recording, open_video
from tests.camera.fakes import write_video

KINDS = [("clip.avi", "MJPG"), ("clip.mp4", "mp4v"), ("clip.mkv", "MJPG")]


def pictures(count=20):
    return np.random.default_rng(0).integers(0, 255, (count, 48, 64, 3), np.uint8)


def play(path):
    with contextlib.closing(open_video(path)) as video:
        return list(iter(video.read, None))


@pytest.mark.parametrize(("name", "codec"), KINDS)
def test_every_frame_comes_with_its_number_and_time(tmp_path, name, codec):
    frames = play(write_video(tmp_path / name, pictures(), fps=20, codec=codec))
    assert [frame.index for frame in frames] == list(range(20))
    assert [frame.time for frame in frames] == pytest.approx([index / 20 for index in range(20)])


@pytest.mark.parametrize(
    ("stamps", "times"),
    [
        ([500, 532, 660, 788], [0, 0.032, 0.16, 0.288]),
        ([0, 0, 0, 0], [0, 0.1, 0.2, 0.3]),
        ([0, 100, 200, 0], [0, 0.1, 0.2, 0.3]),
    ],
    ids=["a varying rate", "no stamps", "none on the last frame"],
)
def test_time_follows_the_stamps_and_never_runs_backwards(stamps, times):
    stamps = iter(stamps)
    capture = SimpleNamespace(
        set=lambda *setting: None,
        read=lambda: (True, pictures(1)[0]),
        get=lambda what: 10 if what == cv2.CAP_PROP_FPS else next(stamps),
    )
    video = Recording(capture, "clip")
    assert [video.read().time for _ in times] == pytest.approx(times)


def test_a_phone_video_is_turned_upright(tmp_path):
    path = write_video(tmp_path / "clip.mp4", pictures(2), codec="mp4v")
    video = bytearray(path.read_bytes())
    struct.pack_into(">5i", video, video.index(b"tkhd") + 44, 0, 1 << 16, 0, -(1 << 16), 0)  # a quarter turn
    path.write_bytes(video)
    assert play(path)[0].picture.shape == (64, 48, 3)


def test_a_name_may_have_accents_and_an_upper_case_ending(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(play(write_video(tmp_path / "clip.avi", pictures()).rename(Path("dés 骰子.AVI")))) == 20


@pytest.mark.parametrize(("name", "codec"), KINDS)
def test_a_cut_file_is_named(tmp_path, name, codec):
    path = write_video(tmp_path / name, pictures(), codec=codec)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(CameraError, match=f"{name} .*is cut short"):
        play(path)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("clip.mp4", b"", "is empty"),
        ("clip.mp4", b"%PDF-1.4 and so on" * 50, "is not a video"),
        ("names.txt", b"Ada, Bo and Cy\n" * 500, "is not a video"),
        ("dice.JPG", b"\xff\xd8", "is a still picture"),
    ],
    ids=["empty", "a document", "text", "a picture"],
)
def test_the_wrong_kind_of_file_is_named_and_ffmpeg_says_nothing(tmp_path, capfd, name, content, problem):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CameraError, match=f"{name} {problem}"):
        play(tmp_path / name)
    assert capfd.readouterr() == ("", "")
