// The judgment that is open. The server makes all of its HTML.

/** @import { Shown, Summary } from "../api.js" */
import { call } from "../api.js";
import { element, one } from "../dom.js";
import { applyFilters } from "../filters.js";
import { markPlace } from "../map.js";
import { currentPlace, returnTo } from "../places.js";

/** @type {{ review: Summary, answers: Record<string, string[]> }} */
export const open = { review: /** @type {Summary} */ ({ id: "" }), answers: {} };

/** What the library holds on the judgment. It stands within the article, and outlasts it. */
export const research = element("div", { id: "research" });
/** The same goes for the warning that stays above the text, where a search lands. */
export const warning = element("div", { id: "warning" });
/** And for the link between reading and correcting, which keeps the reader's place. */
export const otherMode = element("a", { id: "mode", "data-stays": "" });

/**
 * @param {string} key
 * @param {AbortSignal} [signal]
 * @returns {Promise<Shown>}
 */
export function load(key, signal) {
  return call(`reviews/${encodeURIComponent(key)}/view`, { signal });
}

/**
 * Puts in the parts that have changed, and keeps the reader's place.
 * @param {Shown} shown
 */
export function show({ review, html, answers }) {
  const place = review.id === open.review.id ? currentPlace() : undefined;
  const isTagged = one("#d1").matches(".tagged");
  Object.assign(open, { review, answers });
  for (const part of html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: part });
    const made = /** @type {Element} */ (template.content.firstElementChild);
    document.getElementById(made.id)?.replaceWith(made);
  }
  if (!research.isConnected) one("#d1 .front").append(research);
  if (!warning.isConnected) one("#d1 .notices").prepend(warning);
  if (!otherMode.isConnected) one("#d1 .shortcuts").append(otherMode);
  showTypes(isTagged);
  applyFilters(one("#d1"));
  returnTo(place);
  markPlace(one("#d1"));
}

/** @param {boolean} shown */
export function showTypes(shown) {
  one("#d1").classList.toggle("tagged", shown);
  document.querySelector("#d1 .tags")?.setAttribute("aria-pressed", String(shown));
}
