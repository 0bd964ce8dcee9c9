// Deleting judgments and putting them back, naming damaged ones, and exporting corrections.

/** @import { Failure, Summary } from "../api.js" */
import { alertAs } from "../alerts.js";
import { call, isRefusal, request, save } from "../api.js";
import { element, one } from "../dom.js";
import { refresh } from "../router.js";
import { counted } from "../words.js";

/**
 * The library erases a judgment at once. Until the page is closed, it has a copy to put back.
 * @type {{ key: string, title: string, backup: Blob }[]}
 */
const deleted = [];

/**
 * @param {string} key
 * @param {string} title
 * @returns {HTMLElement}
 */
export function deleteButton(key, title) {
  const button = element("button", { type: "button", class: "delete", "aria-label": `Delete ${title}` }, "Delete");
  button.addEventListener("click", () => {
    button.disabled = true;
    remove(key, title).catch(alertAs("Not deleted")).finally(() => (button.disabled = false));
  });
  return button;
}

/**
 * @param {string} key
 * @param {string} title
 */
async function remove(key, title) {
  const backup = await request(`library/${key}/backup`).then((reply) => reply.blob(), (error) => {
    if (!isRefusal(error, "store")) throw error;
  });
  if (!backup && !confirm(`Delete ${title}? It cannot be read, so this cannot be undone.`)) return;
  await call(`library/${key}`, { method: "DELETE" });
  if (backup) deleted.push({ key, title, backup });
  offerUndo();
  one("#restore").focus({ preventScroll: true });
}

async function restore() {
  const last = deleted.at(-1);
  if (!last) return;
  await call(`library/${last.key}/backup`, { method: "PUT", body: last.backup });
  if (deleted.includes(last)) deleted.splice(deleted.indexOf(last), 1);
  offerUndo();
}

function offerUndo() {
  one("#deleted").hidden = !deleted.length;
  one("#deleted p").textContent = `Deleted ${deleted.at(-1)?.title ?? ""}.`;
  void refresh("#library");
}

/**
 * @param {boolean} isFirstPage A search has no use for them.
 * @param {AbortSignal} signal
 */
export async function showReviews(isFirstPage, signal) {
  /** @type {(Summary | Failure)[]} */
  const entries = isFirstPage ? await call("reviews", { signal }) : [];
  const damaged = entries.filter((entry) => "error" in entry);
  const corrected = entries.filter((entry) => "corrections" in entry).filter((entry) => entry.corrections);
  one("#damaged").hidden = !damaged.length;
  one("#damaged ul").replaceChildren(...damaged.map(({ id, error }) =>
    element("li", {}, element("span", {}, error.message), deleteButton(id, "this damaged judgment"))));
  one("#corrected").hidden = !corrected.length;
  one("#corrected summary").textContent = `Your corrections to ${counted(corrected.length, "judgment")}`;
  one("#corrected ul").replaceChildren(...corrected.map(({ id, title, checked, sentences, corrections }) => {
    const progress = element("small", {}, ` ${counted(corrections, "correction")}, ${checked} of ${sentences} sentences checked`);
    return element("li", {}, element("a", { href: `?review=${id}` }, title), progress);
  }));
}

/** The file holds only judgments. Those that could not be read are named on the page. */
async function exportCorrections() {
  const rows = (await (await request("export")).text()).split("\n").filter(Boolean).map((line) => ({ line, ...JSON.parse(line) }));
  save(new Blob(rows.filter((row) => !row.error).map(({ line }) => `${line}\n`)), "corrections.jsonl");
  const causes = rows.filter((row) => row.error).map((row) => row.error.message);
  if (causes.length) alertAs(`${counted(causes.length, "judgment")} left out`)(causes.join("; "));
}

one("#restore").addEventListener("click", () => restore().catch(alertAs("Not put back")));
one("#export").addEventListener("click", () => exportCorrections().catch(alertAs("Not exported")));
