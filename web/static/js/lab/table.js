// An experiment at one table, which the board draws in place of a game. The teacher's has the lesson's four steps.

import { del, get, post } from "../api.js";
import { el, fill, redraw } from "../dom.js";
import { msg, number } from "../messages.js";
import { askToPool } from "./pooling.js";
import { results } from "./results.js";
import { sketch } from "./sketch.js";
import { throwing } from "./throwing.js";

const REFRESH_MS = 700; // other tables' throws do not reach this table's stream
const SIMULATIONS = [100, 10_000];

/** @type {ReturnType<typeof experiment> | undefined} */
let open;

/** @param {HTMLElement} element @param {Api.View} view @param {import("./throwing.js").Send} send */
export function drawLab(element, view, send) {
  open ??= experiment(element, send);
  open.show(view);
}

/** The board passes on no key that is meant for a dialog or a field. @param {KeyboardEvent} event */
export function labKey(event) {
  if (!event.ctrlKey && !event.metaKey && open?.press(event.key)) event.preventDefault();
}

/** @param {HTMLElement} element @param {import("./throwing.js").Send} send */
function experiment(element, send) {
  const { role, table: tableId = "laptop" } = document.body.dataset;
  const isTeacher = role === "host" && tableId === "laptop";
  const hand = throwing((command) => send(command).then(refresh));
  const charts = results(isTeacher ? (follow) => command({ follow }) : null);
  const [question, steps, problem] = [el("h1"), el(".lab-steps"), el("p.error", { role: "alert" })];
  const main = el(".lab-main", charts.main, hand.picture);
  const aside = el(".lab-aside", hand.card, charts.aside);
  fill(element, el("header.lab-head", question, steps, problem), main, aside, charts.groups);

  /** @type {Api.View} */
  let view;
  /** @type {Api.LabView | undefined} */
  let lab;
  /** @type {HTMLElement | null} */
  let sketching = null;
  let asked = 0;

  /** Replies can overtake each other, so only the latest is drawn. @param {Promise<Api.LabView>} reply */
  async function drawWhenAnswered(reply) {
    const mine = ++asked;
    const next = await reply;
    if (mine === asked && JSON.stringify(next) !== JSON.stringify(lab)) drawResults(next);
  }

  /** The board says so when the server is away. */
  const refresh = () => drawWhenAnswered(get("/api/lab")).catch(() => {});

  /** @param {Api.LabCommand} body */
  const command = (body) =>
    drawWhenAnswered(post("/api/lab", body)).then(
      () => fill(problem),
      (error) => fill(problem, error.message),
    );

  /** @param {Api.LabView} next */
  function drawResults(next) {
    const before = lab;
    lab = next;
    if (!lab.id) return;
    if (lab.id !== before?.id) predict(isTeacher && !lab.throws && !lab.theory && lab.outcomes[0].predicted === null);
    else if (lab.throws > before.throws) predict(false);
    question.textContent = lab.question;
    charts.draw(lab);
    if (lab.theory && !main.contains(hand.card)) main.append(hand.card); // the working needs its room
    if (!lab.theory && !aside.contains(hand.card)) aside.prepend(hand.card);
    drawControls();
  }

  /** @param {boolean} on */
  function predict(on) {
    sketching?.remove();
    sketching =
      on && lab
        ? main.appendChild(
            sketch(
              lab,
              (predict) => command({ predict }),
              () => predict(false),
            ),
          )
        : null;
    charts.main.hidden = on;
    drawControls();
  }

  function drawControls() {
    hand.card.hidden = !view.may.includes("throw");
    hand.draw(
      view.table,
      lab?.tables.find((each) => each.table === tableId),
    );
    if (!isTeacher || !lab) return;
    const pooled = lab.tables.some((each) => each.number && each.table);
    redraw(
      steps,
      { predicting: Boolean(sketching), revealed: Boolean(lab.theory), simulated: lab.simulated > 0, pooled },
      teachersSteps,
    );
  }

  /** @param {{predicting: boolean, revealed: boolean, simulated: boolean, pooled: boolean}} state */
  function teachersSteps({ predicting, revealed, simulated, pooled }) {
    /** @type {(label: string, onclick: () => unknown, pressed?: boolean) => HTMLElement} */
    const button = (label, onclick, pressed) =>
      el(
        "button.small",
        { type: "button", onclick, "aria-pressed": pressed === undefined ? null : String(pressed) },
        label,
      );
    return [
      button(msg("Predict"), () => predict(!predicting), predicting),
      button(msg("Reveal the theory"), () => command({ reveal: !revealed }).then(() => predict(false)), revealed),
      SIMULATIONS.map((simulate) =>
        button(msg("Simulate {throws}", { throws: number(simulate) }), () =>
          command({ simulate }).then(() => predict(false)),
        ),
      ),
      simulated && button(msg("Clear the simulation"), () => command({ simulate: 0 })),
      button(msg("Pool the room"), () => askToPool(pooled, (pool) => command({ pool })), pooled),
      button(msg("Finish"), () =>
        del("/api/lab").then(
          () => location.assign("/lab"),
          (error) => fill(problem, error.message),
        ),
      ),
    ];
  }

  setInterval(() => element.offsetParent && !document.hidden && refresh(), REFRESH_MS);
  return {
    /** @param {Api.View} next */
    show(next) {
      view = next;
      if (view.table.doubt) predict(false);
      drawControls();
      refresh();
    },
    press: (/** @type {string} */ key) => !hand.card.hidden && hand.press(key),
  };
}
