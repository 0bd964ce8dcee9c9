// Taking in judgments, and listing those under review.

/** @import { Failure, Summary } from "./api.js" */
import { call, download, posting } from "./api.js";
import { alertAs, element, messageOf, one } from "./dom.js";

/** @typedef {Summary | Failure} Entry */

export async function openHome() {
  await refresh();
  one("#home").hidden = false;

  const files = /** @type {HTMLInputElement} */ (one("#files"));
  files.addEventListener("change", () => {
    takeFiles(files.files);
    files.value = "";
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    takeFiles(event.dataTransfer.files);
  });
  one("#paste").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = /** @type {HTMLTextAreaElement} */ (one("#paste textarea")).value;
    take([["Pasted text", posting({ id: "Pasted text", text })]]).catch(alertAs("Not added"));
  });
  one("#export").addEventListener("click", () => {
    download("export", "corrections.jsonl").catch(alertAs("Not exported"));
  });
}

/** @param {FileList | null} files */
function takeFiles(files) {
  // A slice drops the browser's guess at the file's type: the server goes by content.
  take([...(files ?? [])].map((file) => [file.name, { method: "POST", body: file.slice() }])).catch(alertAs("Not added"));
}

/**
 * Uploads one after another, and opens the judgment if there is just one.
 * @param {[string, RequestInit][]} uploads
 */
async function take(uploads) {
  /** @type {Entry[]} */
  const entries = [];
  one("#uploads").replaceChildren();
  for (const [name, request] of uploads) {
    const line = one("#uploads").appendChild(element("li", {}, `Reading ${name}…`));
    /** @type {Entry[]} */
    const added = await call(`reviews?${new URLSearchParams({ name })}`, request).catch((error) => [
      { id: name, error: { kind: "request", message: messageOf(error) } },
    ]);
    line.replaceWith(...added.flatMap((entry) => ("error" in entry ? failed(entry) : [])));
    entries.push(...added);
    await refresh();
  }
  if (entries.length === 1 && !("error" in entries[0])) location.assign(`?review=${entries[0].id}`);
}

async function refresh() {
  /** @type {Entry[]} */
  const entries = await call("reviews");
  one("#reviews").replaceChildren(...entries.map((entry) => ("error" in entry ? failed(entry) : row(entry))));
  one("#shelf").hidden = entries.length === 0;
  one("#export").toggleAttribute("disabled", !entries.some((entry) => "corrections" in entry && entry.corrections));
}

/**
 * @param {Failure} failure
 * @returns {HTMLElement}
 */
function failed({ id, error }) {
  return element("li", { class: "failed" }, `${id}: ${error.message}`);
}

/**
 * @param {Summary} summary
 * @returns {HTMLElement}
 */
function row({ id, name, title, sentences, checked, corrections }) {
  const remove = element("button", { type: "button", "aria-label": `Delete ${name}` }, "Delete");
  remove.addEventListener("click", () => {
    if (corrections && !confirm(`Delete ${name} and your corrections to it? This cannot be undone.`)) return;
    call(`reviews/${id}`, { method: "DELETE" }).then(refresh).catch(alertAs("Not deleted"));
  });
  const details = element("small", {}, `${name === title ? "" : `${name} · `}${checked} of ${sentences} sentences checked`);
  return element(
    "li",
    {},
    element("a", { href: `?review=${id}` }, element("b", {}, title), details),
    element("progress", { value: String(checked), max: String(sentences || 1) }),
    remove,
  );
}
