// The model's reasons for the selected label.

/** @import { Label } from "./api.js" */
/** @import { Span } from "./spans.js" */
import { call } from "./api.js";
import { element, messageOf, one } from "./dom.js";
import { highlight } from "./spans.js";

/**
 * @typedef {{ feature: string, weight: number, spans: Span[] }} Contribution
 * @typedef {Span & { label: string, runner_up: string, margin: number, contributions: Contribution[] }} Explanation
 */

const REASONS_SHOWN = 8;
/** Long enough that stepping through sentences by key asks about none of them. */
const PAUSE_MS = 120;

let asking = new AbortController();

export function clearWhy() {
  asking.abort();
  one("#why").replaceChildren();
  mark([]);
}

/**
 * @param {string} review
 * @param {"role" | "entity"} kind
 * @param {Span & { label: string }} subject
 * @param {Label[]} labels
 */
export async function showWhy(review, kind, subject, labels) {
  clearWhy();
  const { signal } = (asking = new AbortController());
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  try {
    /** @type {Record<typeof kind, Explanation | null>} */
    const reply = await call(`reviews/${review}/explanation?at=${subject.start}`, { signal });
    const explanation = reply[kind];
    if (signal.aborted) return;
    if (explanation) show(explanation, subject, labels);
    else one("#why").textContent = "The model gives no reasons for this label.";
  } catch (error) {
    if (!signal.aborted) one("#why").textContent = `No explanation: ${messageOf(error)}`;
  }
}

/**
 * @param {Explanation} explanation
 * @param {{ label: string }} subject
 * @param {Label[]} labels
 */
function show({ label, runner_up, margin, contributions }, subject, labels) {
  /** @type {(label: string) => string} */
  const name = (label) => labels.find((known) => known.label === label)?.name ?? (label === "O" ? "No entity" : label);
  const shown = contributions.slice(0, REASONS_SHOWN);
  const rest = contributions.slice(REASONS_SHOWN);
  if (rest.length) {
    const weight = rest.reduce((sum, reason) => sum + reason.weight, 0);
    shown.push({ feature: `smaller reasons (${rest.length})`, weight, spans: [] });
  }
  const largest = Math.max(...shown.map((reason) => Math.abs(reason.weight)));
  // A reason that rests on whole sentences is marked only while the pointer is on it.
  /** @type {(span: Span) => boolean} */
  const isWords = ({ start, end }) => !document.querySelector(`.s[data-start="${start}"][data-end="${end}"]`);
  const worded = shown.map((reason) => ({ ...reason, spans: reason.spans.filter(isWords) }));
  const markStrongest = () => mark(worded);
  const lines = shown.map((reason) => {
    const line = weighed(reason.feature, reason.weight, reason.weight < 0 ? "against" : "");
    line.style.setProperty("--share", `${(100 * Math.abs(reason.weight)) / largest}%`);
    line.addEventListener("pointerenter", () => mark([reason]));
    line.addEventListener("pointerleave", markStrongest);
    return line;
  });
  const question = `${label === subject.label ? "Why" : "Why did the model say"} “${name(label)}”, not “${name(runner_up)}”?`;
  one("#why").replaceChildren(element("h3", {}, question), element("ol", {}, ...lines, weighed("In all", margin, "total")));
  markStrongest();
}

/**
 * @param {string} words
 * @param {number} weight
 * @param {string} style
 * @returns {HTMLElement}
 */
function weighed(words, weight, style) {
  const figure = `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`;
  return element("li", { class: style }, element("span", {}, words), element("data", { value: String(weight) }, figure));
}

/** @param {Contribution[]} reasons */
function mark(reasons) {
  highlight("for", reasons.flatMap((reason) => (reason.weight > 0 ? reason.spans : [])));
  highlight("against", reasons.flatMap((reason) => (reason.weight < 0 ? reason.spans : [])));
}
