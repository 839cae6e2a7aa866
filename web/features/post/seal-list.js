// The sealed rolls in which this device has a part, the open ones first.

import { html, nothing } from "lit-html";
import { fold } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

/** @import { Row, SealSession } from "./seal-session.js" */

/** @type {Record<string, string>} */
const STANDINGS = {
  "await-reply": "Waiting for the player’s reply",
  reveal: "Your turn to reveal",
  "await-reveal": "Waiting for the GM to reveal",
  done: "Revealed",
};

/**
 * @param {SealSession} session
 * @param {Row[]} rows
 */
export function listView(session, rows) {
  const open = rows.filter(({ turn }) => turn !== "done");
  const done = rows.filter(({ turn }) => turn === "done");
  /** @param {Row[]} some */
  const list = (some) =>
    html`<ul class="plain-list">${some.map((row) => rowView(session, row))}</ul>`;
  return html`<h2>Open</h2>
    ${open.length ? list(open) : html`<p class="muted">No sealed roll is open on this device.</p>`}
    ${done.length ? fold("Revealed", list(done), { badge: done.length }) : nothing}`;
}

/**
 * @param {SealSession} session
 * @param {Row} row
 */
function rowView(session, row) {
  const { link, turn, name, about, code } = row;
  const words = html`<a href=${link}><b>${STANDINGS[turn]}</b>
    <span class="small">${name ? html`<bdi>${name}</bdi>: ` : nothing}${about}</span>
    <code class="muted">${code}</code></a>`;
  return html`<li class="card seal-row">${link ? words : html`<p class="small">${about}</p>`}
    <button class="button quiet square" aria-label="Forget ${code ?? "this record"}" title="Forget"
      @click=${() => session.forget(row)}>${icon("close")}</button></li>`;
}
