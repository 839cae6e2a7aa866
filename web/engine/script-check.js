// Speaks up when the page's own script never ran: it did not download, or the browser is too old
// to read it. The build writes this into the page, so it keeps to syntax that old browsers know.

import { reloadAfresh } from "./reload.js";

addEventListener("load", () => {
  if (document.documentElement.dataset.engine) return;
  const banner = document.createElement("div");
  banner.className = "alert banner";
  banner.setAttribute("role", "alert");
  banner.appendChild(document.createElement("p")).textContent =
    "Sixfold did not load. It needs a connection the first time, " +
    "and Chrome 112, Firefox 114, Safari 16.4 or later.";
  const button = banner.appendChild(document.createElement("button"));
  button.className = "button";
  button.textContent = "Try again";
  button.onclick = reloadAfresh;
  /** @type {HTMLElement} */ (document.getElementById("status")).appendChild(banner);
});
