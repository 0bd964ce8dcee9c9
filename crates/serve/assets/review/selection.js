// What is selected, and moving from one label to another.

/** @import { Subject } from "./inspector.js" */
/** @import { Span } from "./spans.js" */
import { all, one } from "../dom.js";
import { reveal } from "../places.js";
import { elementsOf, inspect, subjectOf } from "./inspector.js";
import { paragraphAt, sentenceAt, spanOf, wordsAround } from "./spans.js";

/** @type {Subject | undefined} */
export let subject;
/**
 * The rank of the label last offered as least sure, while the user is going in that order.
 * @type {number | undefined}
 */
let doubt;

/**
 * Selects a subject as the page now has it. In place of an entity that is gone, its sentence.
 * @param {Subject | undefined} wanted
 */
export function select(wanted) {
  const marked = wanted && wanted.kind !== "draft" && (elementsOf(wanted)[0] ?? sentenceAt(wanted.start));
  subject = marked ? subjectOf(marked) : wanted?.kind === "draft" ? wanted : undefined;
  inspect(subject);
}

/** @param {HTMLElement | undefined} marked */
export function goTo(marked) {
  if (!marked) return;
  getSelection()?.removeAllRanges();
  select(subjectOf(marked));
  reveal(marked, "nearest");
}

/**
 * @param {Span} span
 * @returns {Subject}
 */
export function draftOf({ start, end }) {
  const entities = all(paragraphAt(start), ".e").map(subjectOf);
  const replaced = entities.find((entity) => entity.start < end && start < entity.end);
  return { kind: "draft", start, end, label: replaced?.label ?? "" };
}

/**
 * @param {number} offset
 * @param {number} step In words from the one at the offset.
 */
export function draftAt(offset, step) {
  const words = wordsAround(offset);
  const word = words[words.findIndex((word) => word.end > offset) + step];
  if (word) select(draftOf(word));
}

/** Stops going in the order of doubt. */
export function forgetDoubt() {
  doubt = undefined;
}

/** Goes on from a label that was confirmed, in the order in which the user came to it. */
export function stepOn() {
  if (doubt !== undefined) stepDoubt(1);
  else if (subject?.kind === "sentence") stepSentence(1);
  else stepInside(1);
}

/** @param {1 | -1} step */
export function stepSentence(step) {
  doubt = undefined;
  const current = subject && sentenceAt(subject.start);
  const sentences = all(document, ".s").filter((sentence) => !sentence.hidden || sentence === current);
  if (current) return goTo(sentences[sentences.indexOf(current) + step] ?? current);
  const top = one(".map").getBoundingClientRect().bottom;
  const leaf = all(document, ".leaf").find((leaf) => leaf.getBoundingClientRect().bottom > top);
  goTo((leaf && all(leaf, ".s").find((sentence) => sentence.getBoundingClientRect().top > top)) ?? sentences[0]);
}

/** @param {1 | -1} step */
export function stepInside(step) {
  if (subject?.kind === "draft") return draftAt(subject.start, step);
  const sentence = subject && sentenceAt(subject.start);
  if (!sentence) return;
  const stops = [sentence, ...all(sentence, ".e")];
  goTo(stops.at((stops.findIndex((stop) => stop.matches(".selected")) + step) % stops.length));
}

/** @param {1 | -1} step */
export function stepDoubt(step) {
  const length = Number(one("#d1").dataset.length) + 1;
  const unchecked = all(document, ":is(.s, .e[id]):not(.checked, [hidden], [hidden] *)").map((marked) => {
    const rank = Number(marked.dataset.confidence) * length + spanOf(marked).start + (marked.matches(".e") ? 0.5 : 0);
    return { marked, rank };
  });
  unchecked.sort((a, b) => (a.rank - b.rank) * step);
  const next = unchecked.find(({ rank }) => doubt !== undefined && (rank - doubt) * step > 0) ?? unchecked[0];
  doubt = next?.rank;
  if (next) goTo(next.marked);
  else select(undefined);
}
