// The heat map. On the page it is a table, so the picture and its figures are one thing.

import { html, nothing, svg } from "lit-html";
import { PAPER } from "./drawing.js";
import { cutNote, figureView, linesOf } from "./figures.js";
import { Scale } from "./shades.js";

/** @typedef {import("./session.js").Answer} Answer */
/** @typedef {{ name: string, heads: { label: string, note: string }[], stride: number }} Axis */

/**
 * The shorter axis goes across, so that the map fits a phone.
 * @param {Answer} answer
 * @returns {Axis[]} down, then across
 */
function axesOf({ opened }) {
  const labels = opened.rows.map((/** @type {string} */ label) => ({ label, note: "" }));
  const rows = { name: opened.down, heads: labels, stride: opened.columns.length };
  const columns = { name: opened.across, heads: opened.columns, stride: 1 };
  return rows.heads.length < columns.heads.length ? [columns, rows] : [rows, columns];
}

/** @param {Answer} answer */
export function heatMap(answer) {
  const [down, across] = axesOf(answer);
  const scale = new Scale(answer);
  /** @param {Axis["heads"][0]} head */
  const heading = ({ label, note }) =>
    html`${label}${note ? html` <small>${note}</small>` : nothing}`;
  /** @param {number} index */
  const cellView = (index) => {
    const cell = answer.cells[index];
    if (!cell)
      return html`<td><span class="heat-cell waiting"><span class="unseen">not counted yet</span></span></td>`;
    const classes = [
      cell.size === null ? "endless" : "shaded",
      cell.size === 0 ? "nil" : "",
      index === answer.marked ? "marked" : "",
    ];
    return html`<td><a class="heat-cell ${classes.join(" ")}" href=${cell.link}
      title=${cell.detail ?? nothing} .style=${cell.size === null ? "" : scale.style(cell.size)}
      >${figureView(cell.text)}</a></td>`;
  };
  return html`<div class="heat-scroll" tabindex=${answer.cells.length ? nothing : 0}>
      <table class="heat ${across.heads.length > 6 ? "wide" : ""}"
        aria-label=${answer.opened.title} .style=${`--rows:${down.heads.length};--columns:${across.heads.length}`}>
        <thead>
          <tr><th rowspan="2" scope="col" class="heat-axis">${down.name}</th>
            <th colspan=${across.heads.length} scope="colgroup" class="heat-axis">${across.name}</th></tr>
          <tr>${across.heads.map((head) => html`<th scope="col">${heading(head)}</th>`)}</tr>
        </thead>
        <tbody>${down.heads.map(
          (head, row) => html`<tr><th scope="row">${heading(head)}</th>
            ${across.heads.map((_, column) => cellView(row * down.stride + column * across.stride))}</tr>`,
        )}</tbody>
      </table>
    </div>
    ${keyView(scale, answer.opened.key)}
    <p class="muted small lab-hint">Tap a cell to open that roll. ${cutNote(answer.cells.map(({ text }) => text))}</p>`;
}

/**
 * @param {Scale} scale
 * @param {string | undefined} unit
 */
function keyView(scale, unit) {
  const { steps, ends } = scale;
  if (!steps.length) return nothing;
  return html`<p class="heat-key"><span>${figureView(ends[0])}</span>
    <span class="heat-ramp">${steps.map((size) => html`<span class="shaded" .style=${scale.style(size)}></span>`)}</span>
    <span>${figureView(ends[1])}</span>${unit ? html`<span>${unit}</span>` : nothing}</p>`;
}

/**
 * @param {Answer} answer
 * @returns {import("./drawing.js").Drawing}
 */
export function heatDrawing(answer) {
  const [down, across] = axesOf(answer);
  const scale = new Scale(answer);
  const texts = answer.cells.map(({ text }) => text);
  const longest = Math.max(...texts.flatMap(linesOf).map(({ length }) => length));
  const left = down.heads[0].note ? 124 : 76;
  const top = across.heads[0].note ? 58 : 44;
  const narrowest = across.heads[0].note ? 112 : Math.ceil(432 / across.heads.length);
  const [wide, high] = [Math.max(narrowest, 16 + 8.5 * longest), 42];
  /** @type {(head: Axis["heads"][0], x: number, y: number, anchor: string) => unknown} */
  const heading = ({ label, note }, x, y, anchor) =>
    svg`<text x=${x} y=${y} text-anchor=${anchor} font-weight="700">${label}</text>
      <text x=${x} y=${y + 14} text-anchor=${anchor} font-size="11" fill=${PAPER.muted}>${note}</text>`;
  /** @type {(row: number, column: number) => unknown} */
  const cell = (row, column) => {
    const index = row * down.stride + column * across.stride;
    const { size, text } = answer.cells[index];
    const { fill, ink } =
      size === null ? { fill: PAPER.line, ink: PAPER.ink } : scale.shade(size, "light");
    const [above, below] = linesOf(text);
    const rule = 4 * Math.max(above.length, below?.length ?? 0);
    const words = below
      ? svg`<text y="-4">${above}</text><path d="M${-rule} 0H${rule}" stroke=${ink} /><text y="13">${below}</text>`
      : svg`<text y="4.5">${above}</text>`;
    return svg`<g transform="translate(${left + (column + 0.5) * wide} ${top + (row + 0.5) * high})"
      text-anchor="middle" fill=${ink}>
      <rect x=${1.5 - wide / 2} y=${1.5 - high / 2} width=${wide - 3} height=${high - 3} rx="6" fill=${fill}
        stroke=${index === answer.marked ? PAPER.ink : nothing} stroke-width="3" />${words}</g>`;
  };
  const width = left + wide * across.heads.length;
  const body = [
    svg`<g fill=${PAPER.muted}><text y="34">${down.name}</text>
      <text x=${(left + width) / 2} y="14" text-anchor="middle">${across.name}</text></g>`,
    across.heads.map((head, column) => heading(head, left + (column + 0.5) * wide, 34, "middle")),
    down.heads.map((head, row) => [
      heading(head, 0, top + row * high + (head.note ? 18 : 26), "start"),
      across.heads.map((_, column) => cell(row, column)),
    ]),
  ];
  const unit = answer.opened.key ? `Changes are in ${answer.opened.key}.` : "";
  const notes = [answer.finding ?? "", unit, cutNote(texts)];
  return { width, height: top + high * down.heads.length, body, notes };
}
