// Talks to the server. docs/api.md describes the routes.

import { msg } from "./messages.js";

const UNREACHABLE = msg("Dice Companion is not answering. Check that it is still running.");
const PATIENCE_MS = 15000;
const RETRY_MS = 1000;
const SILENCE_MS = 45000; // a stream that the Wi-Fi has dropped may never say so

export class ApiError extends Error {
  /**
   * @param {string} message a sentence for the user
   * @param {number} status 0 when there was no answer
   * @param {string | null} [field] the part of the request that was refused
   */
  constructor(message, status, field = null) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

/**
 * Assign the reply to a variable with its `Api` type.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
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
  if (!response.ok) throw new ApiError(answer?.error ?? UNREACHABLE, response.status, answer?.field);
  if (answer === null) throw new ApiError(UNREACHABLE, 0);
  return answer;
}

/** @param {string} path */
export const get = (path) => request("GET", path);
/** @type {(path: string, body?: unknown) => Promise<any>} */
export const post = (path, body) => request("POST", path, body);
/** @param {string} path */
export const del = (path) => request("DELETE", path);

/**
 * Calls `onState` with every event of the stream at `path`, and `onConnection` with whether the server is in touch.
 * A hidden tab closes its stream, because a browser allows only six to one server. Returns a function that stops it.
 * @param {(state: any) => void} onState
 * @param {(inTouch: boolean) => void} [onConnection]
 */
export function follow(onState, onConnection = () => {}, path = "/api/events") {
  /** @type {EventSource | undefined} */
  let stream;
  let retry = 0;
  let stopped = false;

  function close() {
    clearTimeout(retry);
    stream?.close();
  }

  /** @param {number} delay */
  function openAfter(delay) {
    clearTimeout(retry);
    retry = setTimeout(open, delay);
  }

  function open() {
    close();
    if (document.hidden || stopped) return;
    stream = new EventSource(path);
    openAfter(SILENCE_MS);
    stream.onmessage = ({ data }) => {
      openAfter(SILENCE_MS);
      onConnection(true);
      onState(JSON.parse(data));
    };
    // The browser's own retrying gives up for good after one refusal.
    stream.onerror = () => {
      close();
      openAfter(RETRY_MS);
      onConnection(false);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
  return () => {
    stopped = true;
    close();
  };
}
