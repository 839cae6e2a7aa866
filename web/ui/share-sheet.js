// Every way of passing a link on: the clipboard, another app, a QR code, and what features add.

import { html, nothing } from "lit-html";
import { problemFrom } from "../core/problems.js";
import { fullUrl } from "../core/router.js";
import { call } from "../engine/engine.js";
import controls from "../generated/roll.json";
import { copyText } from "./device.js";
import { icon } from "./icons.js";
import { alert, dialog } from "./notices.js";
import { qrCode } from "./qr.js";

/** @import { Shared, Way } from "./share.js" */

/** @param {Shared} shared */
export async function showShareSheet({ link, text = "", ways }) {
  const url = fullUrl(link);
  const copy = () => copyText(url, "Link copied");
  const send = () =>
    navigator
      .share({ text, url })
      .catch((error) => (error.name === "AbortError" ? undefined : copy()));
  /** @type {Way[]} */
  const plain = [
    { label: "Copy link", icon: "link", run: copy },
    ...("share" in navigator ? [{ label: "Send to an app", icon: "share", run: send }] : []),
    { label: "QR code", icon: "qr", run: () => showQr(url) },
  ];
  // The sheet opens whole, so that nothing in it moves under a thumb.
  const more = (await ways?.()) ?? [];
  /** @type {(way: Way, index: number) => unknown} */
  const wayView = ({ label, hint, run, ...way }, index) => {
    const choose = () => {
      close();
      run();
    };
    return html`<button class="button way" aria-label=${label} aria-describedby=${hint ? `way-${index}` : nothing}
      @click=${choose}>${icon(way.icon)}<span>${label}
        ${hint ? html`<small id="way-${index}">${hint}</small>` : nothing}</span></button>`;
  };
  const { close } = dialog(
    "Share",
    html`${text ? html`<p class="small muted">${text}</p>` : nothing}${lengthWarning(url.length)}
      <div class="plain-ways">${plain.map(wayView)}</div>
      ${more.length ? html`<div class="ways">${more.map(wayView)}</div>` : nothing}`,
  );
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
