// Asks for the ready answers of the link's game while the page's scripts are still on their way.
// The build writes this into the page.

import { release } from "./release.js";

const mode = location.hash.replace(/^#v1\/|\?.*/g, "");
if (Object.keys(release.ready).includes(mode)) {
  const link = document.head.appendChild(document.createElement("link"));
  link.rel = "modulepreload";
  link.href = release.ready[mode];
}
