// The controls that the grid, the rulings and the difficulty share.

import { html, nothing } from "lit-html";
import controls from "../../generated/lab.json";
import { fold, picker, stepper, textField, toggle } from "../../ui/controls.js";
import { bandsEditor } from "./bands.js";

/** @import { lab } from "#contract" */
/** @import { LabSession } from "./session.js" */

const NEW_GAME = { figure: null, down: null, across: null, low: null, high: null };

/** @param {LabSession} lab @param {lab.Field} field */
export function fieldView(lab, field) {
  const { name, options, inside } = field;
  const held = inside ? undefined : lab.values[name];
  const isOffered = !options.length || options.some(({ value }) => value === held);
  const value = (isOffered ? held : null) ?? field.value;
  const onChange = (/** @type {unknown} */ to) => lab.setField(field, to);
  return (options.length ? picker : stepper)({
    ...field,
    name: field.label,
    value,
    invalid: lab.isInvalid(name),
    onChange,
  });
}

/** @param {LabSession} lab @param {lab.Field[]} fields */
export const pairOf = (lab, fields) =>
  fields.length
    ? html`<div class="pair">${fields.map((field) => fieldView(lab, field))}</div>`
    : nothing;

/** @param {LabSession} lab @param {lab.Form} form */
export function figureFields(lab, form) {
  const { game, setup, view } = lab.values;
  const games = controls.games.filter((each) => view !== "ruling" || !each.setup);
  const chosen = games.find((each) => (setup ? each.label === form.game : each.game === game));
  const gamePicker = picker({
    label: "Game",
    value: chosen?.label ?? form.game,
    options: games.map(({ label }) => ({ value: label, label })),
    onChange(label) {
      const { game, setup } = games.find((each) => each.label === label) ?? lab.values;
      lab.set({ ...NEW_GAME, figure: setup ? null : lab.values.figure, game, setup });
    },
  });
  return html`<div class="lab-figure">${gamePicker}${form.figure.map((field) => fieldView(lab, field))}</div>
    ${pairOf(lab, form.fields)}`;
}

/** @param {LabSession} lab */
export const anyGameFold = (lab) =>
  fold(
    "A game of your own",
    textField({
      label: "Paste the link of any game",
      exact: true,
      invalid: lab.isInvalid("setup"),
      onChange: (link) =>
        link.trim() && lab.set({ ...NEW_GAME, setup: link.trim() }, { push: true }),
    }),
  );

/**
 * A switch for each house rule of the game, and the table's bands.
 * @param {LabSession} lab @param {lab.Form} form
 */
export function rulingFields(lab, { switches, bands }) {
  const toggles = switches.map(({ name, label, usual, on, off }) =>
    toggle({
      label: html`${label}<small>Default: ${usual}</small>`,
      value: lab.values[name] === on[name],
      onChange: (isOn) => lab.set(isOn ? on : off),
    }),
  );
  return html`<div>${toggles}</div>${bands ? bandsEditor(lab, bands) : nothing}`;
}

/** @param {LabSession} lab @param {lab.Form} form */
export function houseRulesFold(lab, form) {
  const inUse = lab.view?.houseRules.length;
  const badge = inUse && `${inUse} in use`;
  return form.switches.length ? fold("House rules", rulingFields(lab, form), { badge }) : nothing;
}
