// Delivers messages in order, and keeps each until the server has answered, through a lost network or a reload.

import { remembered } from "../remembered.js";

const RETRY_MS = 1000;
const UNANSWERED = [0, 502, 503];

/**
 * `deliver(message, isRepeat)` sends one. `onRefusal(error)` hears why the server would not take it, and `onStuck`
 * whether the first in line is waiting for the network. Returns a function that sends, and resolves to whether it worked.
 */
export function outbox(key, { deliver, onRefusal, onStuck }) {
  const unsent = remembered(key, [], "sessionStorage");
  let line = Promise.resolve();

  async function untilAnswered(message, isRepeat) {
    try {
      await deliver(message, isRepeat);
      return true;
    } catch (error) {
      if (!UNANSWERED.includes(error.status)) return (onRefusal(error), false);
    }
    onStuck(true);
    await new Promise((done) => setTimeout(done, RETRY_MS));
    return untilAnswered(message, true);
  }

  function queue(message, isRepeat) {
    line = line.then(async () => {
      const worked = await untilAnswered(message, isRepeat);
      unsent.value = unsent.value.slice(1);
      onStuck(false);
      return worked;
    });
    return line;
  }

  unsent.value.forEach((message) => queue(message, true));
  return (message) => {
    unsent.value = [...unsent.value, message];
    return queue(message, false);
  };
}
