// What a reviewer can do to the selection.

/** @import { Span } from "./spans.js" */
import { all, one } from "../dom.js";
import { reveal } from "../places.js";
import { correctCard } from "./card.js";
import { subjectOf } from "./inspector.js";
import { draftAt, goTo, select, stepDoubt, stepInside, stepOn, stepSentence, subject } from "./selection.js";
import { correct, send } from "./session.js";
import { paragraphAt, sentenceAt, spanOf, wordsAround } from "./spans.js";
import { opinionAt } from "./structure.js";

export const commands = {
  close: () => select(undefined),
  nextSentence: () => stepSentence(1),
  previousSentence: () => stepSentence(-1),
  nextDoubt: () => stepDoubt(1),
  previousDoubt: () => stepDoubt(-1),
  right: () => stepInside(1),
  left: () => stepInside(-1),
  startEarlier: () => resize("start", -1),
  startLater: () => resize("start", 1),
  endEarlier: () => resize("end", -1),
  endLater: () => resize("end", 1),
  add: () => subject && draftAt(subject.start, 0),
  remove,
  confirm: confirmSubject,
  confirmParagraph,
  spreadRole,
  undo: () => rewind("undo"),
  redo: () => rewind("redo"),
  joinNext,
  startSentence,
  startOpinion,
  correctCard,
  help: () => /** @type {HTMLDialogElement} */ (one("#keys")).showModal(),
};

/** @typedef {keyof typeof commands} Command */

/** @param {string | undefined} label */
export async function relabel(label) {
  if (!subject || !label) return;
  const kind = subject.kind === "sentence" ? "sentence" : "entity";
  const { start, end } = subject;
  await correct({ action: kind === "sentence" ? "set_role" : "set_entity", start, end, label });
  getSelection()?.removeAllRanges();
  select({ kind, start, end, label });
}

/**
 * @param {"start" | "end"} edge
 * @param {1 | -1} step
 */
async function resize(edge, step) {
  if (!subject || subject.kind === "sentence") return;
  const offset = subject[edge];
  const edges = wordsAround(edge === "end" ? offset - 1 : offset).map((word) => word[edge]);
  const moved = step > 0 ? edges.find((other) => other > offset) : edges.findLast((other) => other < offset);
  const resized = { ...subject, [edge]: moved ?? offset };
  if (moved === undefined || resized.start >= resized.end) return;
  const own = subject.start;
  const isCovered = all(paragraphAt(moved - Number(edge === "end")), ".e").map(subjectOf)
    .some((other) => other.start !== own && other.start < resized.end && resized.start < other.end);
  // Growing over a neighbour would delete it, so that waits until it is confirmed.
  if (subject.kind === "draft" || isCovered) return select({ ...resized, kind: "draft" });
  await correct({ action: "set_entity", start: resized.start, end: resized.end, label: resized.label });
  select(resized);
}

async function remove() {
  if (!subject || subject.kind === "sentence") return;
  if (subject.kind === "entity") await correct({ action: "delete_entity", start: subject.start, end: subject.end });
  select({ ...subject, kind: "entity" });
}

async function confirmSubject() {
  if (!subject) return;
  const { kind, start, end, label } = subject;
  if (kind === "sentence") await correct({ action: "confirm", start, end });
  else await relabel(label);
  if (kind !== "draft") stepOn();
}

/**
 * From the first sentence of a paragraph to its last, all of which the user must be able to see.
 * @param {number} offset
 * @returns {Span}
 */
function paragraphSpan(offset) {
  const sentences = all(paragraphAt(offset), ".s");
  if (sentences.some((sentence) => sentence.hidden)) throw new Error("a filter hides part of this paragraph");
  return { start: spanOf(sentences[0]).start, end: spanOf(sentences[sentences.length - 1]).end };
}

async function confirmParagraph() {
  if (subject?.kind !== "sentence") return;
  const span = paragraphSpan(subject.start);
  await correct({ action: "confirm", ...span });
  goTo(sentenceAt(span.end - 1));
  stepSentence(1);
}

async function spreadRole() {
  if (subject?.kind !== "sentence") return;
  await correct({ action: "set_role", ...paragraphSpan(subject.start), label: subject.label });
  select(subject);
}

async function joinNext() {
  const chosen = subject;
  const next = chosen && all(document, ".s").find((sentence) => spanOf(sentence).start >= chosen.end);
  if (!chosen || !next) return;
  if (next.hidden) throw new Error("a filter hides the next sentence");
  await correct({ action: "set_sentence", start: chosen.start, end: spanOf(next).end });
  select(chosen);
}

async function startSentence() {
  const [chosen, sentence] = [subject, subject && sentenceAt(subject.start)];
  if (!chosen || !sentence) return;
  await correct({ action: "set_sentence", start: chosen.start, end: spanOf(sentence).end });
  goTo(sentenceAt(chosen.start));
}

async function startOpinion() {
  if (!subject) return;
  await correct({ action: "set_opinion", start: subject.start, end: opinionAt(subject.start).end, kind: null });
  select(subject);
}

/**
 * Shows what was taken back or restored, wherever it is.
 * @param {"undo" | "redo"} direction
 */
async function rewind(direction) {
  const correction = await send(direction, { method: "POST" });
  if (!correction) return;
  const { action, start, field } = correction;
  if (start === undefined || field) {
    select(undefined);
    return reveal(one("#d1"), "start");
  }
  const entities = /entity|treatment/.test(action) ? all(paragraphAt(start), ".e") : [];
  goTo(entities.find((entity) => spanOf(entity).end > start && spanOf(entity).start < Number(correction.end)) ?? sentenceAt(start));
}
