"""What schools' devices do that a laptop does not: freeze a camera, fall asleep, or be too old."""

import pytest
from playwright.sync_api import expect

from tests.browser.fake_camera import chromium_camera
from tests.camera.fakes import staged

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_6) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/15.6 Safari/605.1.15"  # noqa: E501
TRACK = "document.querySelector('.preview video').srcObject.getVideoTracks()[0]"
FAULTS = {
    "muted": f"Object.defineProperty({TRACK}, 'muted', {{ value: true }})",
    "paused": "document.querySelector('.preview video').pause()",
    "frozen": f"{TRACK}.stop()",  # which sends no event
}


@pytest.fixture
def group(client):
    return client.post("/api/tables", json={"game": "martinetti", "groups": [["Ada", "Bo"]]}).json["tables"][0]


def test_a_camera_that_stops_without_ending_says_so_and_restarts_at_a_tap(other_chromium, url, group, tmp_path):
    page = other_chromium(*chromium_camera(tmp_path / "table.y4m", staged(2, 5))).new_page()
    page.goto(f"{url}/join")
    page.keyboard.type(group["code"])
    page.get_by_role("button", name="Use this device’s camera").click()
    outlines, restart = page.locator(".outline"), page.get_by_role("button", name="Tap to restart the camera")
    for fault in FAULTS.values():
        expect(outlines).to_have_count(2)
        expect(restart).to_be_hidden()
        page.evaluate(f"() => {{ {fault}; }}")
        expect(page.locator(".device-camera .words")).to_contain_text("has stopped")
        expect(outlines).to_have_count(0)
        restart.click()
    expect(outlines).to_have_count(2)


def test_with_no_wake_lock_a_tap_starts_a_video_that_keeps_the_screen_on(page, url, group):
    page.add_init_script("delete Navigator.prototype.wakeLock")  # as on plain HTTP
    page.goto(f"{url}/join")
    page.keyboard.type(group["code"])
    page.locator("#pad .faces button").first.click()
    page.wait_for_function("() => document.querySelector('.stay-awake')?.currentTime > 0")
    video = page.locator(".stay-awake")
    expect(video).to_be_in_viewport(ratio=1)
    assert video.evaluate("(video) => !video.paused && !video.muted && video.srcObject.getTracks().length") == 2


@pytest.mark.parametrize(("touch_points", "advice"), [(5, "use another device"), (0, "Update it")])
def test_an_ipad_that_may_never_be_new_enough_is_not_told_to_update(new_page, url, touch_points, advice):
    page = new_page(user_agent=IPAD)
    page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})")
    page.add_init_script("delete Array.prototype.toSpliced")
    page.goto(f"{url}/join")
    expect(page.get_by_role("alert")).to_contain_text(advice)
