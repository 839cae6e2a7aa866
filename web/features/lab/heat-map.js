// The heat map. On the page it is a table, so the picture and its figures are one thing.

import { html, nothing } from "lit-html";
import { figureView } from "./figures.js";

/** @import { lab } from "#contract" */

/** Both themes' colours, as the custom properties that the class "shaded" reads. @param {lab.Shade} shade */
const colours = ({ fill, ink, darkFill, darkInk }) =>
  `--fill:${fill};--on-fill:${ink};--dark-fill:${darkFill};--on-dark-fill:${darkInk}`;

/** @param {lab.Head} head */
const heading = ({ label, note }) =>
  html`${label}${note ? html` <small>${note}</small>` : nothing}`;

/** @param {lab.TableCell | null} cell */
function cellView(cell) {
  if (!cell) {
    return html`<td><span class="heat-cell waiting"><span class="unseen">not counted yet</span></span></td>`;
  }
  const { link, lines, size, detail, shade, marked } = cell;
  const classes = [shade ? "shaded" : "endless", size === 0 ? "nil" : "", marked ? "marked" : ""];
  return html`<td><a class="heat-cell ${classes.join(" ")}" href=${link}
    title=${detail || nothing} .style=${shade ? colours(shade) : ""}>${figureView(lines)}</a></td>`;
}

/** @param {string} title @param {lab.FigureTable} table */
export const heatMap = (title, { down, across, cells, key, note }) => html`<div class="heat-scroll">
    <table class="heat ${across.heads.length > 6 ? "wide" : ""}" aria-label=${title}
      .style=${`--rows:${down.heads.length};--columns:${across.heads.length}`}>
      <thead>
        <tr><th rowspan="2" scope="col" class="heat-axis">${down.name}</th>
          ${across.name ? html`<th colspan=${across.heads.length} scope="colgroup" class="heat-axis">${across.name}</th>` : html`<td></td>`}</tr>
        <tr>${across.heads.map((head) => html`<th scope="col">${heading(head)}</th>`)}</tr>
      </thead>
      <tbody>${down.heads.map(
        (head, row) =>
          html`<tr><th scope="row">${heading(head)}</th>${cells[row].map(cellView)}</tr>`,
      )}</tbody>
    </table>
  </div>
  ${key.shades.length ? keyView(key) : nothing}
  <p class="muted small lab-hint">Tap a cell to open that roll. ${note}</p>`;

/** @param {lab.ColourKey} key */
const keyView = ({
  shades,
  ends,
  unit,
}) => html`<p class="heat-key"><span>${figureView(ends[0])}</span>
  <span class="heat-ramp">${shades.map((shade) => html`<span class="shaded" .style=${colours(shade)}></span>`)}</span>
  <span>${figureView(ends[1])}</span>${unit ? html`<span>${unit}</span>` : nothing}</p>`;
