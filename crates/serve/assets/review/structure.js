// The panel's lists: whose words these are, the kind of opinion, a treatment, and use on the card.

/** @import { Correction } from "../api.js" */
/** @import { Span } from "./spans.js" */
import { all, one } from "../dom.js";
import { OUTCOMES, TREATMENTS, optionsOf } from "../words.js";
import { paragraphAt, rangeOf, spanOf } from "./spans.js";

/**
 * @param {string} name
 * @returns {HTMLSelectElement}
 */
function list(name) {
  return /** @type {HTMLSelectElement} */ (one(`#inspector [name=${name}]`));
}

/**
 * A judgment that was analysed without opinions is taken as one, from its first paragraph on.
 * @param {number} offset
 * @returns {Span & { kind: string }}
 */
export function opinionAt(offset) {
  const heading = all(document, ".opinion").find((opinion) => spanOf(opinion).start <= offset && offset < spanOf(opinion).end);
  if (heading) return { ...spanOf(heading), kind: heading.dataset.voice ?? "" };
  const first = spanOf(document.querySelector(".leaf > p:not(.title)") ?? paragraphAt(offset));
  return { start: Math.min(first.start, offset), end: Number(one("#d1").dataset.length), kind: "majority" };
}

/**
 * @param {Span & { kind: string }} subject
 * @param {HTMLElement | undefined} marked
 */
export function showStructure(subject, marked) {
  const range = rangeOf({ start: subject.start + 1, end: Math.max(subject.start + 1, subject.end - 1) });
  const paragraph = paragraphAt(subject.start);
  const quotation = all(paragraph, ".q").find((part) => range.intersectsNode(part));
  const isQuoted = quotation && (subject.kind !== "sentence" || marked?.dataset.voice === "quotation");
  list("quotation").value = isQuoted ? (quotation.dataset.source ?? "") : "own";
  list("opinion").value = opinionAt(subject.start).kind;
  list("treatment").value = marked?.dataset.treatment ?? "";
  list("answer").value = "";
  one("#treating").hidden = !marked?.dataset.treatment;
  // The cause title belongs to no opinion.
  if (paragraph.matches(".title")) all(document, "#inspector .of-opinion").forEach((tool) => (tool.hidden = true));
  for (const option of list("answer").options) option.hidden = subject.kind === "sentence" && !/^(outcome|$)/.test(option.value);
}

/**
 * @param {string} name Of the list in which the user chose.
 * @param {string} value
 * @param {Span} subject
 * @returns {Correction}
 */
export function correctionFrom(name, value, { start, end }) {
  if (name === "treatment") return { action: "set_treatment", start, end, treatment: value };
  if (name === "opinion") return { action: "set_opinion", ...opinionAt(start), kind: value === "separate" ? null : value };
  if (name === "answer") {
    const [field, given] = value.split(":");
    return { action: "point_answer", start, end, field, value: given };
  }
  return value === "own" ? { action: "delete_quotation", start, end } : { action: "set_quotation", start, end, source: value || null };
}

list("treatment").append(...optionsOf(TREATMENTS));
list("answer").append(...optionsOf(Object.fromEntries(Object.entries(OUTCOMES).map(([value, name]) => [`outcome:${value}`, `Outcome: ${name}`]))));
