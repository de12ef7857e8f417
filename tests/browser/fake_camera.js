// Stands in for a device's cameras. It also turns the clock of the page's frame sender, a tenth of a second for each
// frame once the last has been answered, so that the server gets the same frames however slow the machine is.
(() => {
  const FRAME_MS = 100;
  const camera = { opened: [], refusal: null, ids: ["back", "front"] };
  window.fakeCamera = camera;
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  const [realInterval, realFetch, realToBlob] = [setInterval, fetch, HTMLCanvasElement.prototype.toBlob];
  let [picture, capture, playing, unanswered, now] = [null, null, false, 0, Date.now()];

  Object.defineProperty(performance, "timeOrigin", { get: () => now - performance.now() });

  HTMLCanvasElement.prototype.toBlob = function (...rest) {
    unanswered += 1;
    realToBlob.apply(this, rest);
  };
  window.fetch = (address, request) =>
    realFetch(address, request).finally(() => {
      if (request?.body instanceof Blob) unanswered = Math.max(0, unanswered - 1);
    });
  window.setInterval = (run, delay) => {
    if (delay !== FRAME_MS) return realInterval(run, delay);
    unanswered = 0;
    capture = () => {
      now += FRAME_MS;
      return run();
    };
    return realInterval(() => playing || unanswered || capture(), delay);
  };

  const draw = () => picture && canvas.getContext("2d").drawImage(picture, 0, 0);
  realInterval(() => playing || draw(), 2 * FRAME_MS);

  async function until(condition) {
    while (!condition()) await new Promise((done) => setTimeout(done, 5));
  }

  camera.show = async (jpegs) => {
    await until(() => capture);
    playing = true;
    for (const jpeg of jpegs) {
      picture = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]));
      if (canvas.width !== picture.width) Object.assign(canvas, { width: picture.width, height: picture.height });
      const shown = new Promise((done) => document.querySelector("video").requestVideoFrameCallback(done));
      const again = realInterval(draw, 5 * FRAME_MS); // a stream that has only just opened may drop a frame
      draw();
      await shown;
      clearInterval(again);
      await until(() => !unanswered);
      capture();
    }
    playing = false;
  };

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
})();
