import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../web/static/js/api.js";
import { outbox } from "../../web/static/js/board/outbox.js";

test("a command is sent until it is answered, the next waits for it, and a refused one is not sent again", async (t) => {
  t.mock.method(globalThis, "setTimeout", (run) => run());
  const [heard, statuses] = [[], [0, 503, 200, 409]];
  const send = outbox("unsent", {
    async deliver({ tap }) {
      heard.push(tap);
      const status = statuses.shift();
      if (status !== 200) throw new ApiError("No", status);
    },
    onRefusal: ({ status }) => heard.push(status),
    onStuck: (stuck) => stuck && heard.push("stuck"),
  });
  assert.deepEqual(await Promise.all([send({ tap: "a" }), send({ tap: "b" })]), [true, false]);
  assert.deepEqual(heard, ["a", "stuck", "a", "stuck", "a", "b", 409]);
});
