// How the library's answers are worded and linked.

/** @import { Card, Passage } from "./api.js" */
import { element } from "./dom.js";

/** @type {Record<string, string>} */
export const OUTCOMES = {
  allowed: "Allowed", partly_allowed: "Partly allowed", dismissed: "Dismissed",
  remanded: "Remanded", withdrawn: "Withdrawn", disposed: "Disposed of",
};

/** @type {Record<string, string>} */
export const TREATMENTS = {
  overruled: "Overruled", disapproved: "Disapproved", distinguished: "Distinguished",
  followed: "Followed", referred: "Referred to",
};

/** @type {Record<string, string>} */
const OTHER_VOICES = {
  concurrence: "Concurring opinion", dissent: "Dissent", split: "Divided bench",
  separate: "Separate opinion", quotation: "Quotation",
};

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en-IN")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} date As `YYYY-MM-DD`.
 * @returns {string}
 */
export function dateInWords(date) {
  return new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/**
 * A judgment, at a passage if one is given. A case without a text has only those that cite it.
 * @param {{ key: string, has_text?: boolean }} card
 * @param {{ start: number, marks?: [number, number][] } | null} [passage]
 * @returns {string}
 */
export function addressOf({ key, has_text }, passage) {
  if (has_text === false) return `?cites=${key}`;
  const marks = passage?.marks?.map((mark) => mark.join("-")).join(".");
  return `?judgment=${key}${marks ? `&marks=${marks}` : ""}${passage ? `#d1-s${passage.start}` : ""}`;
}

/**
 * @param {Card} card
 * @returns {string}
 */
export function particulars({ court, date, citations, case_numbers }) {
  return [court, date && dateInWords(date), citations.join(" : ") || case_numbers[0]].filter(Boolean).join(" · ");
}

/**
 * @param {{ paragraph: string | null, page: number | null }} place
 * @returns {string}
 */
export function pinpoint({ paragraph, page }) {
  return paragraph ? `¶\u00a0${paragraph}` : page ? `p.\u00a0${page}` : "See";
}

/**
 * @param {string | null} voice
 * @returns {Node | string}
 */
export function voiceTag(voice) {
  return voice && OTHER_VOICES[voice] ? element("span", { class: "whose" }, OTHER_VOICES[voice]) : "";
}

/**
 * A passage with its marked words, whose they are, and a link to where they stand.
 * @param {Card} card
 * @param {Passage} passage
 * @returns {HTMLElement}
 */
export function passageOf(card, passage) {
  const letters = [...passage.text];
  /** @type {(from: number, to?: number) => string} */
  const part = (from, to) => letters.slice(from - passage.start, to && to - passage.start).join("");
  let done = passage.start;
  const words = passage.marks.flatMap(([start, end]) => {
    if (start < done) return [];
    const before = start > done ? part(done, start) : "";
    done = end;
    return [before, element("mark", {}, part(start, end))];
  });
  const cut = passage.partial ? " […] " : " ";
  const link = element("a", { class: "pin", href: addressOf(card, passage) }, pinpoint(passage));
  return element("blockquote", { class: "passage" }, voiceTag(passage.voice), cut, ...words, part(done), cut, link);
}

/**
 * A judgment in a list.
 * @param {Card} card
 * @param {Passage[]} passages
 * @param {...(Node | string)} remarks
 * @returns {HTMLElement}
 */
export function entryOf(card, passages, ...remarks) {
  const title = element("a", { href: addressOf(card, passages[0]) }, card.title);
  return element(
    "li",
    { class: "entry" },
    element("h3", {}, title),
    element("p", { class: "particulars" }, ...remarks, " ", particulars(card)),
    ...passages.map((passage) => passageOf(card, passage)),
  );
}

/**
 * @param {Card} card
 * @returns {Node | string}
 */
export function outcomeTag({ outcome }) {
  return outcome ? element("span", { class: "result" }, OUTCOMES[outcome]) : "";
}

/**
 * @param {Record<string, string>} names
 * @returns {HTMLElement[]}
 */
export function optionsOf(names) {
  return Object.entries(names).map(([value, name]) => element("option", { value }, name));
}
