// "Everyone answers": the code that seats the children's own devices, who is seated, and how many have answered.

import { del, get, post } from "../api.js";
import { $, el } from "../dom.js";
import { locked } from "../lock.js";
import { msg, msgParts } from "../messages.js";
import { exposure, letIn, otherName } from "../network.js";
import { button } from "./buttons.js";
import { closeAfter, closeDialog, openDialog } from "./dialog.js";
import { fitted, redraw } from "./regions.js";
import { role, table } from "./table.js";
import { complain } from "./toast.js";
import { icon, personOf, whoFor } from "./widgets.js";

const TITLE = msg("Everyone answers");
const roster = el("div.roster");

export async function openSeats() {
  /** @type {Api.SeatsStatus | void} */
  const seats = await post("/api/seats", {}).catch(complain);
  if (!seats) return;
  /** @type {Api.NetworkStatus} */
  const network = await get("/api/network");
  const stop = button({
    label: msg("Stop everyone answering"),
    run: () => closeAfter(del("/api/seats").catch(complain)),
  });
  if (!seats.lan) {
    const allow = button({
      label: msg("Let other devices in"),
      primary: true,
      run: () => letIn(true).then(openSeats, complain),
    });
    return openDialog({ title: TITLE, content: exposure(), buttons: [stop, allow] });
  }

  const show = (index = 0) => {
    const way = seats.join.at(index % seats.join.length);
    const address = way && new URL(way.url);
    const how = address
      ? el(
          "p",
          msgParts("Scan this, or go to {address} and type the code. Then tap your animal.", {
            address: el("b", address.host + address.pathname),
          }),
        )
      : el("p.notice", msg("This computer is not on a network. Join the same Wi-Fi as the devices, and try again."));
    const qr = way && el("img", { src: way.qr, alt: msg("The QR code that joins this game") });
    const another = seats.join.length > 1 && button({ label: msg("Try another network"), run: () => show(index + 1) });
    const play = button({ label: msg("Play"), picture: "next", primary: true, run: closeDialog });
    const content = el(
      "div.seating",
      el("div.invitation", qr, el("b.code", seats.code), how, otherName(network, openSeats)),
      roster,
    );
    openDialog({ title: TITLE, look: "wide", content, buttons: [stop, another, play] });
    drawRoster(table.state);
  };
  show();
}

export async function giveSeatBack() {
  /** @type {{code: string} | void} */
  const left = await del("/api/join").catch(complain);
  if (left) location.assign(`/join?code=${left.code}`);
}

/**
 * @param {Api.View} game
 * @param {Api.View | null} previous
 */
export function drawSeats(game, previous) {
  const { seats, question, seat } = game;
  const of = game.players.length - game.robots.length - game.left.length;
  const tally = question?.of
    ? { count: question.answered ?? 0, of: question.of, isAnswers: true }
    : { count: seats?.seated.length ?? 0, of, isAnswers: false };
  redraw($("#seats"), seats && !seat && { code: seats.code, ...tally }, (data) => {
    if (!data) return null;
    const { code, count, of, isAnswers } = data;
    const words = isAnswers ? msg("{count} of {of} in", { count, of }) : msg("{count} of {of} joined", { count, of });
    const content = [
      el("b.tally", { style: { "--share": count / of } }, words),
      code && el("span.code", icon("tablet"), code),
    ];
    const look = { class: isAnswers ? "card counting" : "card" };
    return role === "host"
      ? el("button", { type: "button", title: TITLE, ...look, onclick: locked(openSeats) }, content)
      : el("div", look, content);
  });
  if (!roster.closest("dialog[open]")) return;
  if (previous && !previous.question && question)
    closeDialog(); // the class must see the dice
  else drawRoster(game);
}

/** @param {Api.View} game */
function drawRoster(game) {
  const children = [...game.players.keys()]
    .filter((player) => !game.robots.includes(player) && !game.left.includes(player))
    .map((player) => ({
      player,
      person: personOf(game, player),
      isSeated: Boolean(game.seats?.seated.includes(player)),
    }));
  redraw(roster, children, (children) =>
    fitted(
      "div",
      0.6,
      1.4,
      children.map(({ player, person, isSeated }) => {
        if (!isSeated) return el("span.unseated", whoFor(person));
        const label = msg("Free {name}’s seat", { name: person.name });
        const onclick = () => del(`/api/seats/${player}`).catch(complain);
        return el(
          "button",
          { type: "button", title: label, "aria-label": label, "data-control": `seat-${player}`, onclick },
          whoFor(person),
          icon("cross"),
        );
      }),
    ),
  );
}
