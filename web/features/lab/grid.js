// The two views that are heat maps: the grid, and what a ruling changes in it.

import { html, nothing } from "lit-html";
import { fold } from "../../ui/controls.js";
import { figureFields, houseRulesFold, numberField, rowFields, rulingFields } from "./fields.js";
import { heatDrawing, heatMap } from "./heat-map.js";

/** @typedef {import("./session.js").LabSession} LabSession */

/**
 * These stand above the grid, so that they stay under the finger as it grows.
 * @param {LabSession} lab
 */
function rowsFold(lab) {
  const title = lab.uses("bonus") ? "Skills and bonus dice" : "Rows";
  const open = matchMedia("(min-width: 50rem)").matches;
  return fold(title, html`${rowFields(lab)}${numberField(lab, "bonus", "Bonus dice")}`, { open });
}

/** @type {import("./screen.js").View} */
export const GRID = {
  tab: "Grid",
  question: (lab) => html`${figureFields(lab)}${rowsFold(lab)}`,
  options: houseRulesFold,
  answer: (_, answer) =>
    html`${heatMap(answer)}<p class="lab-reminder">${answer.opened.reminder}</p>`,
  drawing: heatDrawing,
};

/** @type {import("./screen.js").View} */
export const RULING = {
  tab: "Rulings",
  question: (lab) => html`${figureFields(lab)}${rowsFold(lab)}
    <div class="card stack">${rulingFields(lab, (name) => tellingGrid(lab, name))}</div>`,
  options: () => nothing,
  answer: (_, answer) =>
    html`<p class="lab-finding">${answer.finding ?? "Counting…"}</p>${heatMap(answer)}`,
  drawing: heatDrawing,
};

/**
 * A ruling that is switched on turns the grid to a figure in which it shows.
 * @param {LabSession} lab
 * @param {string} name
 */
function tellingGrid(lab, name) {
  const { telling } = lab.form.controls;
  const { low, high } = lab.values;
  const borrowed = Object.values(telling).some((grid) => grid.low === low && grid.high === high);
  return { ...(borrowed && { low: null, high: null }), ...telling[name] };
}
