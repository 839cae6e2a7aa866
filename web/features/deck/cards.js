// The cards, those over their limit first, each with its rarity one tap away.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { fold } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import sheet from "./cards.css";
import { MARKS, TONES } from "./verdict.js";

/** @import { Session } from "./session.js" */
/** @import { About, Card, Result } from "./types.js" */

adoptStyles(sheet);

/** Rows drawn at first, and added by each "Show more". */
const PAGE = 40;

/**
 * @param {Session} session
 * @param {Result} result
 * @param {About} about
 */
export function cardsView(session, result, about) {
  // A tapped card keeps its place, so that the list never moves under a finger.
  const places = new Map(session.settled.map((key, at) => [key, at]));
  const isPressing = (/** @type {Card} */ card) =>
    card.verdict !== "within" || places.has(card.key);
  const pressing = result.cards
    .filter(isPressing)
    .sort((one, other) => (places.get(one.key) ?? -1) - (places.get(other.key) ?? -1));
  const rest = result.cards.filter((card) => !isPressing(card));
  const { chosen } = session;
  /** @param {Card} card */
  const row = (card) =>
    cardRow(card, chosen[card.key], about, (rarity) => {
      session.settled = pressing.map(({ key }) => key);
      session.choose(card.key, rarity);
    });
  /** @param {string} name @param {Card[]} cards */
  const list = (name, cards) =>
    paged(session, name, cards, (page) => repeat(page, ({ key }) => key, row));
  return html`
    ${pressing.length ? html`<section class="card deck-pressing" aria-label="Cards to look at">${list("pressing", pressing)}</section>` : nothing}
    ${result.unread.length ? unreadView(session, result) : nothing}
    ${rest.length ? fold(about.groups.within, list("rest", rest), { badge: rest.length.toLocaleString("en") }) : nothing}
    ${result.remarks.map((remark) => html`<p class="small muted deck-remark">${remark}</p>`)}`;
}

/**
 * @template T
 * @param {Session} session
 * @param {string} name
 * @param {T[]} items
 * @param {(page: T[]) => unknown} rows
 */
function paged(session, name, items, rows) {
  const count = session.shown[name] ?? PAGE;
  const more = () => {
    session.shown[name] = count * 3;
    session.draw();
  };
  const left = (items.length - count).toLocaleString("en");
  return html`<ul class="deck-rows">${rows(items.slice(0, count))}</ul>
    ${items.length > count ? html`<button class="button deck-more" @click=${more}>Show more (${left} left)</button>` : nothing}`;
}

/**
 * @param {Card} card
 * @param {string | undefined} choice
 * @param {About} about
 * @param {(rarity: string | undefined) => void} onChoose
 */
function cardRow(card, choice, about, onChoose) {
  const { name, verdict } = card;
  const gems = about.rarities.map(
    (rarity) => html`<label class="choice deck-${rarity}">
      <input type="radio" name="rarity of ${card.key}" .checked=${live(rarity === (choice ?? card.rarity))}
        @change=${() => onChoose(rarity)}>
      <span class="choice-label">${rarity}</span></label>`,
  );
  const undo = html`<button class="button quiet square" aria-label="Undo the rarity of ${name}"
    title="Undo your choice" @click=${() => onChoose(undefined)}>${icon("undo")}</button>`;
  const picker = html`<fieldset class="choices deck-gems">
    <legend class="unseen">Rarity of ${name}</legend><div class="choices-row">${gems}</div></fieldset>`;
  return html`<li class="deck-card">
    <div class="deck-card-head">
      <span class="deck-copies tone-${TONES[verdict]}">${card.copies.toLocaleString("en")}<span aria-hidden="true">×</span></span>
      <p><bdi class="deck-name">${name}</bdi>
        <span class="deck-standing"><span class="tone-${TONES[verdict]}">${icon(MARKS[verdict])}${card.standing}</span>
          ${card.origin ? html`<span class="muted">${card.origin}</span>` : nothing}</span></p>
      ${card.source === "choice" ? undo : nothing}
    </div>
    ${card.exemption === null ? picker : nothing}
  </li>`;
}

/**
 * @param {Session} session
 * @param {Result} result
 */
function unreadView(session, { unread }) {
  /** @param {Result["unread"][number]} line */
  const row = ({ line, text, reason }) =>
    html`<li><p>Line ${line}: <code><bdi>${text}</bdi></code></p><p class="small muted">${reason}</p></li>`;
  return html`<section class="card" aria-labelledby="deck-unread">
    <h2 id="deck-unread">Lines not read</h2>
    ${paged(session, "unread", unread, (page) => page.map(row))}
  </section>`;
}
