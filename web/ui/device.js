// Handing things to the device: the clipboard, a file, a style sheet.

import { html } from "lit-html";
import { dialog, toast } from "./notices.js";

/**
 * Copy text. Where the browser refuses, show it to be copied by hand.
 * Call this within the tap, even if the text is still to come: Safari refuses a later write.
 * @param {string | Promise<string | undefined>} text undefined copies nothing
 * @param {string} done what to say afterwards
 */
export async function copyText(text, done = "Copied") {
  try {
    await (typeof text === "string" ? navigator.clipboard.writeText(text) : writeLater(text));
    toast(done);
  } catch {
    const shown = await text;
    if (shown === undefined) return;
    const select = (/** @type {Event} */ event) =>
      /** @type {HTMLTextAreaElement} */ (event.target).select();
    dialog(
      "Copy this",
      html`<textarea readonly rows="5" aria-label="Text to copy" .value=${shown} @focus=${select}></textarea>`,
    );
  }
}

/** @param {Promise<string | undefined>} coming */
async function writeLater(coming) {
  // Firefox has ClipboardItem from version 127, and before that allows a late write.
  if (!globalThis.ClipboardItem) {
    return navigator.clipboard.writeText((await coming) ?? (await Promise.reject()));
  }
  const blob = coming.then((text) =>
    text === undefined ? Promise.reject() : new Blob([text], { type: "text/plain" }),
  );
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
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
