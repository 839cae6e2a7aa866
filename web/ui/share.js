// Passing a link on: the clipboard, the system's share sheet, or a QR code.

import { html, nothing } from "lit-html";
import { problemFrom } from "../core/problems.js";
import { fullUrl } from "../core/router.js";
import { call } from "../engine/engine.js";
import controls from "../generated/roll.json";
import { copyText } from "./device.js";
import { icon } from "./icons.js";
import { alert, dialog } from "./notices.js";

const QR_MARGIN = 4;

/**
 * @param {string} link a canonical fragment
 * @param {string} text a sentence to go with it in the share sheet
 */
export function shareBar(link, text = "") {
  const url = fullUrl(link);
  const copy = () => copyText(url, "Link copied");
  const share = () =>
    navigator
      .share({ text, url })
      .catch((error) => (error.name === "AbortError" ? undefined : copy()));
  return html`<div class="share">
      <button class="button" @click=${copy}>${icon("link")}Copy link</button>
      ${"share" in navigator ? html`<button class="button" @click=${share}>${icon("share")}Share</button>` : nothing}
      <button class="button" @click=${() => showQr(url)}>${icon("qr")}QR code</button>
    </div>
    ${lengthWarning(url.length)}`;
}

/** @param {number} length */
function lengthWarning(length) {
  const { chat, qr } = controls.limits;
  if (length <= chat) return nothing;
  return html`<p class="notice">This link has ${length.toLocaleString("en")} characters: too long for a
    ${chat.toLocaleString("en")}-character chat message${length > qr ? " or a QR code" : ""}.</p>`;
}

/** @param {string} url */
async function showQr(url) {
  const { show } = dialog(
    "Scan to open this link",
    html`<p class="qr muted">Drawing the code…</p>`,
  );
  try {
    show(qrCode((await call("roll.qr", { text: url })).rows));
  } catch (error) {
    show(alert((await problemFrom(error)).message));
  }
}

/** @param {string[]} rows */
function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const size = rows.length + 2 * QR_MARGIN;
  return html`<svg class="qr qr-code" role="img" aria-label="QR code of the link"
    viewBox="${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}"><path d=${runs.join("")} /></svg>`;
}
