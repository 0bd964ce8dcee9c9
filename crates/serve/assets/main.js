// Opens the list of judgments, or the one that the address names.

import { Unauthorized } from "./api.js";
import { alertAs, one } from "./dom.js";
import { openHome } from "./home.js";
import { openReview } from "./review.js";

one("#alert button").addEventListener("click", () => (one("#alert").hidden = true));
one("#unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", /** @type {HTMLInputElement} */ (one("#unlock input")).value.trim());
  location.reload();
});

const id = new URLSearchParams(location.search).get("review");
(id ? openReview(id) : openHome()).catch((error) => {
  if (error instanceof Unauthorized) one("#unlock").hidden = false;
  else alertAs("Not opened")(error);
});
