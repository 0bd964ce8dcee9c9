// Correcting one judgment. The server makes all of its HTML; this module selects and sends.

/** @import { Labels, Shown, Summary } from "./api.js" */
/** @import { Subject } from "./inspector.js" */
/** @import { Span } from "./spans.js" */
import { call, download, posting } from "./api.js";
import { alertAs, element, one } from "./dom.js";
import { LABEL_KEYS, choicesFor, elementsOf, inspect, subjectOf } from "./inspector.js";
import { all, applyFilters, around, markPlace, reveal } from "./page.js";
import { paragraphAt, selectedWords, spanOf, wordsAround } from "./spans.js";

/** @type {Summary} */
let review;
/** @type {Labels} */
let labels;
/** @type {Subject | undefined} */
let subject;
/**
 * The rank of the label last offered as least sure, while the user is going in that order.
 * @type {number | undefined}
 */
let doubt;
/** Commands run one at a time, so each sees what the last one did and no key press is lost. */
let turn = Promise.resolve();
let waiting = 0;
const touch = matchMedia("(pointer: coarse)");

const commands = {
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
  savePage: () => download(`reviews/${review.id}/page`, `${review.name.replace(/\.\w+$/, "")}.html`),
  help: () => /** @type {HTMLDialogElement} */ (one("#keys")).showModal(),
};

/** @typedef {keyof typeof commands} Command */

/** @type {Record<string, Command>} */
const KEYS = {
  j: "nextSentence", k: "previousSentence", n: "nextDoubt", p: "previousDoubt",
  u: "undo", "Shift+u": "redo", "Ctrl+z": "undo", "Ctrl+Shift+z": "redo", "Ctrl+y": "redo", "?": "help",
};

/** @type {Record<string, Command>} */
const KEYS_WHILE_SELECTED = {
  arrowdown: "nextSentence", arrowup: "previousSentence", arrowright: "right", arrowleft: "left",
  "[": "startEarlier", "]": "startLater", "Shift+arrowleft": "endEarlier", "Shift+arrowright": "endLater",
  g: "spreadRole", a: "add", x: "remove", delete: "remove", backspace: "remove",
  enter: "confirm", "Shift+enter": "confirmParagraph", escape: "close",
};

/** @param {string} id */
export async function openReview(id) {
  /** @type {[Labels, Shown]} */
  const [known, shown] = await Promise.all([call("labels"), call(`reviews/${encodeURIComponent(id)}/view`)]);
  labels = known;
  one("#review").hidden = false;
  show(shown);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  // A long press selects words on a touch screen, and ends in no click.
  document.addEventListener("selectionchange", () => {
    const words = touch.matches && selectedWords();
    if (words) queue(() => select(draftOf(words)));
  });
  addEventListener("beforeunload", (event) => waiting && event.preventDefault());
}

