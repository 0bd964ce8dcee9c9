// Sending corrections, one at a time, and saying truly whether they were saved.

/** @import { Correction, Shown } from "../api.js" */
import { alertAs, clearAlert } from "../alerts.js";
import { call, isRefusal, posting } from "../api.js";
import { one } from "../dom.js";
import { load, open, show } from "../judgment/article.js";

/** Commands run one at a time, so each sees what the last one did and no key press is lost. */
let turn = Promise.resolve();
let waiting = 0;
/** Rises with each failure. Commands given before one were meant for a page that never came. */
let failures = 0;

/** @param {() => unknown} command */
export function queue(command) {
  const given = failures;
  waiting += 1;
  one("#judgment").ariaBusy = "true";
  turn = turn.then(async () => void (given === failures && (await command()))).catch((error) => {
    failures += 1;
    showProgress("Not saved.");
    alertAs("Not saved")(error);
  });
  void turn.then(() => (one("#judgment").ariaBusy = String((waiting -= 1) > 0)));
}

/** @returns {Promise<void>} */
export function saved() {
  return turn;
}

/** @returns {boolean} */
export function isSaving() {
  return waiting > 0;
}

/** @param {Correction} correction */
export async function correct(correction) {
  await send("corrections", posting(correction));
}

/**
 * If another window has changed the judgment, nothing is saved and this one catches up.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<Correction | null>}
 */
export async function send(path, request) {
  const { id, revision } = open.review;
  try {
    /** @type {Shown} */
    const shown = await call(`reviews/${id}/${path}?revision=${revision}`, request);
    show(shown);
    clearAlert();
    showProgress("Saved.");
    return shown.correction;
  } catch (error) {
    if (!isRefusal(error, "stale")) throw error;
    show(await load(id));
    one("#judgment").dispatchEvent(new Event("caughtup"));
    throw new Error("another window changed this judgment. It is shown as it now stands: look, and try again.", { cause: error });
  }
}

/** @param {string} state */
export function showProgress(state) {
  const { checked, sentences, corrections, undone } = open.review;
  one("#progress").textContent = `${checked} of ${sentences} checked.`;
  one("#state").textContent = state;
  Object.assign(one("#toolbar progress"), { max: sentences || 1, value: checked });
  one("#undo").toggleAttribute("disabled", !corrections);
  one("#redo").toggleAttribute("disabled", !undone);
}
