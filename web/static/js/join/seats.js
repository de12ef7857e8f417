// Choosing a seat. A child who cannot read finds their animal, taps it, and then taps the tick.

import { ApiError, del, post } from "../api.js";
import { answerTo } from "../confirm.js";
import { $, el, fill } from "../dom.js";
import { redrawControls } from "../focus.js";
import { msg } from "../messages.js";
import { colour, pawn } from "../players.js";

const POLL_MS = 2000;
const SETTLING_MS = 400; // the second half of a double tap must not land on what has just appeared
const [section, list, problem] = [$("#seats"), $("#animals"), $("#not-seated")];

/**
 * Shows the players, and keeps up with who has been taken. Rejects once the code no longer works.
 * @param {string} code
 * @param {Api.SeatOnOffer[]} players
 */
export async function offerSeats(code, players) {
  const settled = settling();

  /** @param {Api.SeatOnOffer} seat */
  async function choose(seat) {
    if (!settled() || !(seat.mine || (await isYou(seat)))) return;
    try {
      if (!seat.mine) {
        if (players.some(({ mine }) => mine)) await del("/api/join");
        await post("/api/join", { code, player: seat.id });
      }
      location.assign("/seat");
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message);
      problem.scrollIntoView({ block: "nearest" });
    }
  }

  section.hidden = false;
  for (;;) {
    redrawControls(list, players, () => players.map((seat) => el("li", animal(seat, choose))));
    await new Promise((later) => setTimeout(later, POLL_MS));
    try {
      if (!document.hidden) players = (await post("/api/join", { code })).players;
    } catch (error) {
      if (error instanceof ApiError && error.status === 0) continue; // the Wi-Fi may come back
      section.hidden = true;
      throw error;
    }
  }
}

/** Returns a function that says whether long enough has passed. */
function settling() {
  const since = performance.now();
  return () => performance.now() - since > SETTLING_MS;
}

/**
 * @param {Api.SeatOnOffer} seat
 * @param {(seat: Api.SeatOnOffer) => void} choose
 */
const animal = (seat, choose) =>
  el(
    "button.animal",
    {
      type: "button",
      style: colour(seat.pawn),
      "data-key": seat.id,
      disabled: seat.taken && !seat.mine,
      onclick: () => choose(seat),
    },
    pawn(seat.pawn),
    el("bdi", seat.name),
    seat.taken && el("span.taken", { role: "img", "aria-label": msg("has joined") }, "✓"),
  );

/** @param {Api.SeatOnOffer} seat */
async function isYou(seat) {
  const settled = settling();
  const question = msg("Is this you?");
  const dialog = el(
    "dialog.is-you",
    { "aria-label": question },
    el("p", question),
    pawn(seat.pawn),
    el("h2", el("bdi", seat.name)),
    el(
      "form",
      { method: "dialog", onsubmit: (event) => settled() || event.preventDefault() },
      el("button", { "aria-label": msg("No") }, "✕"),
      el("button.yes", { value: "yes", autofocus: true, "aria-label": msg("Yes") }, "✓"),
    ),
  );
  return (await answerTo(dialog)) === "yes";
}
