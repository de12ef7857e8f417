// Martinetti's track: it winds down the board, and the pawns stand on its spaces.

import { $, $$, el } from "../../dom.js";
import { msg } from "../../messages.js";
import { answer, isAsking, typedChoice } from "../answer.js";
import { refresh } from "../table.js";
import { colourOf, HOP_MS, icon, isStill, pawnOf, stars } from "../widgets.js";
import { repeated } from "./pictures.js";

const SPACES_IN_REACH = 12;
const CROWD = 10; // players, who need a pen of their own to start from
const MOST_WITH_STARS = 2; // pawns on one space

const WIDE = matchMedia("(min-aspect-ratio: 3 / 2)"); // such a screen takes longer rows, and fewer
WIDE.addEventListener("change", refresh);

/** Where the pawns were last drawn, so that they hop from there. */
let drawn = { id: /** @type {string | null} */ (null), positions: /** @type {number[]} */ ([]) };

/**
 * The space that has been typed as the answer, or that the robot says.
 * @param {Api.View} game
 */
function pointedAt(game) {
  if (game.question?.kind !== "space") return null;
  return (isAsking(game) ? typedChoice(game) : game.question.claim)?.value ?? null;
}

/** @param {Api.View} game */
export const trackOnThisPage = (game) => [pointedAt(game), WIDE.matches];

/** @type {import("./index.js").Draw<Api.TrackPiece>} */
export function track({ numbers, positions: played, steps }, { game, asked, stepping }) {
  const positions = played.map((position, player) => (player === stepping?.player ? stepping.position : position));
  const mover = asked?.[0].player ?? game.turn;
  const start = mover === null ? Number.NaN : played[mover];
  const needed = mover === null ? null : positions[mover] + 1;
  const made = asked
    ? repeated((needed ?? 0) - start - 1, (step) => start + step + 1)
    : steps.map(({ position }) => position);
  const hasPen = game.players.length >= CROWD;
  const onRows = numbers.length + (hasPen ? 0 : 1);
  const rows = (numbers.length > 12 ? 4 : 3) - Number(WIDE.matches);
  const columns = Math.ceil(onRows / rows);

  /** @param {number} position */
  function layoutOf(position) {
    if (hasPen && !position) return { area: `1 / 1 / span ${rows}`, next: "right" };
    const index = position - Number(hasPen);
    const [row, along] = [Math.floor(index / columns), index % columns];
    const column = (row % 2 ? columns - along : along + 1) + Number(hasPen);
    return { area: `${row + 1} / ${column}`, next: along === columns - 1 ? "down" : row % 2 ? "left" : "right" };
  }

  /** @param {number} position */
  function stone(position) {
    const { area, next } = layoutOf(position);
    const isHome = position === numbers.length;
    const isTappable = stepping && position >= start && position < start + SPACES_IN_REACH;
    const looks = {
      start: !position,
      back: position > 12,
      needed: position === needed,
      made: made.includes(position),
      typed: position === pointedAt(game),
    };
    return el(
      isTappable ? "button.stone" : "div.stone",
      {
        class: Object.entries(looks)
          .flatMap(([look, applies]) => (applies ? look : []))
          .join(" "),
        style: { "grid-area": area, "--i": asked ? -1 : made.indexOf(position) },
        "data-position": position,
        "data-control": `space-${position}`,
        "data-next": isHome ? null : next,
        onclick: isTappable && (() => answer({ space: position })),
      },
      el("span.face", el("b", position ? numbers[position - 1] : msg("Go"), isHome && icon("flag")), huddle(position)),
    );
  }

  /** @param {number} position */
  function huddle(position) {
    const here = [...positions.keys()].filter(
      (player) => positions[player] === position && !game.left.includes(player),
    );
    const across = hasPen && !position ? Math.ceil(Math.sqrt(here.length / 4)) : Math.ceil(Math.sqrt(here.length));
    /** @param {number} player */
    const walker = (player) =>
      el(
        "span.walker",
        { class: player === mover ? "moving" : null, "data-player": player, title: game.players[player] },
        pawnOf(game, player),
        el("span.visually-hidden", game.short_names[player]),
        hasPen && position > 0 && here.length <= MOST_WITH_STARS && stars(game, player),
      );
    const style = { "--across": across, "--down": Math.ceil(here.length / across) };
    return here.length > 0 && el("span.huddle", { style, "data-overlay": true }, here.map(walker));
  }

  const colour = colourOf(game, asked?.[0].player ?? game.last?.player ?? 0);
  const element = el(
    hasPen ? "div.track.with-pen" : "div.track",
    {
      class: asked ? "asking" : null,
      style: { "--columns": columns, "--rows": rows, "--hop": `${HOP_MS}ms`, ...colour },
    },
    repeated(numbers.length + 1, stone),
  );
  const from = drawn.id === game.id ? drawn.positions : [];
  drawn = { id: game.id, positions };
  if (!isStill()) queueMicrotask(() => hop(element, from, positions));
  return element;
}

/**
 * The pawns already stand where they belong, so a hop that is cut short loses nothing.
 * @type {(track: HTMLElement, from: number[], to: number[]) => void}
 */
function hop(track, from, to) {
  /** @param {Element} element */
  function centre(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }
  const stones = $$(".stone", track);
  for (const [player, end] of to.entries()) {
    const [start = end, walker] = [from[player], $(`.walker[data-player="${player}"]`, track)];
    if (start === end || !walker) continue;
    const [hops, rest, height] = [Math.abs(end - start), centre(walker), stones[end].offsetHeight / 2];
    const way = [...repeated(hops, (step) => centre(stones[start + step * Math.sign(end - start)])), rest];
    /** @type {(x: number, y: number, easing: string) => Keyframe} */
    const at = (x, y, easing) => ({ translate: `${x - rest.x}px ${y - rest.y}px`, easing });
    const frames = way.flatMap(({ x, y }, index) => {
      const next = way[index + 1];
      return [at(x, y, "ease-out"), ...(next ? [at((x + next.x) / 2, (y + next.y) / 2 - height, "ease-in")] : [])];
    });
    stones[end].classList.add("landing");
    walker.animate(frames, hops * (end > start ? HOP_MS : HOP_MS / 3));
  }
}
