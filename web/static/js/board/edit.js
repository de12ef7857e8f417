// Setting dice by hand: a new throw, a doubtful one, the last one, or an earlier one with a look at what would change.

import { post } from "../api.js";
import { dice } from "../dice.js";
import { el, fill } from "../dom.js";
import { closeDialog, openDialog } from "./dialog.js";
import { openDiceDialog } from "./dice_dialog.js";
import { act, command, table } from "./table.js";
import { toast } from "./toast.js";
import { cancel, draft, playTyped, whyNoThrow } from "./typing.js";
import { nameOf, shortened } from "./widgets.js";

const how = () => ["Choose a die, then its face.", el("span.by-key", " Keys: ← and →, then 1 to 6.")];

const confirming = (label, onclick) => el("button.primary", { type: "button", autofocus: true, onclick }, label);

export function tapInThrow() {
  const seen = table.state;
  const { doubt, wanted, progress } = seen.table;
  if (doubt) return correct();
  if (whyNoThrow(seen)) return toast(whyNoThrow(seen));
  const values = Array.from({ length: wanted }, (_, index) => progress.landed[index] ?? null);
  openDiceDialog({
    title: "What was thrown?",
    hint: "Tap each die's face. The throw is played with the last one.",
    values,
    cursor: values.indexOf(null),
    onChange(values) {
      if (values.includes(null)) return;
      closeDialog();
      playTyped(values, seen);
    },
  });
}

/** The throws whose dice are on show: two when two players threw together and the class is being asked. */
export const throwsOnShow = (state) => state.question?.throws ?? state.recent.slice(0, 1);

/** Corrects the doubtful throw, or one on show. One tap on a face does it; typed digits wait for Enter. */
export function correct(cursor, thrown = throwsOnShow(table.state).at(-1)) {
  const seen = table.state;
  const { doubt } = seen.table;
  if (!doubt && !thrown) return toast("Nothing has been thrown yet.");
  let values = doubt ? draft() : thrown.dice;
  cancel();

  function apply() {
    closeDialog();
    if (doubt) command({ throw: values }, seen);
    else if (String(values) === String(thrown.dice)) return;
    else if (!seen.waiting && thrown.throw === throwsOnShow(seen).at(-1).throw) act({ correct: values }, seen);
    else act({ fix: { throw: thrown.throw, dice: values } }, seen);
  }

  openDiceDialog({
    title: doubt ? "What do the dice show?" : "Correct the throw",
    hint: how(),
    values,
    cursor: cursor ?? doubt?.unsure[0] ?? 0,
    onChange(changed, tapped) {
      values = changed;
      if (tapped && !values.includes(null) && !(doubt?.unsure.length > 1)) apply();
    },
    buttons: confirming(doubt ? "Play these dice" : "Correct it", apply),
  });
}

/** A list of what an action would change, and a button that does it. */
function previewer(label) {
  const list = el("ul.changes", { "aria-live": "polite", "aria-label": "What will change", tabindex: 0 });
  let latest = null; // the `action`, the state `seen` when it was chosen, and whether it is `allowed`
  const button = confirming(label, async () => {
    const { action, seen, allowed } = latest ?? {};
    if (!(await allowed)) return;
    // If a throw has come in meanwhile, the action is refused and the list is out of date.
    if (await act(action, seen)) closeDialog();
    else preview(action);
  });
  button.setAttribute("aria-disabled", true);

  async function changesOf(action, seen) {
    if (seen.hiding) return ["An answer is still hidden, so the new scores are too."];
    const answer = await post(`/api/games/${seen.id}/preview`, action).catch((error) => toast(error.message));
    return answer?.changes.map((line) => shortened(seen, line));
  }

  async function preview(action) {
    const mine = (latest = { action, seen: table.state, allowed: changesOf(action, table.state) });
    const lines = await mine.allowed;
    if (mine !== latest) return;
    fill(
      list,
      lines?.map((line) => el("li", line)),
    );
    button.setAttribute("aria-disabled", !lines);
  }

  return { list, button, preview };
}

export function fixThrow(thrown) {
  const { list, button, preview } = previewer("Fix it");
  openDiceDialog({
    title: ["Fix a throw by ", nameOf(table.state, thrown.player)],
    hint: how(),
    values: thrown.dice,
    below: list,
    onChange: (values) => preview({ fix: { throw: thrown.throw, dice: values } }),
    buttons: [
      el("button.danger", { type: "button", onclick: () => removeThrow(thrown) }, "Remove this throw…"),
      button,
    ],
  });
}

function removeThrow(thrown) {
  const { list, button, preview } = previewer("Remove it");
  const content = [el("div.slots", dice(thrown.dice)), list];
  openDialog({
    title: ["Remove a throw by ", nameOf(table.state, thrown.player)],
    look: "pad",
    content,
    buttons: button,
    close: "Cancel",
  });
  preview({ remove: thrown.throw });
}
