// A masked copy, with the doubtful words to tick. Real names stay out of the address.

import { alertAs } from "../alerts.js";
import { call, download, posting } from "../api.js";
import { all, around, element, one } from "../dom.js";

/**
 * @typedef {{ text: string, masked: { label: string, forms: string[], count: number }[],
 *   doubtful: { word: string, count: number, context: string }[] }} Masked
 */

/**
 * The ticks outlast a visit to another view, until another judgment is masked or this one corrected.
 * @type {{ key: string, text: string, panel: HTMLElement } | undefined}
 */
let last;

/**
 * @param {string} key
 * @param {AbortSignal} signal
 * @returns {Promise<Node[]>}
 */
export async function masking(key, signal) {
  const path = `library/${key}/mask`;
  /** @type {Masked} */
  const masked = await call(path, posting({}, signal));
  if (last?.key !== key || last.text !== masked.text) last = { key, text: masked.text, panel: panelOf(path, masked) };
  return [last.panel];
}

/**
 * @param {string[]} words
 * @param {boolean} isMasked Whether it is masked unless the user says otherwise.
 * @param {string} remark
 * @returns {HTMLElement}
 */
function tickOf(words, isMasked, remark) {
  const box = element("input", { type: "checkbox", value: JSON.stringify(words) });
  box.defaultChecked = isMasked;
  return element("label", { class: "tick" }, box, element("span", {}, element("b", {}, words.join("; ")), element("small", {}, remark)));
}

/**
 * @param {string} path
 * @param {Masked} first
 * @returns {HTMLElement}
 */
function panelOf(path, { text, masked, doubtful }) {
  const panel = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (one("#masking")).content.children[0].cloneNode(true));
  const doubts = doubtful.map(({ word, context }) => tickOf([word], false, `…${context}…`));
  one(".doubtful", panel).append(...(doubts.length ? doubts : [element("p", { class: "quiet" }, "None. Read the copy all the same.")]));
  one(".masked", panel).append(...masked.map(({ label, forms, count }) => tickOf(forms, true, `${label} × ${count}`)));

  const choices = () => {
    const boxes = /** @type {HTMLInputElement[]} */ (all(panel, "[type=checkbox]")).filter((box) => box.checked !== box.defaultChecked);
    /** @type {(ticked: boolean) => string[]} */
    const words = (ticked) => boxes.filter((box) => box.checked === ticked).flatMap((box) => JSON.parse(box.value));
    const typed = /** @type {HTMLTextAreaElement} */ (one("textarea", panel)).value.split("\n").map((line) => line.trim());
    return { mask: [...words(true), ...typed.filter(Boolean)], keep: words(false) };
  };
  /** @param {string} text */
  const preview = (text) => {
    const parts = text.split(/(\[[A-Z][\w -]* \d+\])/).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
    one(".copy", panel).replaceChildren();
    parts.forEach((part) => one(".copy", panel).append(part));
  };
  let asking = new AbortController();
  panel.addEventListener("change", () => {
    asking.abort();
    asking = new AbortController();
    call(path, posting(choices(), asking.signal)).then(({ text }) => preview(text), alertAs("The copy shown is out of date"));
  });
  panel.addEventListener("click", (event) => {
    const extension = around(event.target, "[data-copy]")?.dataset.copy;
    // The judgment's own name would give the parties away.
    if (extension) download(`${path}?format=${extension}`, `masked.${extension}`, posting(choices())).catch(alertAs("Not saved"));
  });
  preview(text);
  return panel;
}
