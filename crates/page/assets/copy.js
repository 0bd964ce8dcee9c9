// Copies that are true to the court: its words alone, every omission marked, and where they stand.

import { all, around, element, one } from "./dom.js";

/** Fewer words than this are a name or a number, which nobody wants cited. */
const SHORTEST_QUOTATION = 5;

/**
 * The selected words of an element, as one line for each line that carries meaning.
 * @param {Range} range
 * @param {HTMLElement} block
 * @returns {string}
 */
function wordsWithin(range, block) {
  let words = "";
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!range.intersectsNode(node) || around(node, "[hidden], .number")) continue;
    if (node instanceof HTMLBRElement) words += "\n";
    if (!(node instanceof Text)) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    const end = node === range.endContainer ? range.endOffset : node.length;
    words += node.data.slice(start, end).replace(/\s+/g, " ") + (around(node, ".between") ? "\n" : "");
  }
  return words.replace(/ *\n[ \n]*/g, "\n").replace(/ +/g, " ").trim();
}

/**
 * Such as `paras 7, 9` or `page 3`.
 * @param {HTMLElement[]} sentences
 * @returns {string}
 */
function pinpointOf(sentences) {
  const pins = [...new Set(sentences.flatMap((sentence) => sentence.dataset.pin?.replace(/\s/g, " ") ?? []))];
  const places = [["¶ ", "para"], ["p. ", "page"], ["n. ", "note"]].flatMap(([sign, word]) => {
    const numbers = pins.filter((pin) => pin.startsWith(sign)).map((pin) => pin.slice(sign.length));
    return numbers.length ? `${word}${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}` : [];
  });
  return places.join(", ");
}

/**
 * The case, and for each opinion the paragraphs, the author, and whom they quote.
 * @param {HTMLElement} article
 * @param {HTMLElement[]} sentences
 * @param {HTMLElement[]} quotations
 * @returns {string}
 */
function citationOf(article, sentences, quotations) {
  /** @type {(part: HTMLElement) => string} */
  const authorOf = (part) => around(part, "p")?.dataset.per ?? "";
  const places = [...new Set(sentences.map(authorOf))].map((author) => {
    const sources = new Set(quotations.filter((part) => authorOf(part) === author).map(({ dataset }) => dataset.from));
    const quoted = [...sources].map((source) => source?.replace(/^Q/, "q"));
    const remarks = [author, ...quoted].filter(Boolean).join("; ");
    const pinpoint = pinpointOf(sentences.filter((sentence) => authorOf(sentence) === author));
    return [pinpoint, remarks && `(${remarks})`].filter(Boolean).join(" ");
  });
  return [one(".card", article).dataset.citation, places.join("; ")].filter(Boolean).join(", ");
}

/**
 * The paragraphs of a copy from the text or the brief, and last its citation.
 * @param {Range} range
 * @param {HTMLElement} article
 * @returns {string[]}
 */
export function quotationOf(range, article) {
  /** @type {(root: HTMLElement, selector: string) => HTMLElement[]} */
  const selected = (root, selector) =>
    all(root, selector).filter((part) => range.intersectsNode(part) && wordsWithin(range, part));
  const extracts = selected(article, ".extract");
  const paragraphs = selected(article, ".leaf > p");
  const lines = [...extracts, ...paragraphs].map((block) => wordsWithin(range, block));
  const sources = extracts.flatMap((extract) => document.getElementById(one("a", extract.parentElement ?? article).getAttribute("href")?.slice(1) ?? "") ?? []);
  // The brief's sentences stand apart in the judgment, unless one follows the other.
  for (let index = 1; index < sources.length; index++) {
    const distance = Number(sources[index].dataset.start) - Number(sources[index - 1].dataset.end);
    if (distance < 0 || distance > 2) lines[index] = `[…] ${lines[index]}`;
  }
  const sentences = [...sources, ...paragraphs.flatMap((paragraph) => selected(paragraph, ".s"))];
  const quotations = paragraphs.flatMap((paragraph) => selected(paragraph, ".q"));
  const words = lines.join(" ");
  const isName = words.split(" ").length < SHORTEST_QUOTATION || paragraphs.some((paragraph) =>
    selected(paragraph, ".e").some((entity) => wordsWithin(range, entity) === words));
  return isName ? lines : [...lines, citationOf(article, sentences, quotations)];
}

/**
 * Puts the selection on the clipboard without the page's colours and type.
 * @param {ClipboardEvent} event
 */
export function copyClean(event) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || around(event.target, "input, textarea")) return;
  const range = selection.getRangeAt(0);
  // Firefox splits a selection around what is hidden.
  const whole = range.cloneRange();
  const last = selection.getRangeAt(selection.rangeCount - 1);
  whole.setEnd(last.endContainer, last.endOffset);
  const part = around(whole.startContainer, ".text, .brief");
  const article = around(part, ".judgment");
  const quoted = article ? quotationOf(whole, article) : [];
  const paragraphs = quoted.length ? quoted : String(selection).trim().split(/\n{2,}/);
  const marked = paragraphs.map((paragraph) =>
    element("p", {}, ...paragraph.split("\n").flatMap((line, index) => (index ? [element("br", {}), line] : line))));
  event.clipboardData?.setData("text/plain", paragraphs.join("\n\n"));
  event.clipboardData?.setData("text/html", `<meta charset="utf-8">${marked.map((paragraph) => paragraph.outerHTML).join("")}`);
  event.preventDefault();
}
