// The one card that holds a minimalist character.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { paramsOf } from "../../core/link.js";
import { signed } from "../../core/words.js";
import controls from "../../generated/roll.json";
import { party } from "../../storage/campaigns.js";
import { abilities, SHEET_KINDS } from "../../storage/sheets.js";
import { picker } from "../../ui/controls.js";
import { alert } from "../../ui/notices.js";
import { calling, description } from "../saves/card.js";
import { sheetEditor } from "../saves/editor.js";
import { MAGIC } from "./mini-session.js";

/** @typedef {import("./mini-session.js").CardSession} CardSession */

/** @type {(id: string) => void} */
const focusOn = (id) => document.getElementById(id)?.focus();

/** @param {CardSession} session */
export function cardView(session) {
  return html`<section class="card stack character mini-card ${session.editing ? "editing" : ""}" id="card" tabindex="-1"
    aria-label="Character card">${session.editing ? editorView(session) : faceView(session)}</section>`;
}

/** @param {CardSession} session */
function faceView(session) {
  const { card, values } = session;
  const { sheet } = session;
  const state = card.isEdited ? "Not saved" : card.saved ? "" : "Suggestion";
  const edit = () => {
    session.openEditor();
    focusOn("card");
  };
  const focuses = sheet.skills
    .filter(({ name }) => name)
    .map(
      (skill) => html`<button class="button" aria-pressed=${session.isFocus(skill)}
        @click=${() => session.toggleFocus(skill)}>${skill.name} <b>+${skill.rating}</b></button>`,
    );
  const attributes = abilities(sheet).map(({ name, rating, values: { attribute } }) => {
    const isCurrent = values.attribute === attribute && values.rating === rating;
    return html`<button class="button"
      aria-current=${isCurrent ? "true" : nothing} @click=${() => session.rollAttribute(attribute)}>
      <span class="unseen">Roll </span>${name} <b>${signed(rating)}</b></button>`;
  });
  const isMagic = values.label === MAGIC;
  return html`<div class="character-head">
      <h2>${[sheet.name, calling(sheet)].filter(Boolean).join(", ") || "A blank card"}
        ${state ? html`<span class="badge">${state}</span>` : nothing}</h2>
      <button class="button" aria-label="Edit the card" @click=${edit}>Edit</button>
    </div>
    <div class="character-lines">${description(sheet)}</div>
    <div class="character-skills mini-focus" role="group" aria-label="What applies to this roll">${focuses}
      <button class="button" aria-pressed=${isMagic} title=${controls.mini.magic}
        @click=${() => session.toggleMagic()}>${MAGIC}</button></div>
    ${isMagic ? html`<p class="small muted">${controls.mini.magic}</p>` : nothing}
    <div role="group" aria-labelledby="tap-to-roll">
      <span class="label" id="tap-to-roll">Tap an attribute to roll</span>
      <div class="mini-attributes">${attributes}</div></div>
    ${ratingsSwitch(session)}`;
}

/** @param {CardSession} session */
function ratingsSwitch(session) {
  const [asWritten, houseRule] = paramsOf("mini").ratings.choices ?? [];
  const isOn = session.values.ratings === houseRule;
  /** @type {Record<string, string>} */
  const words = controls.houseRules.ratings.choices;
  return html`<label class="mini-switch">
    <span><span class=${isOn ? "" : "in-force"}>${controls.mini.ratings}</span>
      <span class=${isOn ? "in-force" : ""}>House rule: ${words[houseRule]}.</span></span>
    <input type="checkbox" role="switch" .checked=${live(isOn)}
      @change=${() => session.change({ ratings: isOn ? asWritten : houseRule })}></label>`;
}

/** @param {CardSession} session */
function editorView(session) {
  const { card, cardProblem } = session;
  /** @param {Partial<import("#contract").saves.Sheet>} patch */
  const change = (patch) => {
    card.change({ ...session.sheet, ...patch });
    session.redraw();
  };
  /** @type {(act: () => unknown) => () => Promise<void>} */
  const closing = (act) => async () => {
    await act();
    if (!session.editing) focusOn("card");
  };
  const discard = () => {
    card.discard();
    session.closeEditor();
  };
  return html`<h2>Edit the card</h2>
    ${sheetEditor(session.sheet, SHEET_KINDS.mini, change, cardProblem?.field)}
    ${alert(cardProblem?.message)}
    <div class="actions">
      <button class="button primary" @click=${closing(() => session.saveCard())}>Save character</button>
      <button class="button" @click=${closing(() => session.closeEditor())}>Play without saving</button>
      ${card.isEdited && card.saved ? html`<button class="button" @click=${closing(discard)}>Discard changes</button>` : nothing}
    </div>`;
}

/** @param {CardSession} session */
export function cardPicker(session) {
  const saved = party("mini").map(({ id, name }) => ({ value: id, label: name }));
  const { sheet } = session;
  const id = session.card.saved?.id ?? "";
  const isListed = !id || saved.some(({ value }) => value === id);
  if (!saved.length && isListed) return nothing;
  return picker({
    label: "Card",
    hideLabel: true,
    value: id,
    options: [
      ...saved,
      ...(isListed ? [] : [{ value: id, label: sheet.name }]),
      { value: "", label: "The unsaved card" },
    ],
    onChange: (chosen) => session.pickCard(chosen),
  });
}
