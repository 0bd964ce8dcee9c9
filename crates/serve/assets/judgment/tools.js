// Similar cases, and the list of dates.

/** @import { Results } from "../api.js" */
import { call } from "../api.js";
import { element } from "../dom.js";
import { addressOf, dateInWords, entryOf, outcomeTag, pinpoint, voiceTag } from "../words.js";

/**
 * @typedef {{ date: string, event: string, paragraph: string | null, page: number | null,
 *   voice: string | null, start: number, end: number }} DateRow
 */

/**
 * @param {Results} results
 * @returns {Node[]}
 */
export function similar({ hits }) {
  const list = element("ol", { class: "entries" }, ...hits.map((hit) => entryOf(hit, hit.passages, outcomeTag(hit))));
  return [element("h2", {}, "Similar cases"), hits.length ? list : element("p", { class: "quiet" }, "Your library has none.")];
}

/**
 * @param {string} key
 * @param {AbortSignal} signal
 * @returns {Promise<Node[]>}
 */
export async function dates(key, signal) {
  /** @type {DateRow[]} */
  const events = await call(`library/${key}?rows=dates`, { signal });
  const heading = element("h2", {}, "List of dates");
  if (!events.length) return [heading, element("p", { class: "quiet" }, "The judgment gives no date of the case in full.")];
  const rows = events.map((event) => {
    const href = addressOf({ key }, { start: event.start, marks: [[event.start, event.end]] });
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, dateInWords(event.date)),
      element("td", {}, voiceTag(event.voice), ` ${event.event} `, element("a", { class: "pin", href }, pinpoint(event))),
    );
  });
  /** @type {(format: string, words: string) => HTMLElement} */
  const button = (format, words) => element("button", { class: "button", type: "button", "data-format": format, "data-rows": "dates" }, words);
  const head = element("thead", {}, element("tr", {}, element("th", {}, "Date"), element("th", {}, "Event, in the judgment’s words")));
  return [
    heading,
    element("p", { class: "actions" }, button("docx", "Save for Word"), button("csv", "Save for Excel")),
    element("table", { class: "dates" }, head, element("tbody", {}, ...rows)),
  ];
}
