/** What a designer takes away from one object: its curves, and what mining and clearing it cost. */

import { html, svg } from "lit-html";
import { fold } from "../../ui/controls.js";
import { percent } from "./strip.js";

/** @import { Study } from "./types.js" */

/** @type {Record<"flora" | "mineral", ("saturation" | "width" | "wilt" | "damage")[]>} */
const CURVES = { flora: ["saturation", "width", "wilt"], mineral: ["saturation", "damage"] };
const PLOT = { left: 44, top: 10, width: 296, height: 120 };

/** @param {Study} study */
export function drawCurves({ deposit, curve, name }) {
  const keys = CURVES[deposit.kind];
  /** @param {number} remaining */
  const x = (remaining) => PLOT.left + (1 - remaining) * PLOT.width;
  /** @param {number} share */
  const y = (share) => PLOT.top + (1 - share) * PLOT.height;
  const figures = html`<table class="data">
    <thead><tr>${["stroke", "left", ...keys].map((key) => html`<th scope="col">${key}</th>`)}</tr></thead>
    <tbody>${curve.map(
      (wear, stroke) =>
        html`<tr><th scope="row">${stroke}</th><td>${percent(wear.remaining)}</td>
          ${keys.map((key) => html`<td>${percent(wear[key])}</td>`)}</tr>`,
    )}</tbody>
  </table>`;
  return html`<svg class="field-curves" viewBox="0 0 350 156" role="img"
      aria-label="The look of ${name} as it empties. The table below has the figures.">
      ${[0, 0.5, 1].map(
        (share) => svg`<path class="rule" d="M${PLOT.left} ${y(share)}h${PLOT.width}"/>
          <text x=${PLOT.left - 6} y=${y(share) + 4} text-anchor="end">${percent(share)}</text>`,
      )}
      <text x=${x(1)} y="150">whole</text>
      <text x=${x(0)} y="150" text-anchor="end">husk</text>
      ${keys.map(
        (key) =>
          svg`<path class="curve ${key}" d="M${curve.map((wear) => `${x(wear.remaining)} ${y(wear[key])}`).join(" ")}"/>`,
      )}
    </svg>
    <p class="field-key" aria-hidden="true">
      ${keys.map(
        (key) =>
          html`<span><svg class="field-curves" viewBox="0 0 28 8"><path class="curve ${key}" d="M2 4h24"/></svg>${key}</span>`,
      )}
    </p>
    ${fold("The figures, stroke by stroke", figures)}`;
}

/** @param {Study} study */
export function drawCosts({ mining, clearing, verdict }) {
  /** @param {Study["mining"]} stage @param {"energy" | "gathered"} key @param {string} tone */
  const bar = (stage, key, tone) => {
    const share = stage[key] / Math.max(mining[key], clearing[key]);
    return html`<p><b>${stage[key].toLocaleString("en")}</b> ${key}
      <span class="meter tone-${tone}"><span .style=${`width:${share * 100}%`}></span></span></p>`;
  };
  /** @param {string} title @param {Study["mining"]} stage */
  const row = (title, stage) =>
    html`<div><dt class="label">${title}</dt>
      <dd class="pair">${bar(stage, "energy", "fumble")}${bar(stage, "gathered", "success")}</dd></div>`;
  return html`<dl class="stack">${row("Mining it", mining)}${row("Clearing its husk", clearing)}</dl>
    <p class="small">${verdict}</p>`;
}
