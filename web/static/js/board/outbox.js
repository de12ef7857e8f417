// Delivers commands in order, and keeps each until the server has answered, through a lost network or a reload.

import { ApiError } from "../api.js";
import { remembered } from "../remembered.js";

const RETRY_MS = 1000;
const UNANSWERED = [0, 502, 503];

/**
 * @param {string} key where the unsent ones are kept
 * @param {object} handlers
 * @param {(body: object) => Promise<void>} handlers.deliver
 * @param {(error: ApiError) => void} handlers.onRefusal hears why the server would not take one
 * @param {(stuck: boolean) => void} handlers.onStuck hears whether the first in line is waiting for the network
 * @returns {(body: object) => Promise<boolean>} sends one, and resolves to whether it worked
 */
export function outbox(key, { deliver, onRefusal, onStuck }) {
  const unsent = remembered(key, /** @type {object[]} */ ([]), "sessionStorage");
  let line = Promise.resolve(true);

  /** @param {object} body */
  async function untilAnswered(body) {
    for (;;) {
      const error = await deliver(body).catch((error) => error);
      if (!error) return true;
      if (!(error instanceof ApiError && UNANSWERED.includes(error.status))) {
        onRefusal(error);
        return false;
      }
      onStuck(true);
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }

  /** @param {object} body */
  function queue(body) {
    line = line.then(async () => {
      const worked = await untilAnswered(body);
      unsent.value = unsent.value.slice(1);
      onStuck(false);
      return worked;
    });
    return line;
  }

  unsent.value.forEach(queue);
  return (body) => {
    unsent.value = [...unsent.value, body];
    return queue(body);
  };
}
