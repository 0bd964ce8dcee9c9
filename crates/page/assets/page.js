// Filters and navigation for every judgment on the page. Listeners sit on the document, so parts
// of a judgment can be replaced at any time.

/** @typedef {{ roles: Set<string>, types: Set<string>, tagged: boolean }} Choices */

/** @type {WeakMap<HTMLElement, Choices>} */
const choices = new WeakMap();

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function around(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * @param {HTMLElement} article
 * @returns {Choices}
 */
function choicesOf(article) {
  const tagged = Boolean(around(article, "[data-tagged]"));
  const chosen = choices.get(article) ?? { roles: new Set(), types: new Set(), tagged };
  choices.set(article, chosen);
  return chosen;
}

/**
 * Shows the sentences that have a chosen role and mention a chosen type.
 * @param {HTMLElement} article
 */
export function applyFilters(article) {
  const { roles, types, tagged } = choicesOf(article);
  const filtered = roles.size + types.size > 0;
  /** @type {(labels: Set<string>, element: HTMLElement) => boolean} */
  const among = (labels, element) => labels.has(element.dataset.label ?? "");
  /** @type {(element: HTMLElement, hidden: boolean) => void} */
  const hide = (element, hidden) => void element.toggleAttribute("hidden", hidden);

  article.classList.toggle("tagged", tagged);
  article.classList.toggle("by-type", types.size > 0);
  all(article, ".tags").forEach((button) => (button.ariaPressed = String(tagged)));
  const names = [];
  for (const button of all(article, "[data-kind]")) {
    const pressed = among(button.dataset.kind === "roles" ? roles : types, button);
    button.ariaPressed = String(pressed);
    if (pressed) names.push(button.firstElementChild?.textContent);
  }
  if (!filtered && article.querySelector(".showing[hidden]")) return;

  for (const path of all(article, ".strip path")) {
    path.classList.toggle("faded", roles.size > 0 && !among(roles, path));
  }
  for (const entity of all(article, ".e")) entity.classList.toggle("lit", among(types, entity));
  for (const piece of all(article, ".s, .loose")) {
    const wanted = (!roles.size || among(roles, piece)) && (!types.size || piece.querySelector(".lit"));
    hide(piece, !wanted);
  }
  for (const block of all(article, ".leaf, .leaf > p")) {
    hide(block, !block.querySelector(":is(.s, .loose):not([hidden])"));
  }

  const [notice] = all(article, ".showing");
  const showAll = Object.assign(document.createElement("button"), { textContent: "Show all" });
  const [shown, total] = [".s:not([hidden])", ".s"].map((selector) => all(article, selector).length);
  notice.replaceChildren(`Showing ${shown} of ${total} sentences: ${names.join(", ")}.`, showAll);
  hide(notice, !filtered);
}

/** @param {HTMLElement} article */
function clearFilters(article) {
  const { roles, types } = choicesOf(article);
  roles.clear();
  types.clear();
  applyFilters(article);
}

/**
 * Scrolls to part of a judgment's text, lifting any filter that hides it.
 * @param {HTMLElement} element
 * @param {ScrollLogicalPosition} block
 */
export function reveal(element, block) {
  const article = around(element, ".judgment");
  if (article && around(element, "[hidden]")) clearFilters(article);
  element.scrollIntoView({ block });
  // Leaves take their true height only once they are near the screen.
  requestAnimationFrame(() => requestAnimationFrame(() => element.scrollIntoView({ block })));
}

/** @param {HTMLElement} element */
function jumpTo(element) {
  all(document, ".arrived").forEach((last) => last.classList.remove("arrived"));
  reveal(element, "center");
  element.classList.add("arrived");
}

/**
 * Lights every mention of an authority, and goes to the one after the last visited.
 * @param {HTMLElement} link
 */
function nextMention(link) {
  const mentions = (link.dataset.mentions ?? "").split(" ").flatMap((id) => document.getElementById(id) ?? []);
  all(document, ".cited").forEach((entity) => entity.classList.remove("cited"));
  mentions.forEach((entity) => entity.classList.add("cited"));
  const last = mentions.findIndex((entity) => entity.classList.contains("arrived"));
  if (mentions.length) jumpTo(mentions[(last + 1) % mentions.length]);
}

/**
 * @param {HTMLElement} article
 * @param {HTMLElement} strip
 * @param {number} x
 */
function followMap(article, strip, x) {
  const { left, width } = strip.getBoundingClientRect();
  const offset = ((x - left) / width) * Number(article.dataset.length);
  const sentences = all(article, ".s:not([hidden])");
  const target = sentences.find((sentence) => Number(sentence.dataset.end) > offset) ?? sentences.at(-1);
  if (target) jumpTo(target);
}

/**
 * Frames, on the map, the stretch of text that is on screen.
 * @param {HTMLElement} article
 */
export function markPlace(article) {
  const leaves = all(article, ".leaf:not([hidden])");
  const [frame] = all(article, ".here");
  if (!leaves.length) return;
  /** @type {(y: number) => number} */
  const percentAt = (y) => {
    let [low, high] = [0, leaves.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (leaves[middle].getBoundingClientRect().bottom < y) low = middle + 1;
      else high = middle;
    }
    const { top, height } = leaves[low].getBoundingClientRect();
    const [start, end] = [Number(leaves[low].dataset.start), Number(leaves[low].dataset.end)];
    const share = Math.min(1, Math.max(0, (y - top) / height));
    return (100 * (start + share * (end - start))) / Number(article.dataset.length);
  };
  const [from, to] = [percentAt(frame.getBoundingClientRect().bottom), percentAt(innerHeight)];
  frame.style.cssText = `left:${from}%;width:${Math.max(0, to - from)}%`;
}

document.addEventListener("click", (event) => {
  const article = around(event.target, ".judgment");
  const control = around(event.target, "[data-kind], .tags, .showing button, .strip, a[href]");
  if (!article || !control) return;
  const chosen = choicesOf(article);
  const { kind, label = "", mentions } = control.dataset;
  if (kind) {
    const labels = kind === "roles" ? chosen.roles : chosen.types;
    if (!labels.delete(label)) labels.add(label);
    applyFilters(article);
    const [text] = all(article, ".text");
    if (text.getBoundingClientRect().top < 0) text.scrollIntoView();
  } else if (control.matches(".tags")) {
    chosen.tagged = !chosen.tagged;
    applyFilters(article);
  } else if (control.matches("button")) {
    clearFilters(article);
  } else if (control.matches(".strip")) {
    followMap(article, control, event.clientX);
  } else {
    const target = document.getElementById(control.getAttribute("href")?.slice(1) ?? "");
    if (!target || !around(target, ".leaf")) return;
    event.preventDefault();
    // A second entry for this address lets Back return to the place that the reader left.
    history.pushState(null, "");
    if (mentions) nextMention(control);
    else jumpTo(target);
  }
});

document.addEventListener("scroll", () => {
  const article = around(document.elementFromPoint(innerWidth / 2, innerHeight / 2), ".judgment");
  if (article) markPlace(article);
});

addEventListener("beforeprint", () => all(document, ".card details").forEach((list) => list.setAttribute("open", "")));
