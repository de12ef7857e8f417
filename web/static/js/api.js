// Talks to the server. docs/api.md describes the routes.

const UNREACHABLE = "Dice Companion is not answering. Check that it is still running.";
const PATIENCE_MS = 15000;
const RETRY_MS = 1000;

/** `message` is a sentence for the user. `status` is 0 when there was no answer. */
export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(method, path, body) {
  const json =
    body === undefined ? {} : { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response;
  try {
    response = await fetch(path, { method, signal: AbortSignal.timeout(PATIENCE_MS), ...json });
  } catch {
    throw new ApiError(UNREACHABLE, 0);
  }
  const answer = await response.json().catch(() => null);
  if (!response.ok || answer === null) throw new ApiError(answer?.error ?? UNREACHABLE, response.status);
  return answer;
}

export const get = (path) => request("GET", path);
export const post = (path, body) => request("POST", path, body);
export const del = (path) => request("DELETE", path);

/**
 * Calls `onState` with every event of the stream at `path`, and `onConnection` with whether the server is in touch.
 * A hidden tab closes its stream, because a browser allows only six to one server.
 */
export function follow(onState, onConnection = () => {}, path = "/api/events") {
  let stream, retry;

  function close() {
    clearTimeout(retry);
    stream?.close();
  }

  function open() {
    close();
    if (document.hidden) return;
    stream = new EventSource(path);
    stream.onmessage = ({ data }) => {
      onConnection(true);
      onState(JSON.parse(data));
    };
    // The browser's own retrying gives up for good after one refusal.
    stream.onerror = () => {
      close();
      onConnection(false);
      retry = setTimeout(open, RETRY_MS);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
}
