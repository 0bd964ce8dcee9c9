// Between the server's offsets, which count code points, and places in the page.

import { all, around } from "./page.js";

/** @typedef {{ start: number, end: number }} Span */

/**
 * @param {HTMLElement} element
 * @returns {Span}
 */
export function spanOf(element) {
  return { start: Number(element.dataset.start), end: Number(element.dataset.end) };
}

/**
 * The last paragraph that starts at or before an offset.
 * @param {number} offset
 * @returns {HTMLElement}
 */
export function paragraphAt(offset) {
  /** @type {(elements: HTMLElement[]) => HTMLElement} */
  const last = (elements) => elements.findLast((element) => spanOf(element).start <= offset) ?? elements[0];
  return last(all(last(all(document, ".text > .leaf")), "p"));
}

/**
 * The words, numbers and marks of the paragraph that holds an offset.
 * @param {number} offset
 * @returns {Span[]}
 */
export function wordsAround(offset) {
  const paragraph = paragraphAt(offset);
  let end = spanOf(paragraph).start;
  const pieces = (paragraph.textContent ?? "").match(/[\p{L}\p{M}]+|\p{N}+|[^]/gu) ?? [];
  return pieces.flatMap((piece) => {
    const start = end;
    end += [...piece].length;
    return piece.trim() ? { start, end } : [];
  });
}

/**
 * @param {number} offset
 * @param {HTMLElement} paragraph
 * @returns {[Node, number]}
 */
function placeOf(offset, paragraph) {
  let left = offset - spanOf(paragraph).start;
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const characters = [...(walker.currentNode.nodeValue ?? "")];
    if (left <= characters.length) return [walker.currentNode, characters.slice(0, Math.max(0, left)).join("").length];
    left -= characters.length;
  }
  return [paragraph, paragraph.childNodes.length];
}

/**
 * @param {Span} span
 * @returns {Range}
 */
export function rangeOf({ start, end }) {
  const range = new Range();
  range.setStart(...placeOf(start, paragraphAt(start)));
  range.setEnd(...placeOf(end, paragraphAt(end - 1)));
  return range;
}

/**
 * @param {Node} node
 * @param {number} index
 * @returns {number | undefined}
 */
function offsetOf(node, index) {
  const paragraph = around(node instanceof Element ? node : node.parentElement, ".leaf > p");
  if (!paragraph) return undefined;
  const before = new Range();
  before.setStart(paragraph, 0);
  before.setEnd(node, index);
  return spanOf(paragraph).start + [...before.toString()].length;
}

/**
 * The whole words that the user has selected in the judgment, if any.
 * @returns {Span | undefined}
 */
export function selectedWords() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const [from, to] = [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  if (from === undefined || to === undefined) return undefined;
  const first = wordsAround(from).find((word) => word.end > from);
  const last = wordsAround(to - 1).findLast((word) => word.start < to);
  return first && last && first.start < last.end ? { start: first.start, end: last.end } : undefined;
}

/**
 * Paints spans in one of the style sheet's highlights, leaving the elements as they are.
 * @param {"draft" | "for" | "against"} name
 * @param {Span[]} spans
 */
export function highlight(name, spans) {
  CSS.highlights?.set(name, new Highlight(...spans.map(rangeOf)));
}
