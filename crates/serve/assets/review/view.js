// Correcting the judgment that is open: the keys and clicks that give commands.

/** @import { Command } from "./commands.js" */
import { call } from "../api.js";
import { around, one } from "../dom.js";
import { open } from "../judgment/article.js";
import { commands, relabel } from "./commands.js";
import { LABEL_KEYS, choicesFor, labels, subjectOf } from "./inspector.js";
import { draftOf, forgetDoubt, goTo, select, subject } from "./selection.js";
import { correct, isSaving, queue, showProgress } from "./session.js";
import { selectedWords } from "./spans.js";
import { correctionFrom } from "./structure.js";

/** @type {Record<string, Command>} */
const KEYS = {
  j: "nextSentence", k: "previousSentence", n: "nextDoubt", p: "previousDoubt",
  u: "undo", "Shift+u": "redo", "Ctrl+z": "undo", "Ctrl+Shift+z": "redo", "Ctrl+y": "redo", "?": "help",
};

/** @type {Record<string, Command>} */
const KEYS_WHILE_SELECTED = {
  arrowdown: "nextSentence", arrowup: "previousSentence", arrowright: "right", arrowleft: "left",
  "[": "startEarlier", "]": "startLater", "Shift+arrowleft": "endEarlier", "Shift+arrowright": "endLater",
  g: "spreadRole", a: "add", x: "remove", delete: "remove", backspace: "remove",
  enter: "confirm", "Shift+enter": "confirmParagraph", escape: "close",
};

const touch = matchMedia("(pointer: coarse)");
let reviewing = new AbortController();

/** @param {AbortSignal} opening */
export async function startReview(opening) {
  Object.assign(labels, await call("labels", { signal: opening }));
  const { signal } = (reviewing = new AbortController());
  one("#judgment").classList.add("reviewing");
  showProgress(open.review.corrections ? "Saved." : "");
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("click", onClick, { signal });
  one("#inspector").addEventListener("change", onChoice, { signal });
  one("#judgment").addEventListener("caughtup", () => select(subject), { signal });
  // A long press selects words on a touch screen, and ends in no click.
  const onSelection = () => {
    const words = touch.matches && selectedWords();
    if (words) queue(() => select(draftOf(words)));
  };
  document.addEventListener("selectionchange", onSelection, { signal });
}

export function stopReview() {
  reviewing.abort();
  forgetDoubt();
  select(undefined);
  one("#judgment").classList.remove("reviewing");
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

/** @param {Event} event */
function onChoice({ target }) {
  const { name, value } = /** @type {HTMLSelectElement} */ (target);
  const chosen = subject;
  if (chosen) queue(() => correct(correctionFrom(name, value, chosen)).finally(() => select(chosen)));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (document.querySelector("dialog[open]") || event.altKey || around(event.target, "input, textarea, select")) return;
  const key = event.key.toLowerCase();
  // Shift is part of how some keyboards type a digit or a sign.
  const shifted = event.shiftKey && /^[a-z]/.test(key);
  const chord = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${key}`;
  if (key === "enter" && around(event.target, "button, a, summary")) return;
  const active = subject || isSaving();
  const command = KEYS[chord] ?? (active ? KEYS_WHILE_SELECTED[chord] : undefined);
  const place = active && chord.length === 1 ? LABEL_KEYS.indexOf(chord) : -1;
  if (!command && place < 0) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  // A key that is held down must not confirm or delete what nobody has read.
  if (event.repeat && ["enter", "x", "delete", "backspace"].includes(key)) return;
  queue(command ? commands[command] : () => subject && relabel(choicesFor(subject)[place]?.label));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = around(event.target, "button");
  const { command, choice } = control?.dataset ?? {};
  const words = around(event.target, ".leaf") && selectedWords();
  const marked = !around(event.target, "a") && around(event.target, ".s, .e");
  // After a mouse click, Enter should confirm rather than press the same button again.
  if (event.detail) control?.blur();
  if (command) queue(commands[/** @type {Command} */ (command)]);
  else if (choice) queue(() => relabel(choice));
  else if (words) queue(() => select(draftOf(words)));
  else if (marked) {
    forgetDoubt();
    // On a phone the panel rises over the lower part of the text.
    queue(() => (touch.matches ? goTo(marked) : select(subjectOf(marked))));
  } else if (event.target === one("#keys")) /** @type {HTMLDialogElement} */ (one("#keys")).close();
}
