// Every view has an address. The page itself is never left, so uploads and saves go on.

import { isRefusal } from "./api.js";
import { clearAlert, messageOf } from "./alerts.js";
import { all, around, one } from "./dom.js";
import { followAddress, notePlace } from "./places.js";

/**
 * Fills a section from an address, and gives its selector and its title.
 * @typedef {(query: URLSearchParams, signal: AbortSignal) => Promise<[string, string]>} View
 */

/** @type {View} */
let view;
/** @type {string | undefined} */
let shown;
let opening = new AbortController();
let opened = Promise.resolve();

/** @param {View} chosen */
export function startRouting(chosen) {
  view = chosen;
  addEventListener("popstate", () => (location.search === shown ? followAddress() : open()));
  document.addEventListener("click", (event) => {
    const link = around(event.target, "a[href^='?'], a[href='./']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(link.getAttribute("href") ?? "", link.hasAttribute("data-stays"));
  });
  open();
}

/**
 * @param {string} address
 * @param {boolean} stays Whether the reader keeps their place, as when a filter changes.
 */
export function navigate(address, stays = false) {
  notePlace();
  const state = stays ? history.state : null;
  if (new URL(address, location.href).href === location.href) history.replaceState(state, "");
  else history.pushState(state, "", address);
  open();
}

/**
 * Fills a view again if it is the one shown, once any view that is opening has opened.
 * @param {string} selector
 */
export async function refresh(selector) {
  while (shown === undefined) await opened;
  if (one(selector).hidden) return;
  notePlace();
  open(true);
}

/** @param {boolean} quietly */
function open(quietly = false) {
  opening.abort();
  opening = new AbortController();
  opened = fill(quietly, opening.signal);
}

/**
 * @param {boolean} quietly Whether the user asked for nothing, so that focus and alerts stay.
 * @param {AbortSignal} signal
 */
async function fill(quietly, signal) {
  const { state } = history;
  shown = undefined;
  one("main").ariaBusy = "true";
  const [selector, title] = await view(new URLSearchParams(location.search), signal).catch((error) => failed(error, signal));
  if (signal.aborted) return;
  if (!quietly) clearAlert();
  all(document, "main > *").forEach((section) => (section.hidden = !section.matches(selector)));
  for (const link of all(document, "#bar nav a")) link.ariaCurrent = link.dataset.view === selector ? "page" : null;
  document.title = title;
  shown = location.search;
  if (!state?.place) scrollTo(0, 0);
  // A screen reader hears that the view has changed, unless the user is still in its form.
  const isLost = document.activeElement === document.body || !document.activeElement?.checkVisibility();
  if (isLost && !quietly) Object.assign(one(selector), { tabIndex: -1 }).focus({ preventScroll: true });
  followAddress(quietly ? { place: state?.place } : state);
  one("main").ariaBusy = "false";
}

/**
 * @param {unknown} error
 * @param {AbortSignal} signal
 * @returns {[string, string]}
 */
function failed(error, signal) {
  if (isRefusal(error, "unauthorized")) return ["#unlock", "peshkar"];
  const isGone = isRefusal(error, "not_found");
  const title = isGone ? "Not in your library" : "This could not be opened";
  if (!signal.aborted) {
    one("#missing h1").textContent = title;
    one("#missing p").textContent = isGone ? "It may have been deleted, or belong to another library." : messageOf(error);
  }
  return ["#missing", title];
}
