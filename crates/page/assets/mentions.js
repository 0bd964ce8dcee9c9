// Stepping through the mentions of an authority. Each judgment keeps its own count.

import { all, element, one } from "./dom.js";
import { jumpTo, stepTo } from "./places.js";

/**
 * Lights every mention of an authority, and goes to the one after the last visited.
 * @param {HTMLElement} article
 * @param {HTMLElement} link
 */
export function followAuthority(article, link) {
  const stepper = one(".stepper", article);
  if (stepper.dataset.mentions !== link.dataset.mentions) {
    Object.assign(stepper.dataset, { mentions: link.dataset.mentions, at: "-1" });
    /** @type {(step: string, words: string) => HTMLElement} */
    const button = (step, words) => element("button", { type: "button", "data-step": step }, words);
    const name = element("cite", {}, link.textContent ?? "");
    stepper.replaceChildren(name, element("output", {}), button("-1", "Previous"), button("1", "Next"), button("0", "Close"));
  }
  const mention = advance(article, 1);
  if (mention) jumpTo(mention);
}

/**
 * @param {HTMLElement} article
 * @param {number} step 0 closes the stepper.
 */
export function stepMention(article, step) {
  if (!step) delete one(".stepper", article).dataset.mentions;
  const mention = advance(article, step);
  if (mention) stepTo(mention);
}

/**
 * @param {HTMLElement} article
 * @param {number} step
 * @returns {HTMLElement | undefined}
 */
function advance(article, step) {
  const stepper = one(".stepper", article);
  const mentions = (stepper.dataset.mentions ?? "").split(" ").flatMap((id) => document.getElementById(id) ?? []);
  all(article, ".cited").forEach((entity) => entity.classList.remove("cited"));
  mentions.forEach((entity) => entity.classList.add("cited"));
  stepper.hidden = !mentions.length;
  if (!mentions.length) return undefined;
  const at = (Number(stepper.dataset.at) + step + mentions.length) % mentions.length;
  stepper.dataset.at = String(at);
  one("output", stepper).textContent = `${at + 1} of ${mentions.length}`;
  return mentions[at];
}
