// The form in which any answer of the card is set.

import { messageOf } from "../alerts.js";
import { all, one } from "../dom.js";
import { open } from "../judgment/article.js";
import { reveal } from "../places.js";
import { OUTCOMES, optionsOf } from "../words.js";
import { correct, queue } from "./session.js";

const dialog = /** @type {HTMLDialogElement} */ (one("#card-form"));
const fields = /** @type {HTMLInputElement[]} */ (all(dialog, "[name]"));

/** The answers as the form showed them, by field. */
let shown = new Map();

export function correctCard() {
  fields.forEach((field) => (field.value = open.answers[field.name].join("\n")));
  shown = new Map(fields.map((field) => [field.name, field.value]));
  one("[role=alert]", dialog).textContent = "";
  dialog.showModal();
}

async function save() {
  if (!dialog.open) return;
  const changed = fields.filter((field) => field.value !== shown.get(field.name));
  const answers = changed.map(({ name, value }) => [name, value.split("\n").map((line) => line.trim()).filter(Boolean)]);
  try {
    if (answers.length) await correct({ action: "set_answers", answers: Object.fromEntries(answers) });
  } catch (error) {
    one("[role=alert]", dialog).textContent = `Not saved: ${messageOf(error)}`;
    throw error;
  }
  dialog.close();
  reveal(one("#judgment"), "start");
}

one("[name=outcome]", dialog).append(...optionsOf(OUTCOMES));
dialog.addEventListener("submit", () => queue(save));
one("[data-cancel]", dialog).addEventListener("click", () => dialog.close());
