// Building and finding elements. Strings always become text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function one(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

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
    one("#alert span").textContent = `${what}: ${messageOf(error)}`;
    one("#alert").hidden = false;
  };
}
