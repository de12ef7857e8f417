// The live picture. Each JPEG is asked for once the last has arrived, so that none piles up in a buffer.

const PAUSE_MS = 120;
const RETRY_MS = 1000;

export function followPicture(image) {
  function next() {
    if (document.hidden) setTimeout(next, RETRY_MS);
    else image.src = `/api/camera/picture.jpg?size=960&area=0&at=${Date.now()}`;
  }
  image.addEventListener("load", () => setTimeout(next, PAUSE_MS));
  image.addEventListener("error", () => setTimeout(next, RETRY_MS));
  next();
}
