// Checking the authorities of a draft. The findings stay while the user looks at their sources.

/** @import { Card, Passage } from "./api.js" */
import { messageOf } from "./alerts.js";
import { call, posting, sending } from "./api.js";
import { element, one } from "./dom.js";
import { TREATMENTS, counted, entryOf } from "./words.js";

/**
 * @typedef {{ kind: string, fault: boolean, text: string, paragraph: string | null, message: string,
 *   source: (Card & { passage: Passage | null }) | null }} Finding
 * @typedef {{ id: string, cases: number, cases_found: number, library_size: number, findings: Finding[] }} Report
 */

/** @type {Record<string, string>} */
const KINDS = {
  ...TREATMENTS, impossible: "Cannot exist", mismatch: "Wrong citation", misquoted: "Misquoted",
  replaced: "Replaced", not_in_library: "Not in your library",
};

let checking = new AbortController();

/** @returns {[string, string]} */
export function openCheck() {
  return ["#check", "Check a draft"];
}

/** @param {File[]} files */
export function checkFiles(files) {
  if (files.length) void check(files.map((file) => [file.name, sending(file)]));
}

/** @param {[string, RequestInit][]} drafts */
async function check(drafts) {
  checking.abort();
  const { signal } = (checking = new AbortController());
  one("#findings").replaceChildren();
  for (const [name, request] of drafts) {
    const status = one("#findings").appendChild(element("p", { class: "verdict" }, `Checking ${name}…`));
    try {
      status.replaceWith(...reportOf(await call(`check?${new URLSearchParams({ name })}`, { ...request, signal })));
    } catch (error) {
      status.textContent = `${name} was not checked: ${messageOf(error)}`;
    }
  }
}

/**
 * @param {Report} report
 * @returns {HTMLElement[]}
 */
function reportOf({ id, cases, cases_found, library_size, findings }) {
  const faults = findings.filter((finding) => finding.fault);
  const notes = findings.filter((finding) => !finding.fault);
  const verdict = faults.length ? `${counted(faults.length, "fault")} found` : "No fault found";
  const reach = `Your library of ${counted(library_size, "judgment")} has ${cases_found} of the ${counted(cases, "case")} cited.`;
  const caution = cases_found < cases ? " The others may well exist: look them up elsewhere." : "";
  return [
    element("h2", { class: "verdict" }, `${id}: ${verdict}`),
    element("p", { class: "quiet" }, reach + caution),
    element("ol", { class: "entries" }, ...[...faults, ...notes].map(findingOf)),
  ];
}

/**
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function findingOf({ kind, fault, text, paragraph, message, source }) {
  return element(
    "li",
    { class: fault ? "finding fault" : "finding" },
    element("p", {}, element("b", {}, KINDS[kind] ?? kind), paragraph ? ` at ¶ ${paragraph} of the draft` : ""),
    element("p", { class: "drafted" }, text),
    element("p", {}, message),
    source ? element("ul", { class: "entries" }, entryOf(source, source.passage ? [source.passage] : [])) : "",
  );
}

const chooser = /** @type {HTMLInputElement} */ (one("#draft-file"));
chooser.addEventListener("change", () => {
  checkFiles([...(chooser.files ?? [])]);
  chooser.value = "";
});
one("#draft").addEventListener("submit", () => {
  const text = /** @type {HTMLTextAreaElement} */ (one("#draft textarea")).value;
  void check([["Your draft", posting({ id: "Your draft", text })]]);
});
