// Pick a difficulty: every difficulty's chance as a bar, beside the chance that is wanted.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import controls from "../../generated/lab.json";
import { textOf } from "../../ui/controls.js";
import { anyGameFold, figureFields, houseRulesFold, pairOf } from "./fields.js";
import { figureView } from "./figures.js";

/** @import { lab } from "#contract" */

const { low, high, default: usual } = controls.params.target;

/** @type {import("./screen.js").View} */
export const PICK = {
  question: (lab, form) => html`${figureFields(lab, form)}
    <input class="lab-slider" type="range" aria-label="Slide the wanted chance" min=${low} max=${high}
      .value=${live(String(lab.values.target ?? usual))}
      @input=${(/** @type {Event} */ event) => lab.set({ target: Number(textOf(event)) })}>`,
  options: (lab, form) => [pairOf(lab, form.rows), houseRulesFold(lab, form), anyGameFold(lab)],
  answer: ({ values }, { title }, { table }) => table && bars(title, table, values.target ?? usual),
};

/** @param {lab.Head} head @param {lab.TableCell | null} cell */
const bar = ({ label, note }, cell) => html`<tr class=${cell?.marked ? "nearest" : ""}>
  <th scope="row"><a href=${cell?.link ?? nothing}>${label} <small>${note}</small>
    ${cell?.marked ? html`<span class="unseen">(nearest)</span>` : nothing}</a></th>
  <td><div class="pick-bar"><span class="pick-well"><span .style=${`width:${100 * (cell?.size ?? 0)}%`}></span></span>
    <span class="pick-figure">${figureView(cell?.lines ?? ["…"])}</span></div></td>
</tr>`;

/** @param {string} title @param {lab.FigureTable} table @param {number} wanted */
function bars(title, { down, cells }, wanted) {
  const column = cells.flat();
  const nearest = column.find((cell) => cell?.marked);
  const hasFractions = column.some((cell) => cell?.lines[1]);
  return html`<table class="pick ${hasFractions ? "fractions" : ""}" aria-label=${title} .style=${`--wanted:${wanted}%`}>
      <thead><tr><th scope="col">${down.name}</th><th scope="col">Chance; the line is ${wanted}%</th></tr></thead>
      <tbody>${down.heads.map((head, row) => bar(head, column[row]))}</tbody>
    </table>
    ${nearest ? html`<a class="button primary lab-hint" href=${nearest.link}>Open that roll</a>` : nothing}`;
}
