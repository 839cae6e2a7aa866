// The controls of a batch: its game, its difficulty, and a line for each roll.

import { html, nothing } from "lit-html";
import { paramsOf } from "../../core/link.js";
import controls from "../../generated/roll.json";
import { startingValues } from "../../storage/campaigns.js";
import { choices, picker, stepper, textField } from "../../ui/controls.js";
import { COLUMN_OPTIONS, RD_OPTIONS } from "../../ui/difficulties.js";
import { icon } from "../../ui/icons.js";
import { partyPicker } from "../saves/party.js";

/**
 * @import { BatchSession, Row } from "./batch-session.js"
 * @import { Values } from "../../core/link.js"
 * @typedef {(values: Values, name: string, change: (patch: Values) => void) => unknown} Field
 *   `name` tells a screen reader whose it is
 */

/** @type {(mode: string, param: string, label: string) => Field} */
const numberField = (mode, param, label) => (values, name, change) =>
  stepper({
    ...paramsOf(mode)[param],
    label,
    name: `${label} of ${name}`,
    value: values[param] ?? 0,
    onChange: (to) => change({ [param]: to }),
  });

/** @type {Field} */
const rdField = ({ rd }, name, change) =>
  picker({
    label: "Roll Difficulty",
    name: `Roll Difficulty of ${name}`,
    value: rd,
    options: RD_OPTIONS,
    onChange: (to) => change({ rd: to }),
  });

/** @type {Field} */
const columnField = ({ column }, name, change) =>
  picker({
    label: "Column",
    name: `Column of ${name}`,
    value: column,
    options: COLUMN_OPTIONS,
    onChange: (to) => change({ column: to, bands: startingValues("art", to).bands }),
  });

/** @type {Field} */
const formulaField = ({ formula }, _, change) =>
  textField({
    label: "Formula",
    value: formula,
    exact: true,
    onChange: (to) => change({ formula: to }),
  });

/**
 * The games that can be set up here. A link can hold others, which keep their set-up as it is.
 * @type {Record<string, { label: string, initial: Values, own: Field, shared?: [string, Field] }>}
 */
const GAMES = {
  pool: {
    label: "D6 pool",
    initial: { skill: 2, rd: controls.usualRd },
    own: numberField("pool", "skill", "Skill"),
    shared: ["rd", rdField],
  },
  art: {
    label: "2D6 table",
    initial: { column: controls.table.columns[0].key },
    own: numberField("art", "rating", "Rating"),
    shared: ["column", columnField],
  },
  mini: {
    label: "Minimalist",
    initial: {},
    own: numberField("mini", "rating", "Rating"),
    shared: ["difficulty", numberField("mini", "difficulty", "Difficulty")],
  },
  free: { label: "Free dice", initial: { formula: "1d20" }, own: formulaField },
};

/**
 * @param {string} mode
 * @param {(string | null)[]} names
 * @returns {Row[]}
 */
export function freshRows(mode, names = ["Goblin 1", "Goblin 2", "Goblin 3"]) {
  const values = { ...GAMES[mode].initial, ...startingValues(mode) };
  return names.map((who) => ({ mode, values: { ...values, who } }));
}

/** @param {BatchSession} session */
export function setupView(session) {
  const { rows } = session;
  const mode = rows.every((row) => row.mode === rows[0].mode) ? rows[0]?.mode : undefined;
  const [param, sharedField] = (mode && GAMES[mode]?.shared) || [];
  const alike = param && rows.every(({ values }) => values[param] === rows[0].values[param]);
  const together = Boolean(alike && !session.apart);
  /** @param {Values} patch */
  const changeAll = (patch) =>
    session.change(rows.map((row) => ({ ...row, values: { ...row.values, ...patch } })));
  const toggle = () => {
    session.apart = together;
    const { bands } = rows[0].values;
    if (together || alike || !param) session.redraw();
    else changeAll({ [param]: rows[0].values[param], bands });
  };
  const shared = html`<div class="pair">${together ? sharedField?.(rows[0].values, "all", changeAll) : nothing}
    <label class="tick"><input type="checkbox" .checked=${together} @change=${toggle}>One difficulty for all</label></div>`;
  return html`${choices({
    label: "Game",
    value: mode,
    options: Object.entries(GAMES).map(([value, { label }]) => ({ value, label })),
    onChange: (to) =>
      session.change(
        freshRows(String(to), rows.length ? rows.map(({ values }) => values.who) : undefined),
      ),
  })}
    ${param ? shared : nothing}
    <ol class="plain-list">${rows.map((_, index) => rowView(session, index, together, Boolean(mode)))}</ol>
    <div class="pair">
      <button class="button" @click=${() => session.change(withAnother(rows))}>${icon("plus")}Add a roll</button>
      ${mode ? wholeParty(session, mode) : nothing}
    </div>`;
}

/**
 * @param {BatchSession} session
 * @param {number} index
 * @param {boolean} together whether one control above sets every difficulty
 * @param {boolean} oneGame
 */
function rowView(session, index, together, oneGame) {
  const { rows } = session;
  const { mode, values } = rows[index];
  const game = GAMES[mode];
  const name = `roll ${index + 1}`;
  /** @param {Values} patch */
  const patched = (patch) =>
    session.rows.map((row, at) =>
      at === index ? { mode, values: { ...row.values, ...patch } } : row,
    );
  /** @param {Values} patch */
  const change = (patch) => session.change(patched(patch));
  const naming = values.label && !values.who ? "label" : "who";
  const more = game
    ? !together && game.shared?.[1](values, name, change)
    : settingOf(session, index);
  return html`<li class="batch-row ${index && oneGame ? "follows" : ""}">
    ${textField({
      label: "Name",
      placeholder: `Roll ${index + 1}`,
      value: values[naming],
      onChange: (text) => session.rename({ rows: patched({ [naming]: text || null }) }),
    })}
    ${game?.own(values, name, change)}
    <button class="button quiet square" aria-label="Remove ${name}" ?disabled=${rows.length < 2}
      @click=${() => session.change(rows.filter((_, at) => at !== index))}>${icon("close")}</button>
    ${more ? html`<div class="whole-line">${more}</div>` : nothing}
  </li>`;
}

/** @type {(session: BatchSession, index: number) => unknown} */
function settingOf({ result }, index) {
  const row = result?.results[index];
  return row && html`<p class="muted small">${row.title}, ${row.setting}</p>`;
}

/**
 * A copy of the last roll: after Goblin 3 comes Goblin 4.
 * @param {Row[]} rows
 */
function withAnother(rows) {
  const last = rows.at(-1);
  if (!last) return freshRows("pool", [null]);
  const [, stem, number] = /^(.*?)(\d{1,9})$/s.exec(last.values.who ?? "") ?? [];
  const who = number ? `${stem}${Number(number) + 1}` : null;
  return [...rows, { ...last, values: { ...last.values, who } }];
}

/**
 * Replace the rolls with one for each saved character, keeping the rest of the first set-up.
 * @param {BatchSession} session
 * @param {string} mode
 */
function wholeParty(session, mode) {
  return partyPicker({
    mode,
    prompt: "Whole party…",
    setup: () => session.rows[0].values,
    onPick(label, rows) {
      session.naming = { label };
      session.change(rows);
    },
  });
}
