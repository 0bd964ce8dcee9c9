// Showing only some sentences, with a mark wherever words are left out.

import { all, around, element, one } from "./dom.js";

/** @typedef {{ roles: Set<string>, voices: Set<string>, types: Set<string> }} Choices */

const KINDS = /** @type {const} */ (["roles", "voices", "types"]);
const OMISSION = "[…]";

/**
 * By the judgment's id, which outlasts its elements.
 * @type {Map<string, Choices>}
 */
const choices = new Map();

/**
 * @param {HTMLElement} article
 * @returns {Choices}
 */
function choicesOf({ id }) {
  const chosen = choices.get(id) ?? { roles: new Set(), voices: new Set(), types: new Set() };
  choices.set(id, chosen);
  return chosen;
}

/**
 * Every judgment's choices, as they stand in an address.
 * @returns {URLSearchParams}
 */
export function chosenFilters() {
  const pairs = [...choices].flatMap(([id, chosen]) =>
    KINDS.flatMap((kind) => [...chosen[kind]].map((label) => [`${id}.${kind}`, label])),
  );
  return new URLSearchParams(pairs);
}

/** @param {URLSearchParams} filters */
export function chooseFilters(filters) {
  for (const article of all(document, ".judgment")) {
    for (const kind of KINDS) choicesOf(article)[kind] = new Set(filters.getAll(`${article.id}.${kind}`));
    applyFilters(article);
  }
}

/**
 * @param {HTMLElement} article
 * @param {HTMLElement} button An entry of the legend.
 */
export function toggleFilter(article, { dataset: { kind, label = "" } }) {
  const labels = choicesOf(article)[/** @type {keyof Choices} */ (kind)];
  if (!labels.delete(label)) labels.add(label);
  applyFilters(article);
}

/**
 * Shows the chosen roles in everybody's words.
 * @param {HTMLElement} article
 */
export function hearAllVoices(article) {
  choicesOf(article).voices = new Set(all(article, "[data-kind=voices]").map(({ dataset }) => dataset.label ?? ""));
  applyFilters(article);
}

/** @param {HTMLElement} article */
export function clearFilters(article) {
  choices.delete(article.id);
  applyFilters(article);
}

/**
 * Shows the sentences that have a chosen role and voice, and mention a chosen type. Until a voice
 * is chosen, a role gives only the court's words.
 * @param {HTMLElement} article
 */
export function applyFilters(article) {
  const chosen = choicesOf(article);
  const { roles, voices, types } = chosen;
  const filtered = roles.size + voices.size + types.size > 0;
  if (!filtered && !article.matches(".filtered")) return;
  article.classList.toggle("filtered", filtered);
  article.classList.toggle("by-type", types.size > 0);

  const names = [];
  for (const button of all(article, "[data-kind]")) {
    const pressed = chosen[/** @type {keyof Choices} */ (button.dataset.kind)].has(button.dataset.label ?? "");
    button.ariaPressed = String(pressed);
    if (pressed) names.push(button.firstElementChild?.textContent);
  }
  for (const path of all(article, ".strip path")) {
    path.classList.toggle("faded", roles.size > 0 && !roles.has(path.dataset.label ?? ""));
  }
  for (const entity of all(article, ".e")) entity.classList.toggle("lit", types.has(entity.dataset.label ?? ""));

  let apart = 0;
  for (const piece of all(article, ".s, .loose")) {
    const { label = "", voice = "court" } = piece.dataset;
    const fits = (!roles.size || roles.has(label)) && (!types.size || piece.querySelector(".lit"));
    const heard = voices.size ? voices.has(voice) : !(roles.size && piece.matches(".apart"));
    piece.hidden = !(fits && heard);
    if (fits && !heard && !voices.size) apart += 1;
  }
  for (const block of all(article, ".leaf, .leaf > p")) {
    block.hidden = !block.querySelector(":is(.s, .loose):not([hidden])");
  }
  all(article, ".gap").forEach((gap) => gap.remove());
  if (filtered) markOmissions(article);
  announce(article, names.join(", "), apart);
}

/**
 * Gives each paragraph its number and its opinion, and marks each run of words left out.
 * @param {HTMLElement} article
 */
function markOmissions(article) {
  /** @type {(words: string, style?: string) => HTMLElement} */
  const gap = (words, style = "") => element("span", { class: `gap ${style}` }, `${words} `);
  /** Whether words were left out since the last mark, or the last words shown. */
  let unmarked = false;
  let started = false;
  for (const paragraph of all(article, ".leaf > p")) {
    const pieces = all(paragraph, ".s, .loose");
    const first = pieces.find((piece) => !piece.hidden);
    unmarked ||= !first;
    if (!first) continue;
    pieces.forEach((piece, index) => {
      if (piece.hidden && !pieces[index - 1]?.hidden) piece.before(gap(OMISSION));
    });
    const [{ pin }, { per }] = [first.dataset, paragraph.dataset];
    const statesNumber = !per && pin === `¶\u00a0${first.textContent?.match(/^\s*([\d.]*\d)[.)]\s/)?.[1]}`;
    const place = statesNumber ? [] : [pin, per && `(${per})`].filter(Boolean);
    if (place.length && !paragraph.matches(".title")) paragraph.prepend(gap(place.join(" "), "number"));
    if (unmarked && started) paragraph.prepend(gap(OMISSION, "between"));
    [unmarked, started] = [false, true];
  }
}

/**
 * @param {HTMLElement} article
 * @param {string} names
 * @param {number} apart How many more would fit, but are not the court's words.
 */
function announce(article, names, apart) {
  const [shown, total] = [".s:not([hidden])", ".s"].map((selector) => all(article, selector).length);
  const notice = one(".showing", article);
  const hadFocus = Boolean(around(document.activeElement, ".showing"));
  notice.replaceChildren(`Showing ${shown} of ${total} sentences: ${names}.`);
  if (apart) {
    notice.append(` ${apart} more ${apart === 1 ? "is" : "are"} quoted, or in a separate opinion.`);
    notice.append(element("button", { type: "button", class: "hear-all" }, "Include"));
  }
  notice.append(element("button", { type: "button", class: "show-all" }, "Show all"));
  notice.hidden = !article.matches(".filtered");
  if (hadFocus) Object.assign(one(".text", article), { tabIndex: -1 }).focus({ preventScroll: true });
}
