// Pick a difficulty: every difficulty's chance as a bar, beside the chance that is wanted.

import { html, nothing, svg } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { capitalised } from "../../core/words.js";
import { textOf } from "../../ui/controls.js";
import { PAPER } from "./drawing.js";
import { figureFields, gameOf, houseRulesFold, numberField } from "./fields.js";
import { cutNote, figureView, linesOf } from "./figures.js";

/** @typedef {import("./session.js").Answer} Answer */
/** @typedef {{ label: string, note: string }} Column */

/** @type {import("./screen.js").View} */
export const PICK = {
  tab: "Difficulty",
  question(lab) {
    const { row } = gameOf(lab);
    const { low, high } = lab.form.controls.params.target;
    /** @param {Event} event */
    const slide = (event) => lab.change({ target: Number(textOf(event)) });
    return html`${figureFields(lab)}
      <div class="pair">
        ${numberField(lab, row, capitalised(row))}${numberField(lab, "target", "Wanted chance, %")}
      </div>
      <input class="lab-slider" type="range" aria-label="Slide the wanted chance" min=${low} max=${high}
        .value=${live(String(lab.values.target))} @input=${slide}>`;
  },
  options: (lab) => html`${numberField(lab, "bonus", "Bonus dice")}${houseRulesFold(lab)}`,
  answer: (_, answer) => bars(answer),
  drawing,
};

/** @param {Answer} answer */
function bars({ opened, cells, marked, finding }) {
  const { target, show } = opened.setup;
  /** @type {(column: Column, index: number) => unknown} */
  const row = ({ label, note }, index) => {
    const cell = cells[index];
    return html`<tr class=${index === marked ? "nearest" : ""}>
      <th scope="row"><a href=${cell?.link ?? nothing}>${label} <small>${note}</small>
        ${index === marked ? html`<span class="unseen">(nearest)</span>` : nothing}</a></th>
      <td><div class="pick-bar"><span class="pick-well"><span .style=${`width:${100 * (cell?.size ?? 0)}%`}></span></span>
        <span class="pick-figure">${figureView(cell?.text ?? "…")}</span></div></td>
    </tr>`;
  };
  const nearest = cells[marked ?? -1];
  return html`<p class="lab-finding">${finding ?? "Counting…"}</p>
    <table class="pick ${show === "fraction" ? "fractions" : ""}" aria-label=${opened.title} .style=${`--wanted:${target}%`}>
      <thead><tr><th scope="col">${opened.across}</th>
        <th scope="col">Chance; the line is ${target}%</th></tr></thead>
      <tbody>${opened.columns.map(row)}</tbody>
    </table>
    ${nearest ? html`<a class="button primary lab-hint" href=${nearest.link}>Open that roll</a>` : nothing}`;
}

/**
 * @param {Answer} answer
 * @returns {import("./drawing.js").Drawing}
 */
function drawing({ opened, cells, marked, finding = "" }) {
  const [left, well, top, high] = [168, 320, 24, 32];
  const texts = cells.map(({ text }) => linesOf(text).join("/"));
  const height = top + high * cells.length;
  const wanted = left + (well * opened.setup.target) / 100;
  /** @type {(column: Column, index: number) => unknown} */
  const row = ({ label, note }, index) =>
    svg`<g transform="translate(0 ${top + index * high})" font-weight=${index === marked ? 700 : 400}>
      <text y="20">${label} ${note}</text>
      <rect x=${left} y="6" width=${well} height="20" rx="4" fill=${PAPER.line} opacity="0.5" />
      <rect x=${left} y="6" width=${well * (cells[index].size ?? 0)} height="20" rx="4"
        fill=${index === marked ? "#16403a" : "#62b39f"} />
      <text x=${left + well + 10} y="20">${texts[index]}</text></g>`;
  const body = svg`${opened.columns.map(row)}
    <path d="M${wanted} ${top - 4}V${height}" stroke=${PAPER.accent} stroke-width="2" stroke-dasharray="5 3" />
    <text x=${wanted} y="14" text-anchor="middle" fill=${PAPER.accent}>${opened.setup.target}%</text>`;
  const width = left + well + 16 + 8.5 * Math.max(...texts.map(({ length }) => length));
  return { width, height, body, notes: [finding, cutNote(cells.map(({ text }) => text))] };
}
