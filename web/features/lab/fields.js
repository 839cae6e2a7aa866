// The controls that the grid, the rulings and the difficulty share.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { capitalised } from "../../core/words.js";
import controls from "../../generated/roll.json";
import { fold, picker, stepper } from "../../ui/controls.js";
import { bandsEditor } from "./bands.js";

/** @typedef {import("./session.js").LabSession} LabSession */

const FIGURE_NUMBERS = {
  least: "At least (N)",
  goal: "Progress needed",
  rival: "Rival’s skill",
  "rival-rd": "Rival’s RD",
  helper: "Helper’s skill",
};

/** @param {LabSession} lab */
export const gameOf = (lab) => lab.form.controls.games[lab.values.game];

/**
 * A parameter's stepper, if the view uses it.
 * @param {LabSession} lab
 * @param {string} name
 * @param {string} label
 */
export function numberField(lab, name, label) {
  if (!lab.uses(name)) return nothing;
  const { low, high } = lab.form.controls.params[name];
  const [value, invalid] = [lab.values[name], lab.isInvalid(name)];
  return stepper({
    label,
    value,
    low,
    high,
    invalid,
    onChange: (to) => lab.change({ [name]: to }),
  });
}

/** @param {LabSession} lab */
export function figureFields(lab) {
  const { controls, figures } = lab.form;
  const game = picker({
    label: "Game",
    value: lab.values.game,
    options: Object.entries(controls.games).map(([value, { name }]) => ({ value, label: name })),
    onChange: (game) => lab.change({ game, low: null, high: null }),
  });
  const figure = picker({
    label: "Figure",
    value: lab.values.figure,
    options: figures,
    onChange: (figure) => lab.change({ figure }),
  });
  const step = picker({
    label: "Time Step",
    value: lab.values.step,
    options: controls.steps,
    onChange: (step) => lab.change({ step }),
  });
  const own = Object.entries(FIGURE_NUMBERS)
    .filter(([name]) => lab.uses(name))
    .map(([name, label]) => numberField(lab, name, label));
  return html`<div class="lab-figure">${game}${figure}</div>
    ${own.length ? html`<div class="pair">${own}${lab.uses("step") ? step : nothing}</div>` : nothing}`;
}

/** @param {LabSession} lab */
export function rowFields(lab) {
  const { row, span, usual } = gameOf(lab);
  /** @type {(end: string, label: string) => unknown} */
  const field = (end, label) =>
    stepper({
      ...span,
      label,
      value: lab.values[end] ?? usual[end],
      invalid: lab.isInvalid(end),
      onChange: (to) => lab.change({ [end]: to }),
    });
  return html`<div class="pair">${field("low", `From ${row}`)}${field("high", `To ${row}`)}</div>`;
}

/**
 * A switch for each house rule of the game, and the table's bands.
 * @param {LabSession} lab
 * @param {(name: string) => import("../../core/link.js").Values} also what else a switch changes when
 *   it goes on
 */
export function rulingFields(lab, also = () => ({})) {
  const switches = Object.entries(controls.houseRules)
    .filter(([name]) => gameOf(lab).rulings.includes(name))
    .filter(([name]) => lab.values.view === "ruling" || lab.uses(name))
    .map(([name, option]) => {
      const [[usual, usualWords], [other, otherWords]] = Object.entries(option.choices);
      const on = lab.values[name] === other && lab.uses(name);
      const flip = () => lab.change(on ? { [name]: usual } : { [name]: other, ...also(name) });
      return html`<label class="lab-switch">
        <input type="checkbox" role="switch" .checked=${live(on)} @change=${flip}>
        <span>${capitalised(otherWords)}<small>Default: ${usualWords}</small></span></label>`;
    });
  return html`<div>${switches}</div>${lab.uses("bands") ? bandsEditor(lab) : nothing}`;
}

/** @param {LabSession} lab */
export function houseRulesFold(lab) {
  const inUse = lab.answer?.opened.house_rules.length;
  return fold("House rules", rulingFields(lab), { badge: inUse && `${inUse} in use` });
}
