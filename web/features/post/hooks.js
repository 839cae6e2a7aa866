// Where play by post meets the dice screens.

import { html, nothing } from "lit-html";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";

/**
 * What the actions need of a screen.
 * @typedef {{ result: import("../../ui/result.js").Result | null }} Showing
 */

/** @param {Showing} session */
export function postActions({ result }) {
  if (!result) return nothing;
  /** @param {"showPost" | "showMenu"} name */
  const open = (name) => () =>
    import("./dialogs.js").then(
      (dialogs) => dialogs[name](result),
      () => toast("That did not load. Check your connection."),
    );
  const copy = html`<button class="button" @click=${open("showPost")}>Copy as post</button>`;
  return html`${result.source ? copy : nothing}
    <button class="button" @click=${open("showMenu")}>${icon("seal")}Play by post</button>`;
}
