/** The field from above. Husks, and the ground round them, are the trail. */

import { html, nothing, svg } from "lit-html";

/** @import { About, FieldObject, View } from "./types.js" */

const TALL = 420;

/** @param {FieldObject} object @param {number} y */
function marker({ state, kind, x }, y) {
  if (state === "gone") return nothing;
  if (state === "husk") return svg`<path class="husk" d="M${x - 26} ${y - 26}l52 52m0-52-52 52"/>`;
  return kind === "flora"
    ? svg`<circle class="flora" cx=${x} cy=${y} r="20"/>`
    : svg`<path class="mineral" d="M${x} ${y - 28}l22 28-22 28-22-28z"/>`;
}

/** @param {View} view @param {About} about */
export function drawMap({ objects, drones }, { width, depth }) {
  /** @param {{ y: number }} thing */
  const south = ({ y }) => 130 + (y / depth) * (TALL - 200);
  const husks = objects.filter((object) => object.state === "husk");
  return html`<svg viewBox="0 0 ${width} ${TALL}" aria-hidden="true">
    ${husks.map((husk) => svg`<circle class="explored" cx=${husk.x} cy=${south(husk)} r="105"/>`)}
    ${objects.map((object) => marker(object, south(object)))}
    ${drones.map((drone) => svg`<path class="drone" d="M${drone.x - 30} 22h60l-30 50z"/>`)}
  </svg>`;
}
