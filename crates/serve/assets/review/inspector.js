// The selection, and the panel that shows it.

/** @import { Label, Labels } from "../api.js" */
/** @import { Span } from "./spans.js" */
import { all, element, one } from "../dom.js";
import { highlight, rangeOf, spanOf } from "./spans.js";
import { showStructure } from "./structure.js";
import { clearWhy, showWhy } from "./why.js";

/**
 * A draft is words that are not yet an entity. Its label is that of the entity it would replace.
 * @typedef {Span & { kind: "sentence" | "entity" | "draft", label: string }} Subject
 */

export const LABEL_KEYS = "1234567890qwerty";

/** @type {Labels} */
export const labels = { roles: [], entities: [] };

/** The panel opens at its top for each new subject. */
let inspected = "";

/**
 * @param {HTMLElement} marked A sentence or an entity.
 * @returns {Subject}
 */
export function subjectOf(marked) {
  return { ...spanOf(marked), kind: marked.matches(".e") ? "entity" : "sentence", label: marked.dataset.label ?? "" };
}

/**
 * An entity that crosses sentences has several elements, and a draft has none.
 * @param {Subject} subject
 * @returns {HTMLElement[]}
 */
export function elementsOf({ kind, start }) {
  return kind === "draft" ? [] : all(document, `${kind === "entity" ? ".e" : ".s"}[data-start="${start}"]`);
}

/**
 * @param {Subject} subject
 * @returns {Label[]}
 */
export function choicesFor({ kind }) {
  return kind === "sentence" ? labels.roles : labels.entities;
}

/** @param {Subject | undefined} subject */
export function inspect(subject) {
  all(document, ".selected").forEach((marked) => marked.classList.remove("selected"));
  highlight("draft", subject?.kind === "draft" ? [subject] : []);
  one("#inspector").hidden = !subject;
  clearWhy();
  const name = `${subject?.kind} ${subject?.start}`;
  if (name !== inspected) one("#inspector").scrollTop = 0;
  inspected = name;
  if (subject) describe(subject);
}

/** @param {Subject} subject */
function describe(subject) {
  const { kind, label } = subject;
  const choices = choicesFor(subject);
  const name = choices.find((choice) => choice.label === label)?.name ?? label;
  const marked = elementsOf(subject);
  marked.forEach((part) => part.classList.add("selected"));

  one("#kind").textContent = { sentence: "Sentence", entity: `Entity: ${name}`, draft: "Selected words" }[kind];
  const heading = kind === "sentence" ? name : `“${rangeOf(subject).toString().slice(0, 120)}”`;
  one("#subject").replaceChildren(heading, element("small", {}, standing(marked[0])));
  const action = { sentence: "Confirm sentence", entity: "Confirm entity", draft: `Mark as ${name}` }[kind];
  one("#confirm").replaceChildren(`${action} `, element("kbd", {}, "Enter"));
  one("#confirm").hidden = !label;
  one("#scope").textContent = kind === "sentence" ? scope(marked[0]) : "";
  all(document, "#inspector [data-for]").forEach((tool) => (tool.hidden = !tool.dataset.for?.includes(kind)));
  showStructure(subject, marked[0]);
  one("#choices").replaceChildren(...choices.map((choice, index) => button(choice, LABEL_KEYS[index], label)));
  one("#why").hidden = kind === "draft";
  if (kind !== "draft") void showWhy(kind === "entity" ? "entity" : "role", subject, choices);
}

/**
 * @param {HTMLElement | undefined} marked
 * @returns {string}
 */
function standing(marked) {
  if (!marked) return "Choose their type, to make them an entity in place of any that they cover.";
  if (marked.matches(".checked.s:not(.entities-checked)")) return "✓ Role checked. Entities not yet checked.";
  if (marked.matches(".checked")) return "✓ Checked";
  return `Not checked. The model is ${marked.dataset.confidence}% sure.`;
}

/**
 * @param {HTMLElement} sentence
 * @returns {string}
 */
function scope(sentence) {
  const count = all(sentence, ".e").length;
  if (!count) return "Says that the role is right, and that it has no entity.";
  return `Says that the role and ${count === 1 ? "its entity" : `its ${count} entities`} are right, and none is missing.`;
}

/**
 * @param {Label} choice
 * @param {string | undefined} key
 * @param {string} current
 * @returns {HTMLElement}
 */
function button({ label, name, class: style }, key, current) {
  const attributes = { type: "button", class: style, "data-choice": label, "aria-pressed": String(label === current) };
  return element("button", attributes, key ? element("kbd", { "aria-hidden": "true" }, key.toUpperCase()) : "", name);
}
