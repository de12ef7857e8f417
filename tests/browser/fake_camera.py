"""A camera for Chromium, fed with rendered frames."""

import base64

import cv2

from tests.camera.posting import jpeg_of

# Stands in for the device's cameras. A test shows it frames, so nothing depends on when the page opened.
SCRIPTED_CAMERA = """(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
    let picture = null;
    const draw = () => picture && canvas.getContext("2d").drawImage(picture, 0, 0);
    const camera = (window.fakeCamera = { opened: [], refusal: null, ids: ["back", "front"] });
    camera.show = async (jpegs, seconds) => {
        const blobs = jpegs.map((text) => new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
        for (const blob of blobs) {
            const next = new Promise((done) => setTimeout(done, seconds * 1000));
            picture = await createImageBitmap(blob);
            if (canvas.width !== picture.width) Object.assign(canvas, { width: picture.width, height: picture.height });
            draw();
            await next;
        }
    };
    setInterval(draw, 200);
    if (!navigator.mediaDevices) return;
    navigator.mediaDevices.enumerateDevices = async () =>
        camera.ids.map((deviceId) => ({ kind: "videoinput", deviceId }));
    navigator.mediaDevices.getUserMedia = async ({ video }) => {
        if (camera.refusal) throw new DOMException("", camera.refusal);
        canvas.getContext("2d");
        const stream = canvas.captureStream();
        const deviceId = video.deviceId?.exact ?? camera.ids[0];
        stream.getVideoTracks()[0].getSettings = () => ({ deviceId });
        camera.opened.push(deviceId);
        return stream;
    };
})()"""


def add_scripted_camera(page):
    """Call it before the page is opened."""
    page.context.add_init_script(SCRIPTED_CAMERA)


def show(page, pictures, fps=15):
    """Plays pictures to the scripted camera in real time, and returns after the last, which stays in view."""
    jpegs = [base64.b64encode(jpeg_of(picture, 90)).decode() for picture in pictures]
    page.evaluate("([jpegs, seconds]) => fakeCamera.show(jpegs, seconds)", [jpegs, 1 / fps])


def chromium_camera(path, pictures, fps=15):
    """Writes a Y4M file, and returns the arguments with which Chromium plays it, in a loop, as its only camera."""
    with path.open("wb") as file:
        for number, picture in enumerate(pictures):
            if not number:
                file.write(f"YUV4MPEG2 W{picture.shape[1]} H{picture.shape[0]} F{fps}:1 Ip A1:1 C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
    ]
