// The controls of a batch: its game, what its rolls share, and a line for each roll.

import { html, nothing } from "lit-html";
import { party, startingValues } from "../../storage/campaigns.js";
import { picker, stepper, textField, toggle } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { partyPicker } from "../saves/party.js";
import { freshForms, USUAL } from "./batch-session.js";

/** @import { post } from "#contract" */
/** @import { Values } from "../../core/link.js" */
/** @import { BatchSession } from "./batch-session.js" */

/**
 * @param {post.Field} field
 * @param {Values} values
 * @param {string} whose for a screen reader
 * @param {(patch: Values) => void} change
 */
function fieldView({ name, label, options, low, high }, values, whose, change) {
  const value = values[name];
  /** @param {unknown} to */
  const onChange = (to) => change({ [name]: to });
  const named = { label, name: `${label} of ${whose}`, onChange };
  if (options) return picker({ ...named, value, options });
  if (low !== undefined) return stepper({ ...named, value: value ?? 0, low, high });
  return textField({ label, value: [value].flat().join(", "), exact: true, onChange });
}

/**
 * A campaign's bands belong to one column, so they change with it.
 * @param {post.Form} form
 * @param {Values} patch
 */
function patched(form, patch) {
  const bands = "column" in patch && { bands: startingValues(form.mode, patch.column).bands };
  return { ...form, values: { ...form.values, ...patch, ...bands } };
}

/** @param {BatchSession} session */
export function setupView(session) {
  const { forms } = session;
  const [first] = forms;
  const kinds = new Set(forms.map(({ title, fields }) => JSON.stringify([title, fields])));
  const oneGame = kinds.size <= 1;
  const game = picker({
    label: "Game",
    value: oneGame ? first?.title : "Several games",
    options: USUAL.map(({ title }) => ({ value: title, label: title })),
    onChange(to) {
      session.setUp(freshForms(USUAL.find(({ title }) => title === to) ?? first, forms));
    },
  });
  if (!first) return session.problems.length ? game : nothing;
  const shared = oneGame ? first.fields.slice(1) : [];
  const firsts = Object.fromEntries(shared.map(({ name }) => [name, first.values[name]]));
  const alike = forms.every(({ values }) =>
    shared.every(({ name }) => String(values[name]) === String(firsts[name])),
  );
  const together = shared.length > 0 && alike && !session.apart;
  /** @param {Values} patch */
  const changeAll = (patch) => session.setUp(forms.map((form) => patched(form, patch)));
  const same = toggle({
    label: shared.length === 1 ? `One ${shared[0].label} for all` : "The same settings for all",
    value: together,
    onChange(on) {
      session.apart = !on;
      if (!alike) changeAll(firsts);
    },
  });
  return html`<div class="batch-fields">${game}
      ${together ? shared.map((field) => fieldView(field, first.values, "all", changeAll)) : nothing}</div>
    ${shared.length ? same : nothing}
    <ol class="plain-list">${forms.map((_, index) => rowView(session, index, together, oneGame))}</ol>
    <div class="batch-fields">
      <button class="button" @click=${() => session.setUp(withAnother(forms))}>${icon("plus")}Add a roll</button>
      ${oneGame ? wholeParty(session, first) : nothing}
    </div>`;
}

/**
 * @param {BatchSession} session
 * @param {number} index
 * @param {boolean} together whether the controls above set all but its first field
 * @param {boolean} oneGame
 */
function rowView(session, index, together, oneGame) {
  const { values, fields, title, more } = session.forms[index];
  const name = `roll ${index + 1}`;
  /** @param {Values} patch */
  const edited = (patch) =>
    session.forms.map((form, at) => (at === index ? patched(form, patch) : form));
  const [own, ...others] = (together ? fields.slice(0, 1) : fields).map((field) =>
    fieldView(field, values, name, (patch) => session.setUp(edited(patch))),
  );
  const naming = values.label && !values.who ? "label" : "who";
  const remark = [oneGame ? "" : title, more].filter(Boolean).join(": ");
  return html`<li class="batch-row ${index && oneGame ? "follows" : ""}">
    ${textField({
      label: "Name",
      placeholder: `Roll ${index + 1}`,
      value: values[naming],
      onChange: (text) => session.rename(edited({ [naming]: text.trim() || null })),
    })}
    ${own}
    <button class="button quiet square" aria-label="Remove ${name}" ?disabled=${session.forms.length < 2}
      @click=${() => session.setUp(session.forms.filter((_, at) => at !== index))}>${icon("close")}</button>
    ${others.length ? html`<div class="whole-line batch-fields">${others}</div>` : nothing}
    ${remark ? html`<p class="whole-line muted small">${remark}</p>` : nothing}
  </li>`;
}

/**
 * A copy of the last roll: after Goblin 3 comes Goblin 4.
 * @param {post.Form[]} forms
 */
function withAnother(forms) {
  const last = forms[forms.length - 1];
  const [, stem, number] = /^(.*?)(\d{1,9})$/s.exec(last.values.who ?? "") ?? [];
  return [...forms, patched(last, { who: number ? `${stem}${Number(number) + 1}` : null })];
}

/**
 * Replace the rolls with one for each saved character, keeping the rest of the first set-up.
 * @param {BatchSession} session
 * @param {post.Form} first
 */
function wholeParty(session, first) {
  const { mode, values } = first;
  /** @param {Values} variant */
  const isThisGame = (variant) => Object.keys(variant).every((key) => variant[key] === values[key]);
  return partyPicker({
    mode,
    members: party(mode).filter(({ variant }) => isThisGame(variant ?? {})),
    prompt: "Whole party…",
    setup: () => values,
    onPick: (label, rows) =>
      session.setUp(
        rows.map((row) => ({ ...first, ...row })),
        { label },
      ),
  });
}
