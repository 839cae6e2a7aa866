// How Python's start is going, and the offer of a new release.

import { html, nothing, render } from "lit-html";
import { onStatus, retry } from "../engine/engine.js";
import { applyUpdate, goOffline, onUpdate } from "../engine/updates.js";

/** A visitor who rolls nothing still gets the site stored, after this many milliseconds. */
const IDLE_MS = 5_000;

export function showStatus() {
  const root = /** @type {HTMLElement} */ (document.getElementById("status"));
  /** @type {import("../engine/engine.js").Status} */
  let status;
  let updateIsReady = false;
  const draw = () => render([starting(status), updateIsReady ? update() : nothing], root);
  onStatus((now) => {
    status = now;
    document.documentElement.dataset.engine = status.state;
    if (status.state === "ready") setTimeout(goOffline, IDLE_MS);
    draw();
  });
  onUpdate(() => {
    updateIsReady = true;
    draw();
  });
}

/** @param {import("../engine/engine.js").Status} status */
function starting({ state, progress, message }) {
  if (state === "ready") return nothing;
  if (state === "loading") {
    return html`<progress class="loading" aria-label="Loading the rules" .value=${progress}></progress>`;
  }
  return html`<div class="alert banner" role="alert">
    <p>${message}</p><button class="button" @click=${retry}>Try again</button></div>`;
}

function update() {
  return html`<div class="notice banner" role="status">
    <p>A new version of Sixfold is ready.</p>
    <button class="button" @click=${applyUpdate}>Update</button></div>`;
}
