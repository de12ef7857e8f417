import cv2
import pytest

from companion.camera.devices import Device, list_cameras
from companion.camera.search import NoCameraError, Search
from companion.camera.source import CameraError

LAPTOP, USB, OTHER, VIRTUAL = "Integrated Camera", "HD Pro Webcam C920", "IPEVO V4K", "OBS Virtual Camera"


def plugged(*names):
    return [Device(name, number, ((number, cv2.CAP_V4L2),)) for number, name in enumerate(names)]


def test_windows_lists_each_camera_once_with_both_back_ends(rig):
    rig.run_on("win32")
    rig.plug_in(VIRTUAL, backends=(cv2.CAP_DSHOW,))
    rig.plug_in(USB)
    assert [(camera.number, camera.name, camera.ways) for camera in list_cameras()] == [
        (0, USB, ((0, cv2.CAP_MSMF), (1, cv2.CAP_DSHOW))),
        (1, VIRTUAL, ((0, cv2.CAP_DSHOW),)),
    ]


def test_two_cameras_of_one_make_stay_distinct(rig):
    rig.plug_in(USB)
    rig.plug_in(USB)
    assert [camera.name for camera in list_cameras()] == [USB, f"{USB} (2)"]


def test_plugged_in_cameras_take_turns_and_the_laptops_own_is_tried_only_without_them():
    search = Search()
    assert [search.pick(plugged(VIRTUAL, LAPTOP, USB, OTHER)).name for _ in range(3)] == [USB, OTHER, USB]
    assert search.pick(plugged(VIRTUAL, LAPTOP)).name == LAPTOP


def test_the_remembered_camera_is_insisted_on_while_it_is_plugged_in():
    search = Search(remembered=LAPTOP)
    assert {search.pick(plugged(USB, LAPTOP)).name for _ in range(3)} == {LAPTOP}
    assert search.pick(plugged(USB)).name == USB


@pytest.mark.parametrize("asked", ["1", "c920", USB])
def test_a_camera_is_followed_by_name_when_the_numbers_swap(asked):
    search = Search(asked)
    assert search.pick(plugged(LAPTOP, USB)).name == USB
    search.worked()
    assert search.pick(plugged(USB, LAPTOP)).name == USB


def test_an_unplugged_camera_is_replaced_by_a_new_one_but_never_by_the_one_that_faces_the_class():
    search = Search()
    search.pick(plugged(LAPTOP, USB))
    search.worked()
    with pytest.raises(CameraError, match=f"{USB} is unplugged"):
        search.pick(plugged(LAPTOP))
    assert search.pick(plugged(LAPTOP, OTHER)).name == OTHER


def test_a_missing_camera_is_named_with_those_that_there_are():
    with pytest.raises(CameraError, match=rf'no camera "3".*{LAPTOP} \(0\)'):
        Search("3").pick(plugged(LAPTOP))
    with pytest.raises(NoCameraError):
        Search().pick([])
