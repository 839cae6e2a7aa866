// The two views that are heat maps: the grid, and what a ruling changes in it.

import { html, nothing } from "lit-html";
import { fold } from "../../ui/controls.js";
import { anyGameFold, figureFields, houseRulesFold, pairOf, rulingFields } from "./fields.js";
import { heatMap } from "./heat-map.js";

/**
 * The rows' fields stand above the grid, so that they stay under the finger as it grows.
 * @type {import("./screen.js").View["question"]}
 */
function question(lab, form) {
  const title = form.rows.length > 2 ? "Skills and bonus dice" : "Rows";
  const rows = fold(title, pairOf(lab, form.rows), {
    open: matchMedia("(min-width: 50rem)").matches,
  });
  return html`${figureFields(lab, form)}${form.rows.length ? rows : nothing}`;
}

/** @type {import("./screen.js").View} */
export const GRID = {
  question,
  options: (lab, form) => [houseRulesFold(lab, form), anyGameFold(lab)],
  answer: (_, { title, reminder }, { table }) =>
    html`${table && heatMap(title, table)}<p class="lab-reminder">${reminder}</p>`,
};

/** @type {import("./screen.js").View} */
export const RULING = {
  question: (lab, form) =>
    html`${question(lab, form)}<div class="card stack">${rulingFields(lab, form)}</div>`,
  options: () => nothing,
  answer: (_, { title }, { table }) => table && heatMap(title, table),
};
