// Live pictures. Each JPEG is asked for once the last has arrived, so that none piles up in a buffer.

import { whenLoaded } from "../when_loaded.js";

const RETRY_MS = 1000;

/** @param {HTMLImageElement} image */
export const followPicture = (image) => follow(image, "/api/camera/picture.jpg?size=960&area=0", 120);

/** @type {(image: HTMLImageElement, camera: string) => void} */
export const followThumbnail = (image, camera) =>
  follow(image, `/api/camera/thumbnail.jpg?camera=${encodeURIComponent(camera)}`, 300);

/**
 * Only while the image can be seen, since asking for a thumbnail keeps its camera switched on.
 * @type {(image: HTMLImageElement, address: string, pauseMs: number) => void}
 */
function follow(image, address, pauseMs) {
  function next() {
    if (!image.isConnected) return;
    if (document.hidden || image.closest("[hidden], details:not([open])")) setTimeout(next, RETRY_MS);
    else image.src = `${address}&at=${Date.now()}`;
  }
  image.addEventListener("load", () => setTimeout(next, pauseMs));
  image.addEventListener("error", () => setTimeout(next, RETRY_MS));
  // Not before the page has loaded: several pictures, each always on its way, would keep it loading for ever.
  whenLoaded(next);
}
