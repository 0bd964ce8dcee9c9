// Adding files one after another, whichever view is open, and with a count.

/** @import { Failure } from "./api.js" */
import { alertAs, messageOf } from "./alerts.js";
import { call, sending } from "./api.js";
import { element, one } from "./dom.js";
import { navigate, refresh } from "./router.js";
import { addressOf, counted } from "./words.js";

/**
 * @typedef {{ name: string, request: RequestInit }} Upload
 * @typedef {{ key: string, new: boolean } | Failure} Arrival
 */

/** A list that changed with every file could not be read. */
const REFRESH_MS = 1000;

/** @type {Upload[]} */
let batch = [];

/** @param {File[]} files */
export function addFiles(files) {
  const visible = files.filter((file) => !/(^|\/)\./.test(file.webkitRelativePath));
  if (!visible.length) alertAs("Nothing added")("there is no file in that");
  add(visible.map((file) => ({ name: file.webkitRelativePath || file.name, request: sending(file) })));
}

/**
 * The files that were dropped, and those within any folder among them.
 * @param {DataTransfer} dropped
 * @returns {Promise<File[]>}
 */
export async function filesIn(dropped) {
  // The list is emptied once the event is over, so everything is taken from it first.
  const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const lists = items.map(({ entry, file }) => (entry?.isDirectory ? filesUnder(entry) : file ? [file] : []));
  return (await Promise.all(lists)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const child of some) if (!child.name.startsWith(".")) files.push(...(await filesUnder(child)));
  }
}

/**
 * Joins the batch in hand, or starts one.
 * @param {Upload[]} uploads
 */
export function add(uploads) {
  const isRunning = batch.length > 0;
  uploads.forEach((upload) => batch.push(upload));
  if (!isRunning && batch.length) void run();
}

async function run() {
  const [tray, startedAt] = [one("#uploads"), location.href];
  /** @type {Arrival[]} */
  const arrivals = [];
  let refreshed = 0;
  if (tray.hidden) one("ul", tray).replaceChildren();
  tray.hidden = false;
  document.body.classList.add("uploading");
  for (let done = 0; done < batch.length; done++) {
    const { name, request } = batch[done];
    one("p", tray).textContent = `Adding ${done + 1} of ${batch.length}: ${name}`;
    Object.assign(one("progress", tray), { max: batch.length, value: done });
    /** @type {Arrival[]} */
    const arrived = await call(`library?${new URLSearchParams({ name })}`, request).catch((error) => [
      { id: name, error: { kind: "request", message: messageOf(error) } },
    ]);
    arrivals.push(...arrived);
    one("ul", tray).append(...arrived.flatMap((it) => ("error" in it ? element("li", {}, `${it.id}: ${it.error.message}`) : [])));
    if (done + 1 < batch.length && Date.now() - refreshed > REFRESH_MS) refreshed = refreshLibrary();
  }
  batch = [];
  document.body.classList.remove("uploading");
  one("p", tray).textContent = tally(arrivals);
  const [only] = arrivals;
  if (arrivals.length === 1 && "key" in only && location.href === startedAt) {
    tray.hidden = only.new && !one("ul", tray).hasChildNodes();
    navigate(addressOf(only));
  } else refreshLibrary();
}

/** @returns {number} */
function refreshLibrary() {
  void refresh("#library");
  return Date.now();
}

/**
 * @param {Arrival[]} arrivals
 * @returns {string}
 */
function tally(arrivals) {
  const kept = arrivals.filter((arrival) => "key" in arrival);
  const added = kept.filter((arrival) => arrival.new).length;
  const [known, failed] = [kept.length - added, arrivals.length - kept.length];
  const parts = [`${counted(added, "judgment")} added`, known && `${known} already in your library`, failed && `${failed} not read`];
  return `${parts.filter(Boolean).join(", ")}.`;
}

/** @returns {boolean} */
export function isUploading() {
  return batch.length > 0;
}
