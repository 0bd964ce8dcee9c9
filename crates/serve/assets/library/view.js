// The library: searching it, or listing it.

/** @import { Results } from "../api.js" */
/** @import { View } from "../router.js" */
import "./intake.js";
import { call, posting } from "../api.js";
import { all, element, one } from "../dom.js";
import { counted, entryOf, outcomeTag } from "../words.js";
import { FILTERS, changed, showFacets } from "./facets.js";
import { deleteButton, showReviews } from "./upkeep.js";

const PAGE = 20;
const form = /** @type {HTMLFormElement} */ (one("#search"));
/** @type {string | undefined} */
let filledFrom;

/** @type {View} */
export async function openLibrary(query, signal) {
  const skip = (Math.max(1, Math.floor(Number(query.get("page"))) || 1) - 1) * PAGE;
  /** @type {(name: string) => number | null} */
  const year = (name) => Number(query.get(name) || query.get("year")) || null;
  const search = {
    words: query.get("q") ?? "", roles: query.getAll("role"), order: query.get("order") ?? "relevance",
    courts: query.getAll("court"), judges: query.getAll("judge"), acts: query.getAll("act"), outcomes: query.getAll("outcome"),
    from: year("from"), to: year("to"), top: PAGE, skip, counts: true,
  };
  const text = query.get("like");
  /** @type {Results} */
  const results = await (text ? call("like", posting({ text, search }, signal)) : call("search", posting(search, signal)));
  // While files arrive the list is drawn again, and what the user is typing must stay.
  if (filledFrom !== String(query)) fillForm(query);
  one("#library").classList.toggle("empty", results.library_size === 0);
  showFacets(query, results.counts ?? {});
  showHits(query, results, skip);
  await showReviews(query.size === 0, signal);
  return ["#library", search.words ? `${search.words} – peshkar` : "Your library – peshkar"];
}

/** @param {URLSearchParams} query */
function fillForm(query) {
  filledFrom = String(query);
  const byFacts = query.has("like");
  for (const field of /** @type {HTMLInputElement[]} */ ([...form.elements]).filter((field) => field.name)) {
    field.value = query.get(field.name) ?? "";
    field.disabled = field.hidden = field.name === (byFacts ? "q" : "like");
  }
  one("#by-words").ariaCurrent = String(!byFacts);
  one("#by-facts").ariaCurrent = String(byFacts);
  const kept = [...query].filter(([name]) => name in FILTERS);
  one("#kept-filters").replaceChildren(...kept.map(([name, value]) => element("input", { type: "hidden", name, value })));
}

/**
 * @param {URLSearchParams} query
 * @param {Results} results
 * @param {number} skip
 */
function showHits(query, { hits, total, library_size, relaxed }, skip) {
  const whole = counted(library_size, "judgment");
  const isAsked = [...query].some(([name, value]) => value && !["page", "order"].includes(name));
  const found = query.get("like") ? `The most alike of ${whole}` : `${total.toLocaleString("en-IN")} of ${whole}`;
  one("#total").textContent = isAsked ? found : `${whole} in your library`;
  one("#relaxed").hidden = !relaxed || !hits.length;
  one("#nothing").hidden = hits.length > 0;
  one("#hits").replaceChildren(...hits.map((hit) => {
    const entry = entryOf(hit, hit.passages, outcomeTag(hit));
    one("a", entry).id = `hit-${hit.key}`;
    entry.append(deleteButton(hit.key, hit.title));
    return entry;
  }));
  const page = skip / PAGE + 1;
  /** @type {(step: number, words: string) => HTMLElement} */
  const link = (step, words) => element("a", { class: "button", href: changed(query, "page", String(page + step)) }, words);
  const place = total > PAGE ? `Page ${page} of ${Math.ceil(total / PAGE).toLocaleString("en-IN")}` : "";
  one("#pages").replaceChildren(page > 1 ? link(-1, "Previous") : "", place, skip + PAGE < total ? link(1, "Next") : "");
}

all(document, "[form=search]").forEach((field) => field.addEventListener("change", () => form.requestSubmit()));
one("#search textarea").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
