// The strip that maps the whole judgment.

import { all } from "./dom.js";
import { jumpTo } from "./places.js";

/**
 * @param {HTMLElement} article
 * @param {HTMLElement} strip
 * @param {number} x
 */
export function followMap(article, strip, x) {
  const { left, width } = strip.getBoundingClientRect();
  const offset = ((x - left) / width) * Number(article.dataset.length);
  const sentences = all(article, ".s:not([hidden])");
  const target = sentences.find((sentence) => Number(sentence.dataset.end) > offset) ?? sentences.at(-1);
  if (target) jumpTo(target);
}

/**
 * Frames, on the map, the stretch of text that is on screen.
 * @param {HTMLElement} article
 */
export function markPlace(article) {
  const leaves = all(article, ".leaf:not([hidden])");
  const [frame] = all(article, ".here");
  if (!leaves.length) return;
  /** @type {(y: number) => number} */
  const percentAt = (y) => {
    let [low, high] = [0, leaves.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (leaves[middle].getBoundingClientRect().bottom < y) low = middle + 1;
      else high = middle;
    }
    const { top, height } = leaves[low].getBoundingClientRect();
    const [start, end] = [Number(leaves[low].dataset.start), Number(leaves[low].dataset.end)];
    const share = Math.min(1, Math.max(0, (y - top) / height));
    return (100 * (start + share * (end - start))) / Number(article.dataset.length);
  };
  const [from, to] = [percentAt(frame.getBoundingClientRect().bottom), percentAt(innerHeight)];
  frame.style.cssText = `left:${from}%;width:${Math.max(0, to - from)}%`;
}
