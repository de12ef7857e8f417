// The picture that this table's camera has now, on which a question's dice are marked.

import { $, el } from "../dom.js";

/** Null where this page has no camera to show. */
export async function stillPicture() {
  /** @type {HTMLVideoElement | null} */
  const video = $("#device-camera video");
  if (video?.videoWidth) return painted(video, video.videoWidth, video.videoHeight);
  if (!$("#picture")) return null;
  const image = new Image();
  const loaded = new Promise((done) => {
    image.onload = () => done(true);
    image.onerror = () => done(false);
  });
  image.src = `/api/camera/picture.jpg?size=1280&at=${Date.now()}`;
  return (await loaded) ? painted(image, image.width, image.height) : null;
}

/** @param {CanvasImageSource} source @param {number} width @param {number} height */
function painted(source, width, height) {
  const canvas = el("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(source, 0, 0);
  return canvas;
}
