/** A slider for each number of the tuning. */

import { html } from "lit-html";

/** @import { Dial, Values } from "./types.js" */
/** @typedef {(changes: Partial<Values>) => void} Setter */

/** @param {Dial} dial @param {number} value @param {Setter} set */
function slider({ name, label, unit, low, high, ours, default: usual }, value, set) {
  const shown = `${value}${unit}`.replace("-", "−");
  /** @param {Event} event */
  const slide = ({ target }) =>
    set({ [name]: /** @type {HTMLInputElement} */ (target).valueAsNumber });
  return html`<div class="field-dial">
    <p>
      <label for="field-${name}">${label}</label>
      <span id="field-${name}-whose" class="badge ${ours ? "" : "is-authors"}">
        ${ours ? "ours" : "author’s"}: ${usual}${unit}
      </span>
    </p>
    <input id="field-${name}" type="range" min=${low} max=${high} .value=${`${value}`}
      aria-valuetext=${shown} aria-describedby="field-${name}-whose" @input=${slide} />
    <b aria-hidden="true">${shown}</b>
  </div>`;
}

/** @param {Dial[]} dials @param {Values} values @param {Setter} set */
export function drawDials(dials, values, set) {
  return [...new Set(dials.map((dial) => dial.group))].map(
    (group) => html`<fieldset class="field-dials">
      <legend>${group}</legend>
      ${dials.filter((dial) => dial.group === group).map((dial) => slider(dial, values[dial.name], set))}
    </fieldset>`,
  );
}
