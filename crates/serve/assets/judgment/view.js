// One judgment: its text, and the tools that are a click away from it.

/** @import { CitedBy, Results } from "../api.js" */
/** @import { View } from "../router.js" */
import { alertAs, messageOf } from "../alerts.js";
import { call, download, posting } from "../api.js";
import { all, around, element, one } from "../dom.js";
import { currentPlace, returnTo } from "../places.js";
import { highlight } from "../review/spans.js";
import { startReview } from "../review/view.js";
import { load, open, otherMode, research, show, showTypes, warning } from "./article.js";
import { citedBriefly, citedInFull, flagOf } from "./citator.js";
import { masking } from "./masking.js";
import { dates, similar } from "./tools.js";

const SIMILAR = { briefly: 3, inFull: 20 };

/** @type {View} */
export async function openJudgment(query, signal) {
  const key = query.get("judgment") ?? query.get("review") ?? "";
  const tab = query.has("review") ? "review" : (query.get("view") ?? "");
  /** @type {(top: number, passages: number) => Promise<Results>} */
  const like = (top, passages) => call("like", posting({ key, search: { top, passages } }, signal));
  /** @type {Promise<CitedBy>} */
  const citing = call(`cites?case=${encodeURIComponent(key)}`, { signal });
  // If both fail, the judgment's own error says more.
  citing.catch(() => {});
  const shown = await load(key, signal);
  const citedBy = await citing;
  /** @type {Record<string, () => Promise<Node[]>>} */
  const tools = {
    cited: async () => citedInFull(citedBy),
    similar: async () => similar(await like(SIMILAR.inFull, 1)),
    dates: () => dates(key, signal),
    mask: () => masking(key, signal),
  };
  const tool = Object.hasOwn(tools, tab) ? await tools[tab]() : undefined;
  signal.throwIfAborted();

  const isSame = key === open.review.id;
  show(shown);
  showTypes(tab === "review");
  one("#d1").hidden = Boolean(tool);
  one("#tool").hidden = !tool;
  one("#tool").dataset.tool = tab;
  one("#tool").replaceChildren(element("h1", {}, shown.review.title), ...(tool ?? []));
  one("#flags").replaceChildren(...flagOf(citedBy));
  warning.replaceChildren(...flagOf(citedBy).slice(0, 1));
  showTabs(key, tab, citedBy.citing.length);
  const marks = (query.get("marks") ?? "").split(".").filter((mark) => /^\d+-\d+$/.test(mark));
  highlight("found", marks.map((mark) => mark.split("-").map(Number)).map(([start, end]) => ({ start, end })));
  if (tab === "review") await startReview(signal);
  if (!tool) showResearch(citedBy, like(SIMILAR.briefly, 0), isSame);
  // A browser prints the title at the head of each sheet.
  return ["#judgment", tab === "mask" ? "Masked copy" : shown.review.title];
}

/**
 * @param {string} key
 * @param {string} current
 * @param {number} citing
 */
function showTabs(key, current, citing) {
  const [href, textContent] = current === "review" ? [`?judgment=${key}`, "Done"] : [`?review=${key}`, "Correct"];
  Object.assign(otherMode, { href, textContent });
  one("#tabs [data-tab=cited] small").textContent = String(citing);
  for (const link of all(document, "#tabs [data-tab]")) {
    const { tab = "" } = link.dataset;
    link.setAttribute("href", tab === "review" ? `?review=${key}` : `?judgment=${key}${tab && `&view=${tab}`}`);
    link.ariaCurrent = tab === current ? "page" : null;
  }
}

/**
 * Similar cases take longer to find than the text takes to show, so they come when they can.
 * @param {CitedBy} citedBy
 * @param {Promise<Results>} results
 * @param {boolean} isSame Whether this judgment was open already.
 */
function showResearch(citedBy, results, isSame) {
  const cases = (isSame && research.lastElementChild) || element("section", {}, element("h2", {}, "Similar cases"));
  research.replaceChildren(element("section", {}, ...citedBriefly(citedBy, open.review.id)), cases);
  research.hidden = citedBy.library_size < 2 && !citedBy.citing.length;
  const more = element("a", { class: "more", href: `?judgment=${open.review.id}&view=similar` }, "More, with passages");
  results.then((found) => {
    const place = currentPlace();
    cases.replaceChildren(...similar(found), found.hits.length ? more : "");
    if (cases.getBoundingClientRect().bottom < 0) returnTo(place);
  }, (error) => cases.replaceChildren(element("h2", {}, "Similar cases"), element("p", { class: "quiet" }, messageOf(error))));
}

one("#judgment").addEventListener("click", (event) => {
  const { format, rows } = around(event.target, "[data-format]")?.dataset ?? {};
  if (!format) return;
  const name = `${open.review.title.replace(/\.\w{3,4}$/, "").slice(0, 120)}${rows ? ` – ${rows}` : ""}.${format}`;
  download(`library/${open.review.id}?${new URLSearchParams({ format, ...(rows && { rows }) })}`, name).catch(alertAs("Not saved"));
});
