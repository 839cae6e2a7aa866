// A character as a card, with a button to roll each of its skills.

import { html, nothing } from "lit-html";
import { writeLink } from "../../core/link.js";
import { navigate } from "../../core/router.js";
import { signed } from "../../core/words.js";
import controls from "../../generated/roll.json";
import { abilities, startingValues } from "../../storage/campaigns.js";
import { recall, remember } from "../../storage/local.js";
import { picker } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { COLUMN_OPTIONS, RD_OPTIONS } from "../../ui/difficulties.js";
import styles from "./sheet.css";

/** @typedef {import("../../storage/records.js").Sheet} Sheet */

adoptStyles(styles);

/** @type {Record<string, string>} */
export const GAME_NAMES = { pool: "D6 pool", art: "2D6 table", mini: "Minimalist" };

/** What a tap on a skill rolls against, in the two games that need to be told. */
const AGAINST = {
  pool: {
    param: "rd",
    label: "D6 pool: roll against",
    usual: controls.usualRd,
    options: RD_OPTIONS,
  },
  art: {
    param: "column",
    label: "2D6 table: roll against",
    usual: controls.table.columns[0].key,
    options: COLUMN_OPTIONS,
  },
};

/** @type {Record<string, string | number>} */
const against = {};
for (const { param, usual, options } of Object.values(AGAINST)) {
  const last = recall(`against-${param}`);
  against[param] = options.some(({ value }) => value === last) ? last : usual;
}

/**
 * The difficulty that these characters' skills roll against.
 * @param {Sheet[]} sheets
 */
export function againstFields(sheets) {
  const fields = Object.entries(AGAINST)
    .filter(([game]) => sheets.some((sheet) => sheet.game === game && sheet.skills.length))
    .map(([, { param, label, options }]) =>
      picker({
        label,
        value: against[param],
        options,
        onChange(value) {
          against[param] = value;
          remember(`against-${param}`, value);
        },
      }),
    );
  return fields.length ? html`<div class="pair">${fields}</div>` : nothing;
}

/** @param {string} mode The campaign's rules, and the difficulty chosen above the cards. */
export function setupFor(mode) {
  const param = Object.entries(AGAINST).find(([game]) => game === mode)?.[1].param;
  const rules = startingValues(mode, String(against.column));
  return { ...rules, ...(param && { [param]: against[param] }) };
}

/** @param {import("../../storage/campaigns.js").Ability} ability */
function roll({ mode, values }) {
  navigate(writeLink(mode, { ...setupFor(mode), ...values }), { roll: true });
}

/** @type {(sheet: Sheet) => string} */
export const calling = (sheet) => [sheet.race, sheet.class].filter(Boolean).join(" ");

/** @type {(title: string | undefined, words: string | undefined) => unknown} */
export const line = (title, words) => (words ? html`<p><b>${title}</b> ${words}</p>` : nothing);

/** @param {Sheet} sheet The sentences and equipment of a minimalist character. */
export function description(sheet) {
  return html`${line(sheet.race, sheet.race_note)}${line(sheet.class, sheet.class_note)}
    ${line("Equipment", sheet.equipment?.join(", "))}`;
}

/**
 * @param {Sheet} sheet
 * @param {{ action?: unknown, full?: boolean }} options `full` adds what cannot be rolled
 */
export function characterCard(sheet, { action, full = false } = {}) {
  const buttons = abilities(sheet).map(
    (ability) => html`<button class="button" @click=${() => roll(ability)}>
      <span class="unseen">Roll </span>${ability.name} <b>${signed(ability.rating)}</b></button>`,
  );
  const focus = sheet.skills.map(({ name, rating }) => `${name} +${rating}`).join(", ");
  return html`<section class="card stack character" role="group" aria-label=${sheet.name}>
    <div class="character-head">
      <h2>${sheet.name} <span class="badge">${GAME_NAMES[sheet.game]}</span></h2>${action}</div>
    ${buttons.length ? html`<div class="character-skills">${buttons}</div>` : html`<p class="muted">No skills yet.</p>`}
    <div class="character-lines">
      ${sheet.game === "mini" ? line(calling(sheet), focus) : nothing}
      ${full ? description(sheet) : nothing}
      ${sheet.notes ? html`<p class="character-notes">${sheet.notes}</p>` : nothing}
    </div>
  </section>`;
}
