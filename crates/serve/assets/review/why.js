// The reasons for the selected label: a few in plain words, and the arithmetic on request.

/** @import { Label } from "../api.js" */
/** @import { Span } from "./spans.js" */
import { messageOf } from "../alerts.js";
import { call } from "../api.js";
import { all, element, one } from "../dom.js";
import { open } from "../judgment/article.js";
import { TREATMENTS } from "../words.js";
import { highlight } from "./spans.js";

/**
 * @typedef {{ feature: string, weight: number, spans: Span[] }} Contribution
 * @typedef {{ text: string, spans: Span[], rule: boolean }} Reason
 * @typedef {Span & { label: string, runner_up: string, margin: number, contributions: Contribution[],
 *   reasons: Reason[] }} Explanation
 */

const WEIGHTS_SHOWN = 8;
/** Long enough that stepping through sentences by key asks about none of them. */
const PAUSE_MS = 120;

let asking = new AbortController();

export function clearWhy() {
  asking.abort();
  all(document, ".why").forEach((section) => section.replaceChildren());
  mark([]);
}

/**
 * @param {"role" | "entity"} kind
 * @param {Span & { label: string }} subject
 * @param {Label[]} labels
 */
export async function showWhy(kind, subject, labels) {
  clearWhy();
  const { signal } = (asking = new AbortController());
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  try {
    /** @type {Record<typeof kind | "treatment", Explanation | null>} */
    const reply = await call(`reviews/${open.review.id}/explanation?at=${subject.start}`, { signal });
    const treatments = Object.entries(TREATMENTS).map(([label, name]) => ({ label, name, class: "" }));
    const [own, treatment] = [reply[kind], kind === "entity" ? reply.treatment : null];
    const parts = own ? reasonsOf(own, own.label === subject.label, labels) : ["peshkar did not mark these words."];
    one("#why").replaceChildren(...parts);
    if (treatment) one("#why-treated").replaceChildren(...reasonsOf(treatment, false, treatments));
  } catch (error) {
    if (!signal.aborted) one("#why").textContent = `No explanation: ${messageOf(error)}`;
  }
}

/**
 * @param {Explanation} explanation
 * @param {boolean} stands Whether the label is known to be still the one on the page.
 * @param {Label[]} labels
 * @returns {HTMLElement[]}
 */
function reasonsOf(explanation, stands, labels) {
  /** @type {(label: string) => string} */
  const name = (label) => labels.find((known) => known.label === label)?.name ?? (label === "O" ? "No entity" : label);
  const { label, runner_up, reasons } = explanation;
  const lines = reasons.map(({ text, spans }) => pointing(element("li", {}, text), { feature: text, weight: 1, spans }));
  const key = `Each figure is a push towards “${name(label)}” (+) or towards “${name(runner_up)}” (−). Point at one to see its words.`;
  return [
    element("h3", {}, `${stands ? "Why" : "Why did peshkar say"} “${name(label)}”?`),
    element("ul", { class: "reasons" }, ...lines),
    element("details", {}, element("summary", {}, "The arithmetic"), element("p", { class: "quiet" }, key), arithmeticOf(explanation)),
  ];
}

/**
 * @param {Explanation} explanation
 * @returns {HTMLElement}
 */
function arithmeticOf({ margin, contributions }) {
  const shown = contributions.slice(0, WEIGHTS_SHOWN);
  const rest = contributions.slice(WEIGHTS_SHOWN);
  if (rest.length) {
    const weight = rest.reduce((sum, part) => sum + part.weight, 0);
    shown.push({ feature: `smaller reasons (${rest.length})`, weight, spans: [] });
  }
  const largest = Math.max(...shown.map((part) => Math.abs(part.weight)));
  const lines = shown.map((part) => {
    const line = weighed(part.feature, part.weight, part.weight < 0 ? "against" : "");
    line.style.setProperty("--share", `${(100 * Math.abs(part.weight)) / largest}%`);
    return pointing(line, part);
  });
  return element("ol", {}, ...lines, weighed("In all", margin, "total"));
}

/**
 * Marks a reason's words in the text while the pointer is on it.
 * @param {HTMLElement} line
 * @param {Contribution} reason
 * @returns {HTMLElement}
 */
function pointing(line, reason) {
  line.addEventListener("pointerenter", () => mark([reason]));
  line.addEventListener("pointerleave", () => mark([]));
  return line;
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
