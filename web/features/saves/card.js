// A character as a card, with a button to roll each of its skills.

import { html, nothing } from "lit-html";
import { writeLink } from "../../core/link.js";
import { recallInTab, rememberInTab } from "../../core/local.js";
import { navigate } from "../../core/router.js";
import { observed } from "../../core/view.js";
import { signed } from "../../core/words.js";
import { startingValues } from "../../storage/campaigns.js";
import { abilities, kindOf } from "../../storage/sheets.js";
import { picker } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { COLUMN_OPTIONS, RD_OPTIONS } from "../../ui/difficulties.js";
import styles from "./sheet.css";

/** @import { saves } from "#contract" */

adoptStyles(styles);

/** @type {Record<string, { value: string | number, label: string }[]>} */
const DIFFICULTIES = { rd: RD_OPTIONS, column: COLUMN_OPTIONS };
const chosen = observed(
  Object.fromEntries(
    Object.keys(DIFFICULTIES).map((name) => [name, recallInTab(`against-${name}`)]),
  ),
);

/** @type {(param: string, usual: any) => any} */
const against = (param, usual) =>
  DIFFICULTIES[param]?.find(({ value }) => value === chosen[param])?.value ?? usual;

/**
 * The difficulty that these characters' skills roll against.
 * @param {saves.Sheet[]} sheets
 */
export function againstFields(sheets) {
  const kinds = new Set(sheets.filter(({ skills }) => skills.length).map(kindOf));
  const fields = [...kinds].flatMap((kind) =>
    Object.entries(kind?.needs ?? {})
      .filter(([param]) => param in DIFFICULTIES)
      .map(([param, usual]) =>
        picker({
          label: `${kind?.title}: roll against`,
          value: against(param, usual),
          options: DIFFICULTIES[param],
          onChange(value) {
            chosen[param] = value;
            rememberInTab(`against-${param}`, value);
          },
        }),
      ),
  );
  return fields.length ? html`<div class="pair">${fields}</div>` : nothing;
}

/** @param {saves.Sheet} sheet Its game, the campaign's rules and the difficulty above the cards. */
function setupFor(sheet) {
  const { needs = {}, values } = kindOf(sheet) ?? {};
  const told = Object.entries(needs).map(([param, usual]) => [param, against(param, usual)]);
  const difficulty = Object.fromEntries(told);
  return { ...values, ...startingValues(sheet.game, difficulty.column), ...difficulty };
}

/** @type {(sheet: saves.Sheet) => string} */
export const calling = (sheet) => [sheet.race, sheet.class].filter(Boolean).join(" ");

/** @type {(title: string | undefined, words: string | undefined) => unknown} */
const line = (title, words) => (words ? html`<p><b>${title}</b> ${words}</p>` : nothing);

/** @param {saves.Sheet} sheet Its notes, and a minimalist character's sentences and equipment. */
export function description(sheet) {
  return html`${line(sheet.race, sheet.race_note)}${line(sheet.class, sheet.class_note)}
    ${line("Equipment", sheet.equipment?.join(", "))}${notesOf(sheet)}`;
}

/** @type {(sheet: saves.Sheet) => unknown} */
const notesOf = ({ notes }) => (notes ? html`<p class="character-notes">${notes}</p>` : nothing);

/**
 * @param {saves.Sheet} sheet
 * @param {{ action?: unknown, full?: boolean, more?: unknown }} options `full` adds what cannot be rolled
 */
export function characterCard(sheet, { action, full = false, more } = {}) {
  const kind = kindOf(sheet);
  const buttons = abilities(sheet).map(({ name, rating, values }) => {
    const roll = () =>
      navigate(writeLink(sheet.game, { ...setupFor(sheet), ...values }), { roll: true });
    return html`<button class="button" @click=${roll}>
      <span class="unseen">Roll </span>${name} <b>${signed(rating)}</b></button>`;
  });
  const focus = sheet.skills.map(({ name, rating }) => `${name} +${rating}`).join(", ");
  const unread = kind === null ? "Its game cannot be read." : "Reading its game…";
  return html`<section class="card stack character" role="group" aria-label=${sheet.name}>
    <div class="character-head">
      <h2>${sheet.name} ${kind ? html`<span class="badge">${kind.title}</span>` : nothing}</h2>
      ${action}</div>
    ${
      buttons.length
        ? html`<div class="character-skills">${buttons}</div>`
        : html`<p class="muted">${kind ? "No skills yet." : unread}</p>`
    }
    <div class="character-lines">
      ${sheet.attributes ? line(calling(sheet), focus) : nothing}
      ${full ? description(sheet) : notesOf(sheet)}
    </div>${more}
  </section>`;
}

/**
 * What differs between the version here and another.
 * @param {saves.Difference[]} differences
 * @param {string} other where the other is from
 */
export function differencesView(differences, other) {
  if (!differences.length) return nothing;
  const rows = differences.map(
    ({ field, mine, theirs }) =>
      html`<tr><th scope="row">${field}</th><td>${mine}</td><td>${theirs}</td></tr>`,
  );
  return html`<table class="differences small">
    <thead><tr><th scope="col"><span class="unseen">What differs</span></th>
      <th scope="col">Yours</th><th scope="col">${other}</th></tr></thead>
    <tbody>${rows}</tbody></table>`;
}
