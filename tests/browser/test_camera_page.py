import threading

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.calibrate.profiles import Profiles
from companion.camera.demo.stage import Stage
from companion.pipeline import pipeline as pipeline_module
from companion.pipeline.pipeline import CameraPipeline
from companion.server.app import create_app
from tests.browser.fake_camera import add_scripted_camera, show
from tests.calibrate.mat_photos import VIEWS, photo_of_mat
from tests.camera.fakes import loopback_stream, staged, table_with
from tests.camera.fixtures import rig  # noqa: F401

NAME = "HD <b>Webcam</b>"


@pytest.fixture
def webcam(rig):  # noqa: F811
    rig.plug_in("Integrated Camera", opens=False)
    rig.plug_in("IPEVO V4K", picture=table_with((4, 320, 180), edge=90, cloth=(150, 90, 60)))
    return rig.plug_in(NAME, picture=staged(2, 5, 6))


@pytest.fixture
def address(webcam, table, data_dir, serve, monkeypatch):
    monkeypatch.setattr(pipeline_module, "LIST_EVERY", 0.2)
    pipeline, done = CameraPipeline(table, None, data_dir), threading.Event()

    def poll():
        while not done.wait(0.1):
            pipeline.poll()

    pipeline.start()
    polling = threading.Thread(target=poll)
    polling.start()
    yield f"{serve(create_app(table, pipeline)).url}/camera"
    done.set()
    polling.join()
    pipeline.stop()


def open_page(page, address):
    page.goto(address)
    expect(page.locator("#findings")).to_contain_text("The dice are a good size")
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_it_coaches_and_switches_camera(page, address, webcam, check_axe, check_layout):
    open_page(page, address)
    expect(page.get_by_role("button", name=NAME)).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 640)
    expect(page.get_by_role("button", name="IPEVO V4K").locator("img")).to_have_js_property("naturalWidth", 320)
    expect(page.get_by_role("button", name="Integrated Camera").get_by_text("No picture")).to_be_visible()
    webcam.picture = webcam.picture // 4
    expect(page.locator("#findings .fix").first).to_contain_text("Too dark")
    check_axe(page)
    check_layout(page, may_scroll=True)

    press(page, "Integrated Camera")
    expect(page.locator("#status")).to_contain_text("Integrated Camera is busy")
    expect(page.get_by_role("button", name="Find the mat")).to_be_disabled()
    page.get_by_text("A phone, a network camera or a video").click()
    page.get_by_label("Stream address").fill("gone.mp4")
    press(page, "Use it")
    expect(page.locator("#source-step .error")).to_have_text("There is no video file at gone.mp4.")
    press(page, "Demo table")
    expect(page.locator("#status")).to_contain_text("simulated")


def test_an_address_stays_for_correcting_and_loses_its_password_once_it_works(page, address):
    open_page(page, address).get_by_text("A phone, a network camera or a video").click()
    field = page.get_by_label("Stream address")
    with loopback_stream(staged()) as stream:
        field.fill(f"ada:sesame@{stream.host}/missing")
        press(page, "Use it")
        expect(page.locator("#status")).to_contain_text("nothing at that path")
        field.fill(field.input_value().replace("missing", "video"))
        press(page, "Use it")
        expect(field).to_have_value(f"http://{stream.host}/video")
        press(page, "Forget this stream")
        expect(page.locator("#status")).to_contain_text("Webcam")
        expect(page.get_by_role("button", name="Forget this stream")).to_be_hidden()


def test_the_laptops_browser_stands_in_for_the_webcam_on_every_page_until_another_is_chosen(page, address, webcam):
    add_scripted_camera(page)
    open_page(page, address)
    press(page, "Use this device’s camera")
    show(page, [staged(1, 4)])
    expect(page.locator("#status")).to_have_text("Showing Browser camera.")
    expect(page.locator(".device-camera .outline")).to_have_count(2)
    assert not webcam.held
    page.get_by_role("link", name="Board", exact=True).click()
    show(page, [staged(1, 4, 6)])
    expect(page.locator(".device-camera .outline")).to_have_count(3)
    page.goto(address)
    press(page, NAME)
    expect(page.locator("#status")).to_have_text(f"Showing {NAME}.")
    page.reload()
    expect(page.get_by_role("button", name="Use this device’s camera")).to_be_visible()


def test_the_area_is_marked_by_mouse_keys_and_mat(page, address, webcam, data_dir):
    open_page(page, address)
    frame, corners = page.locator("#frame").bounding_box(), page.locator(".corner")

    def drag(corner, x, y):
        corners.nth(corner).hover()
        page.mouse.down()
        page.mouse.move(frame["x"] + x * frame["width"], frame["y"] + y * frame["height"], steps=2)
        page.mouse.up()

    with page.expect_response(lambda response: "area" in (response.request.post_data or "")):
        drag(0, 0.2, 0.1)
    with page.expect_response(lambda response: "area" in (response.request.post_data or "")):
        corners.nth(2).press("Shift+ArrowLeft")
    area = [(0.2, 0.1), (1, 0), (0.95, 1), (0, 1)]
    np.testing.assert_allclose(Profiles(data_dir).get(NAME).area, area, atol=0.005)

    drag(1, 0.02, 0.5)
    expect(page.locator("#area-step .error")).to_contain_text("must go round the area")
    expect(corners.nth(1)).to_have_accessible_name("Corner 2: 100% across, 0% down")

    webcam.picture = photo_of_mat(VIEWS["tilted"])
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 960)
    press(page, "Find the mat")
    expect(corners.first).to_have_accessible_name("Corner 1: 30% across, 25% down")
    press(page, "Use the whole picture")
    expect(page.locator("#area-saved")).to_contain_text("whole picture")
    assert Profiles(data_dir).get(NAME).area is None


def test_a_corner_follows_a_finger_on_a_narrow_screen(new_page, address, check_layout):
    page = open_page(new_page(390, 800, has_touch=True), address)
    frame, screen = page.locator("#frame").bounding_box(), page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.15), ("touchMove", 0.3)):
        finger = {"x": frame["x"] + share * frame["width"], "y": frame["y"] + share * frame["height"]}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#area-saved")).to_contain_text("saved")
    expect(page.locator(".corner").first).to_have_accessible_name("Corner 1: 30% across, 30% down")
    check_layout(page, may_scroll=True)


def test_three_test_throws_confirm_the_set_up_and_none_is_played(page, address, webcam, table, data_dir):
    stage = Stage(seed=1)
    stage.put([2, 5, 6])

    def throw(values):
        for action in (stage.collect(), stage.wait(0.5), stage.throw(values), stage.wait(0.2)):
            yield from action

    open_page(page, address)
    revision = table.state()["revision"]
    press(page, "Start test throws")
    for number, values in enumerate([[1, 2, 5], [3, 3, 6], [4, 1, 2]]):
        expect(page.locator("#test-state")).to_contain_text(f"{number} of 3 right in a row")
        webcam.script = throw(values)
        expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
        assert [int(die.get_attribute("data-value")) for die in page.locator("#test-state .die").all()] == values
        page.get_by_role("button", name="Yes, that is right").dblclick()
    expect(page.locator("#test-state")).to_contain_text("This set-up is confirmed")
    expect(page.locator("#test-step .error")).to_be_empty()
    assert Profiles(data_dir).get(NAME).confirmed
    assert table.state()["revision"] == revision
