/** A slider for each number of the tuning. */

import { html } from "lit-html";
import { signed } from "../../core/words.js";

/** @import { Dial, Values } from "./types.js" */
/** @typedef {(dial: Dial, value: number) => void} Turn */

/** @param {Dial} dial @param {number} value @param {Turn} turn */
function slider(dial, value, turn) {
  const { name, label, unit, low, high, ours, default: usual } = dial;
  const shown = signed(value) + unit;
  /** @param {Event} event */
  const slide = ({ target }) => turn(dial, /** @type {HTMLInputElement} */ (target).valueAsNumber);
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

/** @param {Dial[]} dials @param {Values} values @param {Turn} turn */
export function drawDials(dials, values, turn) {
  return [...new Set(dials.map((dial) => dial.group))].map(
    (group) => html`<fieldset class="field-dials">
      <legend>${group}</legend>
      ${dials.filter((dial) => dial.group === group).map((dial) => slider(dial, values[dial.name], turn))}
    </fieldset>`,
  );
}
