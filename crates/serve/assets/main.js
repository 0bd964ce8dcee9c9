// Chooses the view that an address names, and sets up what is common to all of them.

/** @import { View } from "./router.js" */
import "./page.js";
import { alertAs } from "./alerts.js";
import { checkFiles, openCheck } from "./check.js";
import { dropSecondClick } from "./clicks.js";
import { around, one } from "./dom.js";
import { openCites } from "./judgment/citator.js";
import { openJudgment } from "./judgment/view.js";
import { openLibrary } from "./library/view.js";
import { isSaving, saved } from "./review/session.js";
import { stopReview } from "./review/view.js";
import { navigate, startRouting } from "./router.js";
import { addFiles, filesIn, isUploading } from "./uploads.js";

/** @type {View} */
async function open(query, signal) {
  await saved();
  stopReview();
  if (query.has("judgment") || query.has("review")) return openJudgment(query, signal);
  if (query.has("cites")) return openCites(query, signal);
  return query.has("check") ? openCheck() : openLibrary(query, signal);
}

addEventListener("click", dropSecondClick, { capture: true });
document.addEventListener("click", (event) => {
  const notice = around(around(event.target, "[data-dismiss]"), "#alert, #uploads, #deleted");
  if (notice) notice.hidden = true;
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  if (!form.matches("[role=search]")) return;
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  navigate(`?${new URLSearchParams(fields.filter(([name, value]) => value || ["cites", "like"].includes(name)))}`);
});
one("#unlock").addEventListener("submit", () => {
  sessionStorage.setItem("token", /** @type {HTMLInputElement} */ (one("#unlock input")).value.trim());
  location.reload();
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  // A draft is checked, and never kept.
  filesIn(event.dataTransfer).then(one("#check").hidden ? addFiles : checkFiles).catch(alertAs("Not read"));
});
addEventListener("beforeunload", (event) => (isUploading() || isSaving()) && event.preventDefault());

startRouting(open);
