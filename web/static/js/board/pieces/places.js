// Place It. A player's places are secret: they are open on their own device, or on the board while the others look away.

import { die } from "../../dice.js";
import { el } from "../../dom.js";
import { msg } from "../../messages.js";
import { pictureButton } from "../buttons.js";
import { fitted } from "../regions.js";
import { act, refresh } from "../table.js";
import { icon, who } from "../widgets.js";
import { card, cards, playersIn } from "./cards.js";
import { placeChart, repeated, slotOf } from "./pictures.js";

/** @import { Scene } from "../game_view.js" */

const LAST_LOOK_MS = 900; // at the digit in its place, before the hand is covered again
const MOST_WITH_COVERS = 12; // players

let opened = { player: -1, on: "" };

/** @param {Api.View} game */
export const throwOf = (game) => `${game.id} ${(game.question?.throws ?? game.recent)[0]?.throw}`;

/**
 * Whose places this page shows. One who plays only robots has nobody to hide them from.
 * @param {Api.View} game
 */
export function openHand(game) {
  const people = playersIn(game).filter((player) => !game.robots.includes(player));
  if (game.seat) return game.seat.player;
  if (people.length === 1) return people[0];
  return opened.player >= 0 && opened.on === throwOf(game) ? opened.player : null;
}

/** @type {(game: Api.View, player: number) => void} */
function open(game, player) {
  opened = { player, on: throwOf(game) };
  refresh();
}

/** @type {import("./index.js").Draw<Api.PlacesPiece>} */
export function places(piece, scene) {
  const { game, takesMoves } = scene;
  const { hands, settled, best, thrown, columns } = piece;
  const players = playersIn(game);

  /** @param {number} player */
  function draw(player) {
    const { digits, has_put: hasPut } = hands[player];
    if (settled) {
      const whole = columns.digits.length - columns.decimals;
      const written = digits?.map((digit, place) => (place === whole ? columns.point : "") + digit).join("");
      return card(game, player, {
        look: best.includes(player) ? "best" : "done",
        more: [el("b.made", written), icon("flag")],
      });
    }
    const covers =
      players.length <= MOST_WITH_COVERS &&
      el(
        "span.covers",
        columns.digits.map(() => el("span")),
      );
    const more = [
      covers,
      el("span.has-put", hasPut && [icon("tick"), el("span.visually-hidden", msg("has chosen"))]),
      icon("flag"),
    ];
    const tap = takesMoves && thrown.length > 0 && digits !== null && (() => open(game, player));
    return card(game, player, { look: hasPut || !thrown.length ? "done" : "choosing", more, tap });
  }

  const player = openHand(game);
  const isOpen = player !== null && hands[player].digits && (!settled || game.seat);
  const isCovering = Boolean(takesMoves && thrown.length && !settled && !isOpen && !game.seats);
  return el(
    "div.everyone.place-it",
    heading(piece, isCovering),
    isOpen ? hand(piece, scene, player) : cards(game, draw, 3),
  );
}

/** @type {(piece: Api.PlacesPiece, isCovering: boolean) => HTMLElement} */
function heading({ goal, thrown, columns, settled }, isCovering) {
  const dice = repeated(columns.digits.length, (index) =>
    el("span", { class: index === thrown.length - 1 && !settled ? "latest" : null }, die(thrown[index] ?? null)),
  );
  return el(
    "div.heading",
    el("p.aim", el("b", goal === "largest" ? "▲" : "▼"), goal === "largest" ? msg("Largest") : msg("Smallest")),
    el("div.dice", dice),
    el("p.how", isCovering && msg("Tap your animal. Others, look away!")),
  );
}

/** @type {(piece: Api.PlacesPiece, scene: Scene, player: number) => HTMLElement} */
function hand({ hands, columns, thrown, settled, best }, { game, takesMoves }, player) {
  const { digits, latest } = hands[player];
  const isBorrowed = opened.player === player && opened.on === throwOf(game);
  const cover = () => open(game, -1);

  /** @param {number} place */
  async function put(place) {
    const opening = opened;
    if ((await act({ put: { player, place } })) && isBorrowed)
      setTimeout(() => opened === opening && cover(), LAST_LOOK_MS);
  }

  /** @type {(digit: number | null, place: number) => HTMLElement} */
  function slot(digit, place) {
    if (!takesMoves || settled || !thrown.length || (digit !== null && place !== latest)) return slotOf(digit);
    return el(
      "button.slot",
      {
        type: "button",
        "data-control": `place-${place}`,
        "aria-pressed": String(place === latest),
        "aria-label": msg("Put it in the column worth {worth}", { worth: columns.headings[place] }),
        onclick: () => put(place),
      },
      thrown.at(-1),
    );
  }

  const won = settled && best.includes(player) && !game.alone && icon("crown");
  return fitted(
    "div.own-places",
    0.5,
    3,
    el(
      "p",
      won,
      who(game, player),
      icon("flag"),
      game.scores[player],
      isBorrowed && pictureButton("cross", msg("Cover my places"), cover),
    ),
    placeChart({ ...columns, digits: digits ?? [] }, slot),
  );
}