/** @param {() => unknown} command */
function queue(command) {
  waiting += 1;
  one("#review").ariaBusy = "true";
  turn = turn.then(async () => void (await command())).catch(alertAs("Not saved"));
  void turn.then(() => (one("#review").ariaBusy = String((waiting -= 1) > 0)));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (one("#keys").hasAttribute("open") || event.altKey) return;
  const key = event.key.toLowerCase();
  // Shift is part of how some keyboards type a digit or a sign.
  const shifted = event.shiftKey && /^[a-z]/.test(key);
  const chord = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${key}`;
  if (key === "enter" && around(event.target, "button, a, summary")) return;
  const active = subject || waiting;
  const command = KEYS[chord] ?? (active ? KEYS_WHILE_SELECTED[chord] : undefined);
  const place = active && chord.length === 1 ? LABEL_KEYS.indexOf(chord) : -1;
  if (!command && place < 0) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  // A key that is held down must not confirm sentences that nobody has read.
  if (event.repeat && key === "enter") return;
  queue(command ? commands[command] : () => subject && relabel(choicesFor(subject, labels)[place]?.label));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = around(event.target, "button");
  const { command, choice } = control?.dataset ?? {};
  const words = around(event.target, ".leaf") && selectedWords();
  const marked = !around(event.target, "a") && around(event.target, ".s, .e");
  // After a mouse click, Enter should confirm rather than press the same button again.
  if (event.detail) control?.blur();
  if (command) queue(commands[/** @type {Command} */ (command)]);
  else if (choice) queue(() => relabel(choice));
  else if (words) queue(() => select(draftOf(words)));
  else if (marked) {
    doubt = undefined;
    // On a phone the panel rises over the lower part of the text.
    queue(() => (touch.matches ? goTo(marked) : select(subjectOf(marked))));
  } else if (event.target === one("#keys")) /** @type {HTMLDialogElement} */ (one("#keys")).close();
}

/**
 * Selects a subject as the page now has it. In place of an entity that is gone, its sentence.
 * @param {Subject | undefined} wanted
 */
function select(wanted) {
  const marked = wanted && wanted.kind !== "draft" && (elementsOf(wanted)[0] ?? sentenceAt(wanted.start));
  subject = marked ? subjectOf(marked) : wanted?.kind === "draft" ? wanted : undefined;
  inspect(review.id, subject, labels);
}

/** @param {HTMLElement | undefined} marked */
function goTo(marked) {
  if (!marked) return;
  getSelection()?.removeAllRanges();
  select(subjectOf(marked));
  reveal(marked, "nearest");
}

/**
 * @param {number} offset
 * @returns {HTMLElement | undefined}
 */
function sentenceAt(offset) {
  return all(paragraphAt(offset), ".s").findLast((sentence) => spanOf(sentence).start <= offset);
}

/**
 * @param {Span} span
 * @returns {Subject}
 */
function draftOf({ start, end }) {
  const entities = all(paragraphAt(start), ".e").map(subjectOf);
  const replaced = entities.find((entity) => entity.start < end && start < entity.end);
  return { kind: "draft", start, end, label: replaced?.label ?? "" };
}

/**
 * @param {number} offset
 * @param {number} step In words from the one at the offset.
 */
function draftAt(offset, step) {
  const words = wordsAround(offset);
  const word = words[words.findIndex((word) => word.end > offset) + step];
  if (word) select(draftOf(word));
}

/** @param {1 | -1} step */
function stepSentence(step) {
  doubt = undefined;
  const current = subject && sentenceAt(subject.start);
  const sentences = all(document, ".s").filter((sentence) => !sentence.hidden || sentence === current);
  if (current) return goTo(sentences[sentences.indexOf(current) + step] ?? current);
  const top = one(".map").getBoundingClientRect().bottom;
  const leaf = all(document, ".leaf").find((leaf) => leaf.getBoundingClientRect().bottom > top);
  goTo((leaf && all(leaf, ".s").find((sentence) => sentence.getBoundingClientRect().top > top)) ?? sentences[0]);
}

/** @param {1 | -1} step */
function stepInside(step) {
  if (subject?.kind === "draft") return draftAt(subject.start, step);
  const sentence = subject && sentenceAt(subject.start);
  if (!sentence) return;
  const stops = [sentence, ...all(sentence, ".e")];
  goTo(stops.at((stops.findIndex((stop) => stop.matches(".selected")) + step) % stops.length));
}

/** @param {1 | -1} step */
function stepDoubt(step) {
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

/** @param {string | undefined} label */
async function relabel(label) {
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
  if (subject.kind === "draft") return select(draftOf(resized));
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
  if (kind === "draft") return;
  if (doubt !== undefined) stepDoubt(1);
  else if (kind === "sentence") stepSentence(1);
  else stepInside(1);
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

/** @param {"undo" | "redo"} direction */
async function rewind(direction) {
  await send(direction, { method: "POST" });
  select(subject);
}

/** @param {Span & { action: string, label?: string }} correction */
function correct(correction) {
  return send("corrections", posting(correction));
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  /** @type {Shown} */
  const shown = await call(`reviews/${review.id}/${path}`, request);
  // If another tab has made changes too, the parts in the reply are not all that differ.
  show(shown.review.revision === review.revision + 1 ? shown : await call(`reviews/${review.id}/view`));
  one("#alert").hidden = true;
}

/** @param {Shown} shown */
function show(shown) {
  review = shown.review;
  for (const html of shown.html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    const part = /** @type {Element} */ (template.content.firstElementChild);
    document.getElementById(part.id)?.replaceWith(part);
  }
  applyFilters(one("#d1"));
  markPlace(one("#d1"));
  document.title = review.title;
  const { checked, sentences, corrections, undone } = review;
  const hint = corrections ? "Saved." : "Click a sentence or a name to see why, or to correct it.";
  const more = element("span", { class: "wide" }, ` checked. ${hint}`);
  one("#progress").replaceChildren(`${checked} of ${sentences}`, more);
  Object.assign(one("#toolbar progress"), { max: sentences || 1, value: checked });
  one("#undo").toggleAttribute("disabled", !corrections);
  one("#redo").toggleAttribute("disabled", !undone);
}
