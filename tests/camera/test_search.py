import cv2
import pytest

from companion.camera import devices
from companion.camera.devices import Device, list_cameras
from companion.camera.search import NoCameraError, Search
from companion.camera.source import CameraError
from companion.camera.webcam import Mode, open_webcam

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


@pytest.mark.parametrize("own", ["HP HD Camera", "HP Wide Vision HD Camera", "USB2.0 HD UVC WebCam", "HD Webcam"])
@pytest.mark.parametrize("new", [USB, "Integrated Camera"])
def test_whatever_the_names_the_camera_that_came_later_is_preferred_then_and_in_later_runs(own, new):
    search = Search(arrivals=(arrivals := {}))
    search.pick(plugged(own))
    search.worked()
    assert not search.sees_better(plugged(own))
    assert search.sees_better(plugged(new, own))
    for run in (search, Search(arrivals=arrivals), Search(arrivals={own: 0})):
        assert {run.pick(plugged(new, own)).name for _ in range(3)} == {new}


def test_cameras_that_nothing_tells_apart_take_turns_from_the_last():
    search = Search()
    assert [search.pick(plugged(LAPTOP, USB)).name for _ in range(3)] == [USB, LAPTOP, USB]


def test_plugging_a_camera_in_again_makes_it_the_newest():
    search = Search()
    assert search.pick(plugged(USB, LAPTOP)).name == LAPTOP
    search.worked()
    assert [search.sees_better(plugged(*names)) for names in ([LAPTOP], [USB, LAPTOP])] == [False, True]


def test_cameras_that_wake_from_sleep_in_any_order_keep_their_places():
    search = Search(arrivals=(arrivals := {LAPTOP: 0}))
    search.pick(plugged(LAPTOP, USB))
    search.worked()
    assert not any(search.sees_better(plugged(*names)) for names in ([], [USB], [LAPTOP, USB]))
    assert arrivals == {LAPTOP: 0, USB: 1}


def test_a_virtual_camera_never_displaces_real_hardware_nor_does_an_infrared_one(rig):
    rig.plug_in("Integrated C", usb=(1, 2))
    rig.plug_in("Integrated I", usb=(1, 2))
    search = Search()
    assert search.pick(list_cameras()).name == "Integrated C"
    rig.plug_in(VIRTUAL)
    assert not search.sees_better(list_cameras())


def test_linux_says_which_camera_is_removable(rig, tmp_path, monkeypatch):
    monkeypatch.setattr(devices, "SYSFS", tmp_path)
    for number, (name, port) in enumerate({USB: "removable", LAPTOP: "fixed"}.items()):
        rig.plug_in(name, usb=(1, number))
        (tmp_path / f"video{number}" / "device").mkdir(parents=True)
        (tmp_path / f"video{number}" / "removable").write_text(f"{port}\n")
    assert Search().pick(list_cameras()).name == USB


@pytest.mark.parametrize(
    ("nodes", "name"),
    [
        ([f"Intel IPU6 ISYS Capture {number}" for number in range(32)], "Built-in camera (Intel IPU)"),
        (["unicam-image", "unicam-embedded", "bcm2835-isp-capture0", "pispbe-output0"], "Raspberry Pi ribbon camera"),
    ],
)
def test_the_nodes_of_a_raw_sensor_are_one_camera_that_is_explained_and_never_opened(rig, nodes, name):
    sensors = [rig.plug_in(node, sends=False) for node in nodes]
    with pytest.raises(CameraError, match=r"cannot open.*browser"):
        open_webcam(Search().pick(list_cameras()), Mode())
    rig.cameras.insert(0, rig.plug_in(USB))
    rig.cameras.pop()
    assert [camera.name for camera in list_cameras()] == [USB, name]
    assert Search().pick(list_cameras()).name == USB
    assert not any(sensor.captures for sensor in sensors)


def test_when_cameras_cannot_be_listed_it_says_so_and_tries_them_by_number(rig):
    rig.run_on("win32")
    rig.can_list, search = False, Search()
    rig.plug_in(LAPTOP)
    with pytest.raises(CameraError, match=r"cannot list its cameras.*browser"):
        open_webcam(search.pick(list_cameras()), Mode())
    assert open_webcam(search.pick(list_cameras()), Mode()).read().index == 0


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
