// The one card that holds a minimalist character.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { paramsOf } from "../../core/link.js";
import { drawn } from "../../core/view.js";
import { signed } from "../../core/words.js";
import controls from "../../generated/roll.json";
import { party } from "../../storage/campaigns.js";
import { abilities, SHEET_KINDS } from "../../storage/sheets.js";
import { isReady } from "../../storage/store.js";
import { picker } from "../../ui/controls.js";
import { alert } from "../../ui/notices.js";
import { calling, description } from "../saves/card.js";
import { LOOSE_CARD } from "../saves/drafts.js";
import { sheetEditor } from "../saves/editor.js";
import { MAGIC } from "./mini-session.js";

/** @typedef {import("./mini-session.js").CardSession} CardSession */

/** @type {(act: () => unknown) => () => Promise<void>} The card keeps the focus as it turns over. */
const turning = (act) => async () => {
  await act();
  await drawn();
  if (document.activeElement === document.body) document.getElementById("card")?.focus();
};

/**
 * @param {CardSession} session
 * @param {unknown} opposition what the roll is made against
 */
export function cardView(session, opposition) {
  const isAwaited = !isReady.value && session.card.id !== LOOSE_CARD;
  if (isAwaited) return html`<p class="card muted" role="status">Reading your card…</p>`;
  return html`<section class="card stack character mini-card ${session.editing ? "editing" : ""}" id="card"
    tabindex="-1" aria-label="Character card">${session.editing ? editorView(session) : faceView(session, opposition)}</section>`;
}

/** @type {(session: CardSession, opposition: unknown) => unknown} */
function faceView(session, opposition) {
  const { card, sheet, values, isOwn, focus } = session;
  const state = card.isEdited ? "Not saved" : card.saved ? "" : "Suggestion";
  const focuses = sheet.skills
    .filter(({ name }) => name)
    .map(
      (skill) => html`<button class="button" aria-pressed=${skill === focus}
        @click=${() => session.toggleFocus(skill)}>${skill.name} <b>+${skill.rating}</b></button>`,
    );
  const stray = html`<button class="button" aria-pressed="true" @click=${() => session.change({ focus: 0 })}>
    ${isOwn || !values.who ? "Focus" : `${values.who}’s focus`} <b>+${values.focus}</b></button>`;
  const attributes = abilities(sheet).map(({ name, rating, values: { attribute } }) => {
    const isCurrent = isOwn && values.attribute === attribute && values.rating === rating;
    return html`<button class="button"
      aria-current=${isCurrent ? "true" : nothing} @click=${() => session.rollAttribute(attribute)}>
      <span class="unseen">Roll </span>${name} <b>${signed(rating)}</b></button>`;
  });
  const isMagic = isOwn && values.label === MAGIC;
  return html`<div class="character-head">
      <h2>${[sheet.name, calling(sheet)].filter(Boolean).join(", ") || "A blank card"}
        ${state ? html`<span class="badge">${state}</span>` : nothing}</h2>
      <button class="button quiet" aria-label="Edit the card"
        @click=${turning(() => Object.assign(session, { editing: true }))}>Edit</button>
    </div>
    <div class="mini-attributes" role="group" aria-label="Tap an attribute to roll">${attributes}</div>
    <div class="character-skills mini-focus" role="group" aria-label="What applies to this roll">
      ${focuses}
      <button class="button" aria-pressed=${isMagic} title=${controls.mini.magic}
        @click=${() => session.toggleMagic()}>${MAGIC}</button>
      ${values.focus && !focus ? stray : nothing}</div>
    ${isMagic ? html`<p class="small muted">${controls.mini.magic}</p>` : nothing}
    ${opposition}${ratingsSwitch(session)}
    <div class="character-lines">${description(sheet)}</div>`;
}

/** @param {CardSession} session */
function ratingsSwitch(session) {
  const [ourReading, houseRule] = paramsOf(session.mode).ratings.choices ?? [];
  const isOn = session.values.ratings === houseRule;
  /** @type {Record<string, string>} */
  const words = controls.houseRules.ratings.choices;
  return html`<label class="mini-switch">
    <span><span class=${isOn ? "" : "in-force"}>${controls.mini.ratings}</span>
      <span class=${isOn ? "in-force" : ""}>House rule: ${words[houseRule]}.</span></span>
    <input type="checkbox" role="switch" .checked=${live(isOn)}
      @change=${() => session.change({ ratings: isOn ? ourReading : houseRule })}></label>`;
}

/** @param {CardSession} session */
function editorView(session) {
  const { card } = session;
  const { problem, busy } = card.saving;
  /** @param {Partial<import("#contract").saves.Sheet>} patch */
  const change = (patch) => card.change({ ...session.sheet, ...patch });
  const discard = () => {
    card.discard();
    session.play();
  };
  return html`<h2>Edit the card</h2>
    ${sheetEditor(session.sheet, SHEET_KINDS[session.mode], change, problem?.field)}
    ${alert(problem?.message)}
    <div class="actions">
      <button class="button primary" aria-busy=${busy} @click=${turning(() => session.saveCard())}>
        Save character</button>
      <button class="button" @click=${turning(() => session.play())}>Play without saving</button>
      ${card.isEdited ? html`<button class="button" @click=${turning(discard)}>Discard changes</button>` : nothing}
    </div>`;
}

/** @param {CardSession} session */
export function cardPicker(session) {
  const saved = party(session.mode).map(({ id, name }) => ({ value: id, label: name }));
  const { id } = session.card;
  const isListed = id === LOOSE_CARD || saved.some(({ value }) => value === id);
  if (!saved.length && isListed) return nothing;
  return picker({
    label: "Card",
    value: id,
    options: [
      ...saved,
      ...(isListed ? [] : [{ value: id, label: session.sheet.name }]),
      { value: LOOSE_CARD, label: "The unsaved card" },
    ],
    onChange: (chosen) => session.play(chosen),
  });
}
