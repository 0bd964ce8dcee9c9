// The filters, each value with how many judgments have it.

/** @import { Count } from "../api.js" */
import { element, one } from "../dom.js";
import { OUTCOMES } from "../words.js";

/**
 * For each name in an address, its heading.
 * @type {Record<string, string>}
 */
export const FILTERS = { court: "Court", year: "Year", outcome: "Outcome", judge: "Judge", act: "Act" };
const VALUES_SHOWN = 5;

/**
 * The address of the first page with one value changed, or taken out.
 * @param {URLSearchParams} query
 * @param {string} name
 * @param {string} [value]
 * @returns {string}
 */
export function changed(query, name, value) {
  const next = new URLSearchParams(query);
  next.delete("page");
  if (value) next.set(name, value);
  else next.delete(name);
  return `?${next}`;
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {string}
 */
function nameOf(name, value) {
  return (name === "outcome" && OUTCOMES[value]) || value;
}

/**
 * @param {URLSearchParams} query
 * @param {Record<string, Count[]>} counts
 */
export function showFacets(query, counts) {
  const groups = Object.entries(FILTERS).flatMap(([name, heading]) => {
    const values = counts[`${name}s`] ?? [];
    const links = (name === "year" ? values.toReversed() : values).map(({ value, count }) => {
      const isOn = query.get(name) === value;
      const attributes = { href: changed(query, name, isOn ? "" : value), "aria-current": String(isOn) };
      return element("a", attributes, element("span", {}, nameOf(name, value)), " ", element("small", {}, count.toLocaleString("en-IN")));
    });
    const rest = links.splice(VALUES_SHOWN);
    const more = rest.length ? element("details", {}, element("summary", {}, `${rest.length} more`), ...rest) : "";
    return links.length ? element("section", { "data-facet": name }, element("h2", {}, heading), ...links, more) : [];
  });
  one("#counts").replaceChildren(...groups);
  const chosen = [...query].filter(([name]) => name in FILTERS).map(([name, value]) => {
    const attributes = { href: changed(query, name), "aria-label": `Remove the filter ${nameOf(name, value)}` };
    return element("a", attributes, `${nameOf(name, value)} ✕`);
  });
  one("#chosen").replaceChildren(...chosen);
}

// On a phone the filters fold away, above the results.
const wide = matchMedia("(min-width: 54.01rem)");
const fold = () => one("#facets").toggleAttribute("open", wide.matches);
wide.addEventListener("change", fold);
fold();
