"""A group's own device as its camera."""

import cv2
import pytest
from playwright.sync_api import expect

from companion.camera.demo.stage import Stage
from tests.browser.fake_camera import FPS, add_scripted_camera, chromium_camera, show
from tests.camera.fakes import staged

USE = "Use this device’s camera"


@pytest.fixture
def group(client):
    return client.post("/api/tables", json={"game": "martinetti", "groups": [["Ada", "Bo"]]}).json["tables"][0]


@pytest.fixture
def join(new_page, url, group):
    def join(width=390, height=844):
        page = new_page(width, height)
        add_scripted_camera(page)
        page.request.post(f"{url}/api/join", data={"code": group["code"]})
        page.goto(f"{url}/table/{group['id']}")
        return page

    return join


def turn_on(page, *values):
    page.get_by_role("button", name=USE).click()
    expect(page.locator(".device-camera .preview")).to_be_visible()
    show(page, [staged(*values)])
    expect(page.locator(".device-camera .outline")).to_have_count(len(values))


def test_a_throw_is_outlined_and_played_and_a_reload_neither_stops_nor_repeats_it(
    join, client, group, check_axe, check_layout
):
    page, stage = join(), Stage(seed=1, fps=FPS)
    with page.expect_response("**/frames?*"):
        turn_on(page)
    show(page, [frame.picture for action in (stage.throw([1, 2, 5]), stage.wait(1)) for frame in action])
    expect(page.locator(".lane[data-player='0'] .score b")).to_have_text("3")
    check_axe(page)
    check_layout(page, may_scroll=True)
    expect(page.locator(".device-camera .words")).to_be_in_viewport()
    page.reload()
    show(page, [next(stage.wait(1)).picture])
    expect(page.locator(".device-camera .outline")).to_have_count(3)
    page.get_by_role("button", name="Turn off").click()
    expect(page.get_by_role("button", name=USE)).to_be_visible()
    assert len(client.get(f"/api/tables/{group['id']}").json["recent"]) == 1


def test_chromiums_own_camera_is_opened_on_the_secure_page(other_chromium, url, group, tmp_path):
    page = other_chromium(*chromium_camera(tmp_path / "table.y4m", staged(2, 5))).new_page(ignore_https_errors=True)
    page.goto(f"{url.replace('http:', 'https:')}/join")
    page.keyboard.type(group["code"])
    page.get_by_role("button", name=USE).click()
    expect(page.locator(".device-camera .outline")).to_have_count(2)
    assert sorted(page.locator(".device-camera .outline").all_text_contents()) == ["2", "5"]


def test_a_still_table_sends_few_frames_and_a_motion_begins_with_the_frame_before_it(page, url):
    """On a clock that the test turns, with a canvas for a video."""
    page.clock.install()
    page.goto(f"{url}/print")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.evaluate("""async () => {
        const { Sender } = await import("/static/js/device-camera/sender.js");
        const playing = { videoWidth: 300, videoHeight: 150, readyState: 4 };
        window.video = Object.assign(document.createElement("canvas"), playing);
        video.getContext("2d").fillRect(0, 0, 300, 150);
        HTMLCanvasElement.prototype.toBlob = (done) => done(new Blob());
        const start = performance.timeOrigin + performance.now();
        window.tenths = [];
        window.fetch = async (address) => {
            tenths.push(Math.round((address.split("time=")[1] * 1000 - start) / 100));
            return { ok: true, json: async () => ({ busy: false }) };
        };
        new Sender(video, "?", { reply() {} });
    }""")
    page.clock.run_for(3150)
    page.evaluate("Object.assign(video.getContext('2d'), { fillStyle: 'white' }).fillRect(100, 50, 8, 8)")
    page.clock.run_for(3000)
    assert page.evaluate("tenths") == [1, 2, 3, 4, 5, 25, 31, 32, 33, 34, 35, 36, 56]


def test_on_an_upright_phone_the_picture_and_the_pad_are_both_in_view(join):
    page = join(390, 664)
    turn_on(page, 2, 5, 6)
    for part in (page.get_by_role("button", name="Play them"), page.locator(".preview"), page.locator("#pad")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator("#pad button").first.bounding_box()["width"] >= 44


def test_turning_and_switching_carry_on_and_a_second_device_takes_over(join, client, group):
    page = join()
    turn_on(page, 2, 5)
    show(page, [cv2.rotate(staged(1, 3, 6), cv2.ROTATE_90_CLOCKWISE)])
    expect(page.locator(".device-camera .outline")).to_have_count(3)
    box = page.locator(".device-camera .preview").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(3 / 4, abs=0.02)
    page.get_by_role("button", name="Enlarge the picture").click()
    assert page.locator(".device-camera .preview").bounding_box()["width"] > 350
    page.get_by_role("button", name="Enlarge the picture").click()
    page.get_by_role("button", name="Switch camera").click()
    page.wait_for_function("() => fakeCamera.opened.join() === 'back,front'")
    show(page, [staged(4)])
    expect(page.locator(".device-camera .outline")).to_have_count(1)

    other = join(1366, 768)
    turn_on(other, 6, 6)
    expect(page.locator(".device-camera")).to_contain_text("Another camera is now in use")
    assert client.get(f"/api/tables/{group['id']}").json["recent"] == []


def test_a_refused_or_impossible_camera_is_explained_and_the_dice_pad_stays(join, check_axe):
    page = join()
    for refusal, words in {"NotAllowedError": "not allowed", "NotReadableError": "busy", "Odd": "not start"}.items():
        page.evaluate("(name) => { fakeCamera.refusal = name; }", refusal)
        page.get_by_role("button", name=USE).press("Enter")  # quick taps in one place would count once
        expect(page.locator(".device-camera .words")).to_contain_text(words)
    expect(page.locator("#pad .faces button").first).to_be_visible()

    page.evaluate("() => { navigator.mediaDevices.getUserMedia = undefined; }")
    page.get_by_role("button", name=USE).press("Enter")
    expect(page.locator(".device-camera .words")).to_contain_text("cannot use a camera")
    page.evaluate("() => { document.body.dataset.secureUrl = '/secure'; }")
    page.evaluate("() => { Object.defineProperty(window, 'isSecureContext', { value: false }); }")
    page.get_by_role("button", name=USE).press("Enter")
    expect(page.get_by_role("link", name="Continue")).to_have_attribute("href", "/secure")
    expect(page.locator(".certificate-help img")).to_have_js_property("complete", True)
    check_axe(page)
