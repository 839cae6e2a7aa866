// The one Share control, and buttons that copy.

import { html } from "lit-html";
import { typingAnswered } from "../core/typing.js";
import { copyText } from "./device.js";
import { icon } from "./icons.js";
import { toast } from "./notices.js";

/**
 * One way of passing something on or keeping it. `run` is called within the tap.
 * @typedef {{ label: string, icon: string, hint?: string, run(): unknown }} Way
 */
/**
 * @typedef {object} Shared
 * @property {string} link a canonical fragment
 * @property {string} [text] a sentence to go with it
 * @property {() => Way[] | Promise<Way[]>} [ways] besides the link itself
 */

/**
 * @param {Shared & { label?: string, disabled?: boolean, latest?(): Promise<Shared> }} shared
 *   `latest` gives what to share in its place, while that is still being worked out
 */
export function shareButton({ label = "Share", disabled, latest, ...shared }) {
  const open = () =>
    import("./share-sheet.js")
      .then(async ({ showShareSheet }) => showShareSheet((await latest?.()) ?? shared))
      .catch(() => toast("That did not load. Check your connection."));
  return html`<button class="button share-button" aria-haspopup="dialog" ?disabled=${disabled}
    @click=${open}>${icon("share")}${label}</button>`;
}

/**
 * A button that makes some text and copies it.
 * @param {unknown} label
 * @param {() => Promise<string | undefined> | string | undefined} make undefined copies nothing
 * @param {{ done?: string, primary?: boolean, disabled?: boolean }} options
 */
export function copyButton(label, make, { done, primary, disabled } = {}) {
  return html`<button type="button" class="button ${primary ? "primary" : ""}" data-copies ?disabled=${disabled}
    @click=${() => copyText(typingAnswered().then(make), done)}>${label}</button>`;
}
