/** A slider for each number of the tuning. */

import { html } from "lit-html";
import { signed } from "../../core/words.js";
import controls from "../../generated/field.json";

/** @typedef {typeof controls.dials[number]["dials"][number]} Dial */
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

/** @param {import("../../core/link.js").Values} values @param {Turn} turn */
export const drawDials = (values, turn) =>
  controls.dials.map(
    ({ group, dials }) => html`<fieldset class="field-dials">
      <legend>${group}</legend>${dials.map((dial) => slider(dial, values[dial.name], turn))}
    </fieldset>`,
  );
