// The verdict, and what stands behind it: a link's word, or a lookup.

import { html, nothing } from "lit-html";
import { icon } from "../../ui/icons.js";
import { device } from "./device.js";
import { BOX } from "./list.js";
import { isLeague, leagueFold, limitsOf, ruleChoices, ruleOf } from "./rule.js";
import { shareView } from "./sharing.js";

/** @import { deck } from "#contract" */
/** @import { DeckSession } from "./session.js" */

export const TONES = { over: "fumble", unknown: "critical", within: "success" };
export const MARKS = { over: "close", unknown: "info", within: "check" };

/** @param {DeckSession} session */
export function verdictView(session) {
  const { view, visit } = session;
  const { progress } = session.request;
  return html`${visit ? visitNotice(session) : nothing}
    <section class="tray deck-tray" aria-label="Verdict" aria-busy=${session.busy}>
      ${view?.check ? verdict(view, view.check) : prompt(session)}
      ${progress === null ? nothing : html`<progress aria-label="Checking the list" .value=${progress}></progress>`}
      ${lookupStatus(session)}${ruleChoices(session)}
    </section>
    ${session.isLeagueOpen || isLeague(session.values) ? leagueFold(session) : nothing}`;
}

/** @param {DeckSession} session */
function visitNotice(session) {
  const { label, who } = session.values;
  const mine = ruleOf(device.draft.values ?? {});
  const isOtherLeague =
    isLeague(mine) && JSON.stringify(mine) !== JSON.stringify(ruleOf(session.values));
  const cautions = session.view?.check?.cautions ?? [];
  return html`<div class="notice stack deck-visit">
    <p><b>A shared deck${who ? html` from <bdi>${who}</bdi>` : nothing}${label ? html`: <bdi>${label}</bdi>` : nothing}.</b></p>
    ${cautions.map((caution) => html`<p class="small">${caution}</p>`)}
    <div class="actions">
      ${session.visit?.afresh ? nothing : html`<button class="button" @click=${() => session.lookUpAfresh()}>Look up afresh on Scryfall</button>`}
      ${isOtherLeague ? html`<button class="button" @click=${() => session.set(mine)}>Judge by my league (${limitsOf(mine).join("·")})</button>` : nothing}
      ${device.draft.text ? html`<a class="button" href="#/deck">Back to my list</a>` : nothing}
    </div></div>`;
}

/** @param {deck.DeckView} view @param {deck.DeckCheck} check */
function verdict(view, { verdict, headline, summary, title, size }) {
  const edit = () => document.getElementById(BOX)?.focus();
  return html`<h2 class="verdict tone-${TONES[verdict]}">${icon(MARKS[verdict])}${headline}</h2>
    <p class="deck-summary">${summary}</p>
    <div class="deck-size">
      <p class="small muted">${title ? html`<bdi>${title}</bdi>: ` : nothing}${size}</p>
      <button class="button deck-edit" @click=${edit}>Edit list</button>${shareView(view)}
    </div>`;
}

/** @param {DeckSession} session */
function prompt({ text, visit, view, problems }) {
  const waiting = (visit || text.trim()) && !problems.length && !view?.refusal;
  return html`<h2 class="verdict long">${waiting ? "Checking…" : "Does your Magic deck fit?"}</h2>
    <p class="deck-summary muted">${view?.rule}</p>`;
}

/** @param {DeckSession} session */
function lookupStatus(session) {
  const { lookup } = session;
  const check = session.view?.check;
  const stop = () => {
    lookup.stop();
    session.change({});
  };
  if (lookup.request.busy) {
    return html`<div class="deck-lookup">
      <div class="stack"><p class="small" role="status">${lookup.notice}</p>
        <progress aria-label="Looking up rarities" .value=${lookup.share}></progress></div>
      <button class="button" @click=${stop}>Stop</button></div>`;
  }
  const shortfall = lookup.shortfall || lookup.request.problem?.message;
  const needed = check?.cards.some((card) => !card.rarity && card.verdict !== "within");
  if (!check?.lookup || !(needed || shortfall)) return nothing;
  return html`<div class="deck-lookup">
    <p class="small" role=${shortfall ? "alert" : nothing}>
      ${shortfall || "A lookup sends the card names to Scryfall."}</p>
    <button class="button" @click=${() => lookup.start()}>Look up${shortfall ? " again" : ""}</button>
  </div>`;
}
