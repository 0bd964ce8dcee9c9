// Calls to the server.

/**
 * @typedef {{ id: string, name: string, title: string, sentences: number, checked: number,
 *   corrections: number, undone: number, revision: number }} Summary
 * @typedef {{ id: string, error: { kind: string, message: string } }} Failure
 * @typedef {{ review: Summary, html: string[] }} Shown
 * @typedef {{ label: string, name: string, class: string }} Label
 * @typedef {{ roles: Label[], entities: Label[] }} Labels
 */

export class Unauthorized extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function request(path, options = {}) {
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token ? { Authorization: `Bearer ${token}` } : {}) };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch((error) => {
    throw options.signal?.aborted ? error : new Error("the server does not answer; is peshkar serve running?");
  });
  if (response.ok) return response;
  const { error } = /** @type {Failure} */ (await response.json());
  throw new (response.status === 401 ? Unauthorized : Error)(error.message);
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
export async function call(path, options) {
  const response = await request(path, options);
  return response.status === 204 ? /** @type {T} */ (undefined) : response.json();
}

/**
 * @param {object} value
 * @returns {RequestInit}
 */
export function posting(value) {
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
}

/**
 * Saves a reply as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await request(path)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
