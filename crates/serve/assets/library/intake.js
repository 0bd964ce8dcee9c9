// Choosing files or a folder, and pasting a text.

import { posting } from "../api.js";
import { all, one } from "../dom.js";
import { add, addFiles } from "../uploads.js";

/** The shortest order of a court has more words than this. */
const FEWEST_WORDS = 12;

for (const chooser of /** @type {HTMLInputElement[]} */ (all(document, "#intake [type=file]"))) {
  chooser.addEventListener("change", () => {
    addFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  });
}

const box = /** @type {HTMLTextAreaElement} */ (one("#paste textarea"));
one("#paste").addEventListener("submit", () => {
  const isShort = box.value.trim().split(/\s+/).length < FEWEST_WORDS;
  one("#paste [role=alert]").textContent = isShort ? "That is too short to be a judgment. Paste its whole text." : "";
  if (isShort) return;
  add([{ name: "Pasted text", request: posting({ id: "Pasted text", text: box.value }) }]);
  box.select();
});
