// Calls to the server, and the shapes of its replies.

/**
 * @typedef {{ id: string, name: string, title: string, sentences: number, checked: number,
 *   corrections: number, undone: number, revision: number }} Summary
 * @typedef {{ id: string, error: { kind: string, message: string }, candidates?: Cited[] }} Failure
 * @typedef {{ action: string, start?: number, end?: number, [key: string]: unknown }} Correction
 * @typedef {{ review: Summary, html: string[], answers: Record<string, string[]>,
 *   correction: Correction | null }} Shown
 * @typedef {{ label: string, name: string, class: string }} Label
 * @typedef {{ roles: Label[], entities: Label[] }} Labels
 * @typedef {{ id: string, key: string, title: string, court: string | null, date: string | null,
 *   citations: string[], case_numbers: string[], outcome: string | null, has_text: boolean }} Card
 * @typedef {{ start: number, text: string, partial: boolean, paragraph: string | null,
 *   page: number | null, voice: string, marks: [number, number][] }} Passage
 * @typedef {{ value: string, count: number }} Count
 * @typedef {{ total: number, library_size: number, relaxed: boolean,
 *   hits: (Card & { passages: Passage[] })[], counts: Record<string, Count[]> | null }} Results
 * @typedef {{ name: string | null, citations: string[], year: number | null, card: Card | null }} Cited
 * @typedef {Card & { treatment: string, cited_by: string[], passage: Passage | null }} Citing
 * @typedef {{ case: Cited, library_size: number, citing: Citing[],
 *   quoted: { passage: Passage, count: number }[] }} CitedBy
 */

/** The server answered, with an error. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor({ error, candidates = [] }) {
    super(error.message);
    this.kind = error.kind;
    this.candidates = candidates;
  }
}

/**
 * @param {unknown} error
 * @param {string} kind
 * @returns {error is Refusal}
 */
export function isRefusal(error, kind) {
  return error instanceof Refusal && error.kind === kind;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(path, options = {}) {
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token ? { Authorization: `Bearer ${token}` } : {}) };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch((error) => {
    throw options.signal?.aborted ? error : new Error("the server does not answer; is peshkar serve running?");
  });
  if (response.ok) return response;
  throw new Refusal(await response.json());
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
export async function call(path, options) {
  const response = await request(path, options);
  const reply = response.status === 204 ? undefined : await response.json();
  options?.signal?.throwIfAborted();
  return reply;
}

/**
 * @param {object} value
 * @param {AbortSignal} [signal]
 * @returns {RequestInit}
 */
export function posting(value, signal) {
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value), signal };
}

/**
 * A slice drops the browser's guess at the file's type: the server goes by content.
 * @param {File} file
 * @returns {RequestInit}
 */
export function sending(file) {
  return { method: "POST", body: file.slice() };
}

/**
 * Saves a reply as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} name
 * @param {RequestInit} [options]
 */
export async function download(path, name, options) {
  save(await (await request(path, options)).blob(), name);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
