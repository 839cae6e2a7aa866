// Handing things to the device: the clipboard, a file, a style sheet.

import { html } from "lit-html";
import { dialog, toast } from "./notices.js";

/**
 * Copy text. Where the browser refuses, show it to be copied by hand.
 * @param {string} text
 * @param {string} done what to say afterwards
 */
export async function copyText(text, done = "Copied") {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    const select = (/** @type {Event} */ event) =>
      /** @type {HTMLTextAreaElement} */ (event.target).select();
    dialog(
      "Copy this",
      html`<textarea readonly rows="5" aria-label="Text to copy" .value=${text} @focus=${select}></textarea>`,
    );
  }
}

/**
 * @param {string} name
 * @param {string} type such as "text/csv"
 * @param {BlobPart} content
 */
export function download(name, type, content) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** @param {string} css a screen's own styles, added once when its module loads */
export function adoptStyles(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
