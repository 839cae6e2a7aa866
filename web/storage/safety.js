/** Telling the user when nothing can be saved, and asking the browser to keep what is. */
import { html, nothing, render } from "lit-html";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { onChange, ready, storageFault } from "./store.js";

const CAUSES = {
  full: "this browser's storage is full",
  blocked: "this browser blocks storage",
  newer: "a newer version of it holds your data, so reload the page",
};
const WORTH_KEEPING = ["characters", "favourites", "campaigns", "seals"];

export function watchStorage() {
  const root = document.createElement("div");
  let dismissed = false;
  const draw = () => {
    const fault = storageFault();
    dismissed &&= Boolean(fault);
    render(fault && !dismissed ? banner(CAUSES[fault]) : nothing, root);
  };
  const dismiss = () => {
    dismissed = true;
    draw();
  };
  /** @param {string} cause */
  const banner = (cause) => html`<div class="alert banner cannot-save" role="alert">
    <p>Sixfold cannot save: ${cause}. Rolling still works. What is new lasts until this tab closes,
      unless you <a href="#/table?backup">back it up</a>.</p>
    <button class="button quiet square" aria-label="Hide this warning" @click=${dismiss}>
      ${icon("close")}</button></div>`;
  document.querySelector("main")?.prepend(root);
  onChange(draw);

  // Some browsers put this to the user, so it waits until there is something to lose.
  ready.then(() => {
    const stop = onChange((kinds) => {
      if (!kinds.some((kind) => WORTH_KEEPING.includes(kind))) return;
      stop();
      navigator.storage?.persist?.().catch(() => false);
    });
  });
}

/**
 * Say how a save went.
 * @param {boolean} saved
 * @param {string} done
 */
export function toastSaved(saved, done) {
  toast(saved ? done : "Not saved: it is kept only until this tab closes.");
}
