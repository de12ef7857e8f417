// Opens this device's cameras, and says in plain words why one will not open.

const WANTED = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 15 } };
const TAP = "You can still tap in the dice.";
const REASONS = {
  NotAllowedError: "The camera was not allowed. Tap the icon beside the page’s address, allow the camera, and try again.",
  SecurityError: "This browser has cameras switched off.",
  NotFoundError: "This device has no camera that the browser can find.",
  NotReadableError: "The camera is busy. Close other apps and tabs that use it, and try again.",
};

export const canUseCamera = () => Boolean(navigator.mediaDevices?.getUserMedia);

export const whyNot = (error) => `${REASONS[error.name] ?? "The camera would not start."} ${TAP}`;

/** The camera with this id while it is there, and otherwise the one on the back. */
export async function openCamera(deviceId) {
  const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...which } });
  try {
    if (deviceId) return await open({ deviceId: { exact: deviceId } });
  } catch (error) {
    if (error.name === "NotAllowedError") throw error;
  }
  return open({ facingMode: { ideal: "environment" } });
}

export async function cameraIds() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}
