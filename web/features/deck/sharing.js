// Taking the deck away: trimmed to fit, or as a link.

import { html } from "lit-html";
import { fold } from "../../ui/controls.js";
import { copyText, download } from "../../ui/device.js";
import { shareButton } from "../../ui/share.js";

/** @import { deck } from "#contract" */

/** @param {deck.DeckCheck} check */
export function fitView({ trimming, exports }) {
  const copies = exports.map(
    ({ game, text }) =>
      html`<button class="button" @click=${() => copyText(text, `${game} list copied`)}>Copy for ${game}</button>`,
  );
  const files = exports.map(
    ({ game, file, text }) =>
      html`<button class="button" @click=${() => download(file, "text/plain", text)}>Save for ${game}</button>`,
  );
  const list = html`<textarea readonly rows="10" aria-label="The trimmed list" .value=${exports[0].text}></textarea>
    <div class="pair">${files}</div>`;
  return html`<section class="card stack" aria-labelledby="deck-fit">
    <h2 id="deck-fit">Make it fit</h2>
    <p>${trimming}</p>
    <div class="pair">${copies}</div>
    ${fold("The trimmed list", list)}
  </section>`;
}

/** @param {deck.DeckView} view */
export const shareView = ({ link, noLink, check }) =>
  noLink
    ? html`<p class="small muted">${noLink}</p>`
    : shareButton({ link, text: check?.summary ?? "" });
