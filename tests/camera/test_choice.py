import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.camera.address import without_password
from companion.camera.choice import choose
from companion.camera.source import CameraError


@pytest.mark.parametrize(
    ("source", "kind", "name"),
    [
        (None, "auto", ""),
        (" Demo ", "demo", "Demo table"),
        ("NONE", "none", ""),
        ("1", "camera", "1"),
        ("/dev/video2", "camera", "2"),
        ("USB2.0 HD UVC WebCam", "camera", "USB2.0 HD UVC WebCam"),
        ("Integrated Camera: Integrated C", "camera", "Integrated Camera: Integrated C"),
        ("USB Camera 2.0", "camera", "USB Camera 2.0"),
        ("RTSP://camera.local:554/live", "stream", "rtsp://camera.local:554"),
        ("http://[::1]:8080/video", "stream", "http://[::1]:8080"),
        ("192.168.1.20:8080/video", "stream", "http://192.168.1.20:8080"),
        ("ada:sesame@phone.local/video.mjpg", "stream", "http://phone.local"),
        ("camera:554/live", "stream", "rtsp://camera:554"),
        ("Browser", "browser", "Browser camera"),
        ("UVC Camera (046d:0825)", "camera", "UVC Camera (046d:0825)"),
    ],
)
def test_sources_are_told_apart(source, kind, name):
    choice = choose(source)
    assert (choice.kind, choice.name) == (kind, name)


def test_a_path_may_come_in_quotes(tmp_path):
    (path := tmp_path / "lección 1.MP4").touch()
    assert choose(f'"{path}"').address == str(path)


@pytest.mark.parametrize("source", ["lesson.mp4", "./lesson", r"C:\Videos\lesson", "~nobody-here/lesson"])
def test_a_missing_file_is_not_waited_for_like_a_camera(source):
    with pytest.raises(CameraError, match="There is no video file at"):
        choose(source)


@pytest.mark.parametrize(
    "source",
    [
        "rtsp://ada:sesame@camera/live",
        "rtsp://ada:open@sesame@camera/live",
        "rtsp://ada:sesame/open@camera/live",
        "rtsp://sesame:12/34@camera/live",
        "rtsp://ada:sesame#1@camera",
        "rtsp://camera/user=ada&password=sesame",
        "http://camera/video?pwd=sesame",
        "http://camera/video?channel=1&k=open&sesame#sesame",
        "rtsp://camera/channel=1_password=sesame/sesame",
        "http://camera/video?pwd=open@sesame",
        "rtsp:/ada:sesame@camera/live.sdp",
        "ada:sesame@camera/live",
        "camera/video.cgi?pwd=sesame",
        "ftp://ada:sesame@camera/live",
    ],
)
def test_a_password_is_never_repeated_even_from_a_mistyped_address(source):
    try:
        choice = choose(source)
        shown = f"{choice!r} {without_password(choice.address)}"
    except CameraError as error:
        shown = str(error)
    assert "sesame" not in shown


@pytest.mark.parametrize(
    ("address", "saved"),
    [
        ("http://phone:8080", "http://phone:8080/"),
        ("http://ada:sesame@phone:4747/video?640x480", "http://phone:4747/video?640x480"),
        ("rtsp://camera/cam/live?channel=2&pwd=sesame&subtype=0", "rtsp://camera/cam/live?channel=2&subtype=0"),
        ("rtsp://camera/user=ada&password=sesame&channel=1", "rtsp://camera/channel=1"),
    ],
)
def test_what_is_saved_of_an_address_still_picks_the_picture(address, saved):
    assert (without_password(address), without_password(saved)) == (saved, saved)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text() | st.text(".:/@~\\0a ") | st.just("x" * 1500) | st.just("x" * 5000))
def test_any_text_is_understood_or_refused_with_a_sentence(text):
    try:
        assert choose(text).kind in ("auto", "camera", "file", "stream", "browser", "demo", "none")
    except CameraError as error:
        assert str(error).endswith(".")
