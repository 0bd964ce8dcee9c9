// Jumps, and the way back. An address holds the target and the filters, as in
// `#d1-s412&d1.roles=RATIO`. Its history entry holds the place to which the reader then scrolled.

import { all, around } from "./dom.js";
import { chooseFilters, chosenFilters, clearFilters } from "./filters.js";

/**
 * An element, and how far down the window it stood. A distance from the top of the page would not
 * do, since leaves take their true height only once they are near the screen. No id means the top.
 * @typedef {{ id: string, top: number }} Place
 */

const FRAMES_TO_SETTLE = 4;
let settling = 0;

/**
 * Repeats a scroll while the leaves around it take their height.
 * @param {() => void} scroll
 */
function settle(scroll, frames = FRAMES_TO_SETTLE) {
  cancelAnimationFrame(settling);
  scroll();
  if (frames) settling = requestAnimationFrame(() => settle(scroll, frames - 1));
}

/** @returns {Place | undefined} */
export function currentPlace() {
  if (!scrollY) return { id: "", top: 0 };
  const middle = innerHeight / 2;
  /** @type {(parts: HTMLElement[]) => HTMLElement | undefined} */
  const atMiddle = (parts) =>
    parts.find((part) => part.getBoundingClientRect().bottom > middle && getComputedStyle(part).position !== "sticky");
  const article = atMiddle(all(document, "main > [id], .judgment"));
  const part = article && atMiddle(all(article, ".brief, .leaf, .authorities"));
  const anchor = (part?.matches(".leaf") ? atMiddle(all(part, "p")) : part) ?? article;
  const inSight = anchor && anchor.getBoundingClientRect().top < innerHeight ? anchor : article;
  return inSight && { id: inSight.id, top: inSight.getBoundingClientRect().top };
}

/** @param {Place | undefined} place */
export function returnTo(place) {
  if (!place) return;
  const anchor = place.id ? document.getElementById(place.id) : document.body;
  if (anchor?.getClientRects().length) settle(() => scrollBy(0, anchor.getBoundingClientRect().top - place.top));
}

/** Notes in this history entry where the reader is. */
export function notePlace() {
  history.replaceState({ ...history.state, place: currentPlace(), focus: document.activeElement?.id }, "");
}

/**
 * @param {string} target
 * @returns {string}
 */
function addressOf(target) {
  const fragment = [target, String(chosenFilters())].filter(Boolean).join("&");
  return `${location.pathname}${location.search}${fragment && "#"}${fragment}`;
}

/** Puts the filters in the address. */
export function noteFilters() {
  history.replaceState(history.state, "", addressOf(""));
}

/**
 * The element with an id. For a sentence's id, any offset within the sentence will do.
 * @param {string} id
 * @returns {HTMLElement | undefined}
 */
export function targetOf(id) {
  const [, judgment, offset] = id.match(/^(d\d+)-s(\d+)$/) ?? [];
  const holds = () => all(document, `#${judgment} .s`).find((sentence) => Number(sentence.dataset.end) > Number(offset));
  return document.getElementById(id) ?? (judgment ? holds() : undefined);
}

/**
 * Scrolls to an element, lifting any filter that hides it.
 * @param {HTMLElement} target
 * @param {ScrollLogicalPosition} block
 */
export function reveal(target, block) {
  const article = around(target, ".judgment");
  if (article && around(target, ".leaf") && around(target, "[hidden]")) {
    clearFilters(article);
    noteFilters();
  }
  settle(() => target.scrollIntoView({ block }));
}

/**
 * @param {HTMLElement} target
 * @param {boolean} focus
 */
function arriveAt(target, focus) {
  const inText = Boolean(around(target, ".leaf"));
  all(around(target, ".judgment") ?? document, ".arrived").forEach((last) => last.classList.remove("arrived"));
  reveal(target, inText ? "center" : "start");
  target.classList.toggle("arrived", inText);
  if (focus) Object.assign(target, { tabIndex: -1 }).focus({ preventScroll: true });
}

/**
 * Goes to an element, and lets Back return.
 * @param {HTMLElement} target
 */
export function jumpTo(target) {
  notePlace();
  history.pushState(null, "");
  arriveAt(target, true);
  history.replaceState(null, "", addressOf(target.id));
}

/**
 * Goes on to an element, so that Back still returns to where the last jump began.
 * @param {HTMLElement} target
 */
export function stepTo(target) {
  arriveAt(target, false);
  history.replaceState(null, "", addressOf(target.id));
}

/**
 * Shows what the address and its history entry say.
 * @param {{ place?: Place, focus?: string } | null} state
 */
export function followAddress(state = history.state) {
  const parts = new URLSearchParams(location.hash.slice(1));
  chooseFilters(parts);
  const [id = ""] = parts.keys();
  const target = targetOf(id);
  const { place, focus = "" } = state ?? {};
  if (place) returnTo(place);
  else if (target) arriveAt(target, true);
  document.getElementById(focus)?.focus({ preventScroll: true });
}
