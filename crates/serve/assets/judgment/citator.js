// Who cites a case, and how. It says what this library holds, and never that a case is good law.

/** @import { Cited, CitedBy, Citing } from "../api.js" */
/** @import { View } from "../router.js" */
import { call, isRefusal } from "../api.js";
import { element, one } from "../dom.js";
import { TREATMENTS, addressOf, counted, entryOf, particulars, passageOf } from "../words.js";

const SHOWN_BRIEFLY = 3;
const MOST_BARS = 40;

/**
 * A plain warning for each judgment that overrules the case.
 * @param {CitedBy} citedBy
 * @returns {HTMLElement[]}
 */
export function flagOf({ citing }) {
  return ["overruled", "disapproved"].flatMap((treatment) => {
    const [latest, ...others] = citing.filter((it) => it.treatment === treatment);
    if (!latest) return [];
    const link = element("a", { href: addressOf(latest, latest.passage) }, latest.title);
    const details = particulars(latest);
    const rest = `${details && ` (${details})`}${others.length ? `, and ${others.length} more` : ""}.`;
    return element("p", { class: "flag", "data-treatment": treatment }, element("b", {}, TREATMENTS[treatment]), " in ", link, rest);
  });
}

/**
 * @param {Citing} citing
 * @param {boolean} withPassage
 * @returns {HTMLElement}
 */
function citingOf(citing, withPassage) {
  const { treatment, cited_by, passage } = citing;
  const onlyBy = cited_by.includes("counsel") ? "Cited by counsel" : "Cited within a quotation";
  const name = treatment === "referred" && cited_by.length && !cited_by.includes("court") ? onlyBy : TREATMENTS[treatment];
  const entry = entryOf(citing, passage ? [passage] : [], element("span", { class: "treatment", "data-treatment": treatment }, name));
  if (!withPassage) entry.querySelector("blockquote")?.remove();
  return entry;
}

/**
 * A bar for each year, or for a few years together, with a part for each treatment.
 * @param {CitedBy} citedBy
 * @returns {HTMLElement | string}
 */
function chartOf({ case: cited, citing }) {
  const dated = citing.flatMap(({ date, treatment }) => (date ? { year: Number(date.slice(0, 4)), treatment } : []));
  if (!dated.length) return "";
  const years = dated.map(({ year }) => year).sort((a, b) => a - b);
  const [first, last] = [Math.min(years[0], cited.year ?? Infinity), years[years.length - 1]];
  const step = Math.ceil((last - first + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => {
    const from = first + index * step;
    return { name: step > 1 ? `${from}–${from + step - 1}` : `${from}`, within: dated.filter(({ year }) => from <= year && year < from + step) };
  });
  const tallest = Math.max(...bars.map(({ within }) => within.length));
  const columns = bars.map(({ name, within }) => {
    const parts = Object.keys(TREATMENTS).flatMap((treatment) => {
      const count = within.filter((it) => it.treatment === treatment).length;
      return count ? element("i", { "data-treatment": treatment, style: `height:${(100 * count) / tallest}%` }) : [];
    });
    return element("span", { title: `${name}: ${within.length}` }, ...parts);
  });
  const spoken = bars.filter(({ within }) => within.length).map(({ name, within }) => `${within.length} in ${name}`);
  const axis = element("figcaption", {}, element("span", {}, String(first)), element("span", {}, last > first ? String(last) : ""));
  return element("figure", { class: "chart" }, element("div", { role: "img", "aria-label": `Citations: ${spoken.join(", ")}` }, ...columns), axis);
}

/**
 * @param {CitedBy} citedBy
 * @returns {(Node | string)[]}
 */
function overview(citedBy) {
  const { citing, library_size } = citedBy;
  const counts = Object.entries(TREATMENTS).flatMap(([treatment, name]) => {
    const count = citing.filter((it) => it.treatment === treatment).length;
    return count ? [element("span", { class: "treatment", "data-treatment": treatment }, `${name} ${count}`), " "] : [];
  });
  const reach = `${citing.length || "None"} of the ${counted(library_size, "judgment")} in your library ${citing.length > 1 ? "cite" : "cites"} it.`;
  return [element("h2", {}, "Cited by"), element("p", { class: "reach" }, `${reach} `, ...counts), chartOf(citedBy)];
}

/**
 * @param {CitedBy} citedBy
 * @param {string} key
 * @returns {(Node | string)[]}
 */
export function citedBriefly(citedBy, key) {
  const { citing } = citedBy;
  const list = element("ol", { class: "entries" }, ...citing.slice(0, SHOWN_BRIEFLY).map((it) => citingOf(it, false)));
  const more = element("a", { class: "more", href: `?judgment=${key}&view=cited` }, "All, with passages");
  return [...overview(citedBy), ...(citing.length ? [list, more] : [])];
}

/**
 * @param {CitedBy} citedBy
 * @returns {Node[]}
 */
export function citedInFull(citedBy) {
  const { case: { card }, citing, quoted } = citedBy;
  const caution = element("p", { class: "quiet" }, "Judgments outside your library may have treated it otherwise.");
  const passages = quoted.flatMap(({ passage, count }) =>
    (card ? element("li", { class: "entry" }, passageOf(card, passage), element("small", {}, `Quoted in ${counted(count, "judgment")}`)) : []));
  const mostQuoted = passages.length ? [element("h2", {}, "Its passages most quoted"), element("ol", { class: "entries" }, ...passages)] : [];
  const list = element("ol", { class: "entries" }, ...citing.map((it) => citingOf(it, true)));
  return [element("section", {}, ...overview(citedBy), caution, list), element("section", {}, ...mostQuoted)];
}

/**
 * @param {Cited} cited
 * @returns {string}
 */
function nameOf({ name, citations, year, card }) {
  return [name ?? card?.id, citations.join(" : ") || year].filter(Boolean).join(", ");
}

/**
 * Looks up any case, even one that the library knows only from the judgments that cite it.
 * @type {View}
 */
export async function openCites(query, signal) {
  const typed = query.get("cites") ?? "";
  /** @type {(Node | string)[]} */
  let answer = [];
  try {
    /** @type {CitedBy | undefined} */
    const citedBy = typed ? await call(`cites?case=${encodeURIComponent(typed)}`, { signal }) : undefined;
    if (citedBy) {
      const { card } = citedBy.case;
      const name = card?.has_text ? element("a", { href: addressOf(card) }, nameOf(citedBy.case)) : nameOf(citedBy.case);
      answer = [element("h2", { class: "verdict" }, name), ...flagOf(citedBy), ...citedInFull(citedBy)];
    }
  } catch (error) {
    if (isRefusal(error, "not_found")) {
      answer = [element("p", { class: "verdict" }, "No judgment in your library is this case, or cites it. It may well exist.")];
    } else if (isRefusal(error, "ambiguous")) {
      const choices = error.candidates.map((cited) =>
        element("li", { class: "entry" }, element("h3", {}, element("a", { href: `?cites=${encodeURIComponent(cited.card?.key ?? nameOf(cited))}` }, nameOf(cited)))));
      answer = [element("h2", { class: "verdict" }, "Which of these?"), element("ul", { class: "entries" }, ...choices)];
    } else throw error;
  }
  /** @type {HTMLInputElement} */ (one("#cites input")).value = /^[\da-f]{24}$/.test(typed) ? "" : typed;
  one("#citator").replaceChildren(...answer);
  return ["#cites", "Who cites a case"];
}
