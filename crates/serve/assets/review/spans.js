// Between the server's offsets, which count code points, and places in the page.

import { all, around } from "../dom.js";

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
 * @param {number} offset
 * @returns {HTMLElement | undefined}
 */
export function sentenceAt(offset) {
  return all(paragraphAt(offset), ".s").findLast((sentence) => spanOf(sentence).start <= offset);
}

/**
 * The judgment's own words in a paragraph, without the marks that a filter has added.
 * @param {HTMLElement} paragraph
 * @returns {Text[]}
 */
function textsOf(paragraph) {
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return /** @type {Text[]} */ (texts.filter((text) => !around(text, ".gap")));
}

/**
 * The words, numbers and marks of the paragraph that holds an offset.
 * @param {number} offset
 * @returns {Span[]}
 */
export function wordsAround(offset) {
  const paragraph = paragraphAt(offset);
  let end = spanOf(paragraph).start;
  const pieces = textsOf(paragraph).map((text) => text.data).join("").match(/[\p{L}\p{M}]+|\p{N}+|[^]/gu) ?? [];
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
  for (const text of textsOf(paragraph)) {
    const characters = [...text.data];
    if (left <= characters.length) return [text, characters.slice(0, Math.max(0, left)).join("").length];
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
  const paragraph = around(node, ".leaf > p");
  if (!paragraph) return undefined;
  const before = new Range();
  before.setStart(paragraph, 0);
  before.setEnd(node, index);
  const texts = textsOf(paragraph).filter((text) => before.intersectsNode(text));
  return spanOf(paragraph).start + [...texts.map((text) => (text === node ? text.data.slice(0, index) : text.data)).join("")].length;
}

/**
 * The whole words that the user has selected in the judgment, if any.
 * @returns {Span | undefined}
 */
export function selectedWords() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const closing = selection.getRangeAt(selection.rangeCount - 1);
  const [from, to] = [offsetOf(range.startContainer, range.startOffset), offsetOf(closing.endContainer, closing.endOffset)];
  if (from === undefined || to === undefined) return undefined;
  const first = wordsAround(from).find((word) => word.end > from);
  const last = wordsAround(to - 1).findLast((word) => word.start < to);
  return first && last && first.start < last.end ? { start: first.start, end: last.end } : undefined;
}

/**
 * Paints spans in one of the style sheet's highlights, leaving the elements as they are.
 * @param {"draft" | "for" | "against" | "found"} name
 * @param {Span[]} spans
 */
export function highlight(name, spans) {
  CSS.highlights?.set(name, new Highlight(...spans.map(rangeOf)));
}
