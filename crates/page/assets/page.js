// What a reader can do with every judgment on the page. Listeners sit on the document, so parts of
// a judgment can be replaced at any time.

import { copyClean } from "./copy.js";
import { all, around, one } from "./dom.js";
import { clearFilters, hearAllVoices, toggleFilter } from "./filters.js";
import { followMap, markPlace } from "./map.js";
import { followAuthority, stepMention } from "./mentions.js";
import { currentPlace, followAddress, jumpTo, noteFilters, notePlace, returnTo, targetOf } from "./places.js";

/** Browsers limit how often a history entry may be rewritten. */
const NOTE_PLACE_AFTER_MS = 400;
let noting = 0;

/**
 * @param {HTMLElement} article
 * @param {HTMLElement} button
 */
function press(article, button) {
  const place = currentPlace();
  if (button.dataset.step) return stepMention(article, Number(button.dataset.step));
  if (button.matches(".tags")) button.ariaPressed = String(article.classList.toggle("tagged"));
  else if (button.matches(".show-all")) clearFilters(article);
  else if (button.matches(".hear-all")) hearAllVoices(article);
  else toggleFilter(article, button);
  noteFilters();
  const text = one(".text", article);
  if (!button.dataset.kind || !article.matches(".filtered")) returnTo(place);
  else if (text.getBoundingClientRect().top < 0) text.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const article = around(event.target, ".judgment");
  const control = around(event.target, ".filters button, .notices button, .strip, a[href^='#']");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const target = targetOf(control.getAttribute("href")?.slice(1) ?? "");
  if (target) event.preventDefault();
  if (article && control.dataset.mentions) followAuthority(article, control);
  else if (target) jumpTo(target);
  else if (article && control.matches(".strip")) followMap(article, control, event.clientX);
  else if (article && control.matches("button")) press(article, control);
});

document.addEventListener("scroll", () => {
  const article = around(document.elementFromPoint(innerWidth / 2, innerHeight / 3), ".judgment");
  if (article) markPlace(article);
  clearTimeout(noting);
  noting = setTimeout(notePlace, NOTE_PLACE_AFTER_MS);
});

document.addEventListener("copy", copyClean);
addEventListener("beforeprint", () => all(document, ".card details").forEach((list) => list.setAttribute("open", "")));
addEventListener("popstate", () => clearTimeout(noting));
history.scrollRestoration = "manual";

// A written page ends with its contents. Under the server, the router follows addresses instead.
const contents = document.getElementById("contents");
if (contents) {
  contents.parentElement?.prepend(contents);
  addEventListener("popstate", () => followAddress());
  followAddress();
}
