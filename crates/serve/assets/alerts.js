// Telling the user what went wrong.

import { one } from "./dom.js";

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} what
 * @returns {(error: unknown) => void}
 */
export function alertAs(what) {
  return (error) => {
    if (error instanceof DOMException && error.name === "AbortError") return;
    one("#alert span").textContent = `${what}: ${messageOf(error)}`;
    one("#alert").hidden = false;
  };
}

export function clearAlert() {
  one("#alert").hidden = true;
}
