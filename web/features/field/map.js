/** The field from above. Husks, and the ground round them, are the trail. */

import { html, nothing, svg } from "lit-html";
import controls from "../../generated/field.json";

/** @import { field } from "#contract" */

const { width, depth } = controls;
const TALL = 400;
const MARKS = {
  flora: ["plant", "m-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0"],
  mineral: ["mineral", "m0-32l25 32-25 32-25-32z"],
  husk: ["husk", "m-24-24l48 48m0-48-48 48"],
  drone: ["drone", "m-32-26h64l-32 54z"],
};

/** @param {string} name @param {number} x @param {number} y */
const mark = (name, x, y) =>
  svg`<path class=${name} d="M${x} ${y}${MARKS[/** @type {keyof typeof MARKS} */ (name)][1]}"/>`;

export const MAP_KEY = html`<p class="field-key" aria-hidden="true">${Object.entries(MARKS).map(
  ([name, [word]]) =>
    html`<span><svg viewBox="-34 -34 68 68">${mark(name, 0, 0)}</svg>${word}</span>`,
)}</p>`;

/** @param {field.FieldView} view */
export function drawMap({ objects, drones }) {
  /** @param {{ y: number }} thing */
  const south = ({ y }) => 135 + (y / depth) * (TALL - 205);
  const husks = objects.filter((object) => object.state === "husk");
  const standing = objects.map((object) =>
    object.state === "gone"
      ? nothing
      : mark(object.state === "husk" ? "husk" : object.kind, object.x, south(object)),
  );
  return html`<svg viewBox="0 0 ${width} ${TALL}" aria-hidden="true">
    <g class="explored">${husks.map((husk) => svg`<circle cx=${husk.x} cy=${south(husk)} r="105"/>`)}</g>
    ${standing}${drones.map((drone) => mark("drone", drone.x, 55))}
  </svg>`;
}
