// Setting dice by hand: a new throw, a doubtful one, the last one, or an earlier one with a look at what would change.

import { get, post } from "../api.js";
import { dice } from "../dice.js";
import { el, fill } from "../dom.js";
import { msg } from "../messages.js";
import { button } from "./buttons.js";
import { canSaveClip, saveClip } from "./clips.js";
import { closeDialog, openDialog } from "./dialog.js";
import { openDiceDialog } from "./dice_dialog.js";
import { act, command, isTeacher, may, table } from "./table.js";
import { allowRepeat } from "./taps.js";
import { complain, toast } from "./toast.js";
import { cancel, draft, playTyped, whyNoThrow } from "./typing.js";
import { shortName, who } from "./widgets.js";

/** @typedef {{throw: number, player: number, dice: number[]}} Thrown */

const how = () => [msg("Choose a die, then its face."), " ", el("span.by-key", msg("Keys: ← and →, then 1 to 6."))];

/** @type {(label: string, onclick: () => unknown) => HTMLButtonElement} */
const confirming = (label, onclick) => el("button.primary", { type: "button", autofocus: true, onclick }, label);

export function tapInThrow() {
  const [seen, refusal] = [table.state, whyNoThrow()];
  const { doubt, wanted, progress } = seen.table;
  if (doubt) return correct();
  if (refusal) return toast(refusal);
  const values = Array.from({ length: wanted || 1 }, (_, index) => progress.landed.at(index) ?? null);
  openDiceDialog({
    title: msg("What was thrown?"),
    hint: msg("Tap each die’s face. The throw is played with the last one."),
    values,
    cursor: values.indexOf(null),
    onChange(thrown) {
      if (!thrown) return allowRepeat();
      closeDialog();
      playTyped(thrown, seen);
    },
  });
}

/**
 * The throws whose dice are on show: two when two players threw together and the class is being asked.
 * @type {(game: Api.View) => Thrown[]}
 */
const throwsOnShow = (game) => game.question?.throws ?? game.recent.slice(0, 1);

/** @param {Api.View} game */
export const mayCorrect = (game) => (game.table.doubt ? may("throw") : may("fix") && throwsOnShow(game).length > 0);

/**
 * Corrects the doubtful throw, or one on show. One tap on a face does it; typed digits wait for Enter.
 * @param {number} [cursor] the die to start at
 */
export function correct(cursor, thrown = throwsOnShow(table.state).at(-1)) {
  const seen = table.state;
  const { doubt } = seen.table;
  const first = doubt ? draft() : (thrown?.dice ?? []);
  let values = first.includes(null) ? null : first;
  cancel();

  function apply() {
    if (!values) return;
    closeDialog();
    if (doubt) command({ throw: values }, seen);
    // Unlike `correct`, `fix` keeps a Hold that was made since.
    else if (String(values) !== String(first)) act({ fix: { throw: thrown?.throw, dice: values } }, seen);
  }

  openDiceDialog({
    title: doubt ? msg("What do the dice show?") : msg("Correct the throw"),
    hint: how(),
    values: first,
    cursor: cursor ?? doubt?.unsure[0] ?? 0,
    onChange(changed, tapped) {
      values = changed;
      if (tapped && (doubt?.unsure.length ?? 0) <= 1) apply();
    },
    below: el(
      "div.row.more",
      !doubt && isTeacher && button({ label: msg("Fix an earlier throw…"), run: chooseThrow }),
      canSaveClip(seen) && button({ label: msg("Save this throw as a clip"), run: saveClip }),
    ),
    buttons: confirming(doubt ? msg("Play these dice") : msg("Correct it"), apply),
  });
}

async function chooseThrow() {
  /** @type {{throws: Api.View["recent"]} | void} */
  const reply = await get(`/api/games/${table.state.id}/throws?as=board`).catch(complain);
  if (!reply) return;
  const choices = reply.throws.map((thrown) => {
    const label = [who(table.state, thrown.player), dice(thrown.dice), el("span.hint", thrown.result)];
    return button({ label, run: () => fixThrow(thrown) });
  });
  const content = [el("p.hint", msg("The newest is first.")), el("div.choices.throws", choices)];
  openDialog({ title: msg("Which throw?"), content, close: msg("Cancel") });
}

/**
 * A list of what an action would change, and a button that does it.
 * @param {string} label
 */
function previewer(label) {
  const list = el("ul.changes", { "aria-live": "polite", "aria-label": msg("What will change"), tabindex: 0 });
  /** @type {{action: object, seen: Api.View, changes: Promise<string[] | undefined>} | null} */
  let latest = null;
  const confirm = confirming(label, async () => {
    const chosen = latest;
    if (!chosen || !(await chosen.changes)) return;
    // If a throw has come in meanwhile, the action is refused and the list is out of date.
    if (await act(chosen.action, chosen.seen)) closeDialog();
    else preview(chosen.action);
  });
  confirm.setAttribute("aria-disabled", "true");

  /** @param {object} action */
  async function preview(action) {
    const seen = table.state;
    const reply = post(`/api/games/${seen.id}/preview?as=board`, action).catch(complain);
    const mine = { action, seen, changes: reply.then((reply) => /** @type {string[] | undefined} */ (reply?.changes)) };
    latest = mine;
    const lines = await mine.changes;
    if (mine !== latest) return;
    fill(
      list,
      lines?.map((line) => el("li", line)),
    );
    confirm.setAttribute("aria-disabled", String(!lines));
  }

  return { list, confirm, preview };
}

/** @param {Thrown} thrown */
export function fixThrow(thrown) {
  const { list, confirm, preview } = previewer(msg("Fix it"));
  const remove = el("button.danger", { type: "button", onclick: () => removeThrow(thrown) }, msg("Remove this throw…"));
  openDiceDialog({
    title: msg("Fix a throw by {name}", { name: shortName(table.state, thrown.player) }),
    hint: how(),
    values: thrown.dice,
    below: list,
    onChange: (values) => preview({ fix: { throw: thrown.throw, dice: values } }),
    buttons: [remove, confirm],
  });
}

/** @param {Thrown} thrown */
function removeThrow(thrown) {
  const { list, confirm, preview } = previewer(msg("Remove it"));
  openDialog({
    title: msg("Remove a throw by {name}", { name: shortName(table.state, thrown.player) }),
    look: "pad",
    content: [el("div.slots", dice(thrown.dice)), list],
    buttons: confirm,
    close: msg("Cancel"),
  });
  preview({ remove: thrown.throw });
}
