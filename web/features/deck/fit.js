// Taking the deck away: trimmed to fit, or as a link.

import { html } from "lit-html";
import { fold } from "../../ui/controls.js";
import { copyText, download } from "../../ui/device.js";
import { stepsView } from "../../ui/result.js";
import { shareBar } from "../../ui/share.js";

/** @import { About, Result } from "./types.js" */

const GAMES = { arena: "Arena", mtgo: "MTGO" };

/** @param {Result} result */
export function fitView({ trimming, exports }) {
  const games = Object.entries(GAMES);
  const copies = games.map(
    ([form, game]) =>
      html`<button class="button" @click=${() => copyText(exports[form], `${game} list copied`)}>Copy for ${game}</button>`,
  );
  const files = games.map(
    ([form, game]) =>
      html`<button class="button" @click=${() => download(`deck-${form}.txt`, "text/plain", exports[form])}>Save for ${game}</button>`,
  );
  return html`<section class="card stack" aria-labelledby="deck-fit">
    <h2 id="deck-fit">Make it fit</h2>
    <p>${trimming}</p>
    <div class="pair">${copies}${files}</div>
    ${fold("The trimmed list", html`<textarea readonly rows="10" aria-label="The trimmed list" .value=${exports.arena}></textarea>`)}
  </section>`;
}

/** @param {Result} result */
export function shareView({ link, noLink, summary }) {
  const bar = (/** @type {string} */ fragment) =>
    html`<p class="small muted">The link holds the deck, its rule and its rarities, so it needs no lookup.</p>
      ${shareBar(fragment, summary)}`;
  return html`<section class="card stack" aria-labelledby="deck-share">
    <h2 id="deck-share">Share</h2>${link ? bar(link) : html`<p class="notice">${noLink}</p>`}
  </section>`;
}

/** @param {About} about */
export function smallPrint({ rulings, credits }) {
  return html`${fold("How cards are counted", stepsView(rulings.map((text) => ({ text, ruling: true }))))}
    <p class="small muted">${credits}</p>`;
}
