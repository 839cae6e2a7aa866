// Compare: several set-ups on one chart, with a cursor to read them at any result.

import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { choices, fold, textOf } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { addForm, setSetups } from "./adding.js";
import { PAPER, wrapped } from "./drawing.js";
import { cutNote, figureView, linesOf } from "./figures.js";
import { drawnPart, LineChart, sample } from "./lines.js";

/** @typedef {import("./session.js").LabSession} LabSession */
/** @typedef {import("./session.js").Answer} Answer */
/** @typedef {import("./lines.js").Chart} Chart */
/** @typedef {{ letter: string, link: string, name: string }} Entry */

/** @type {Record<string, string>} */
const READINGS = { exactly: "Exactly", "at-least": "At least", "at-most": "At most" };
const EXAMPLE = ["2d6", "d12", "3d6kh2"].map((formula) => `#v1/free?formula=${formula}`);
const THEME = {
  card: "var(--card)",
  ink: "var(--ink)",
  muted: "var(--muted)",
  line: "var(--line)",
  series: PAPER.series.map((colour, index) => `var(--dark-series-${index}, ${colour})`),
};

/** @type {number | undefined} the result that the cursor was last moved to */
let chosen;

/** @type {import("./screen.js").View} */
export const COMPARE = {
  tab: "Compare",
  question: (lab) =>
    choices({
      label: "Chance of",
      hideLabel: true,
      value: lab.values.reading,
      options: Object.entries(READINGS).map(([value, label]) => ({ value, label })),
      onChange: (reading) => lab.change({ reading }),
    }),
  options: addForm,
  answer(lab, { opened, chart }) {
    if (!opened.entries.length) {
      return html`<p>Nothing to compare yet. Add up to ${lab.form.controls.most} set-ups from any game.</p>
        <button class="button" @click=${() => setSetups(lab, EXAMPLE)}>Show an example</button>`;
    }
    const cursor = chart ? cursorIn(chart) : 0;
    return html`${chart ? chartView(lab, chart, opened.setup.reading, cursor) : nothing}
      <ul class="legend">${opened.entries.map(
        (/** @type {Entry} */ entry, /** @type {number} */ index) =>
          entryView(lab, entry, index, chart?.series[index], cursor),
      )}</ul>
      ${chart ? guard([chart], () => fold("Table", table(chart, opened.entries))) : nothing}`;
  },
  drawing,
};

/** @param {Chart} chart */
function cursorIn(chart) {
  const [first, last] = drawnPart(chart);
  const place = chart.results.indexOf(chosen ?? Number.NaN);
  if (place >= first && place <= last) return place;
  const [low, high] = chart.series[0].usual.map((end) => chart.results.indexOf(end));
  return Math.round((low + high) / 2);
}

/** @param {Chart} chart */
function trimNote(chart) {
  const [first, last] = drawnPart(chart);
  const whole = last - first + 1 === chart.results.length;
  return whole ? "" : "The chart leaves out the rarest results. The table and the CSV have them.";
}

/**
 * @param {LabSession} lab
 * @param {Chart} chart
 * @param {string} reading
 * @param {number} cursor
 */
function chartView(lab, chart, reading, cursor) {
  // One unit is about one pixel, so that the text keeps its size at any width.
  const width = Math.max(280, (document.querySelector(".lab-answer")?.clientWidth ?? 0) - 26);
  const height = Math.round(Math.min(340, 0.72 * width));
  const lines = new LineChart(chart, { width, height, exactly: reading === "exactly" });
  /** @param {number} place */
  const move = (place) => {
    chosen = chart.results[place];
    if (place !== cursor) lab.redraw();
  };
  /** @param {PointerEvent} event */
  const point = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    move(lines.placeNear(((event.clientX - box.left) * width) / box.width));
  };
  const words = `${READINGS[reading]} ${chart.labels[cursor]}`;
  const figures = chart.series.map(({ texts }) => linesOf(texts[cursor]).join("/"));
  return html`<svg class="lines" viewBox="0 0 ${width} ${height}" role="img"
      aria-label="Line chart. Its figures are under Table." @pointerdown=${point} @pointermove=${point}
      >${lines.draw(THEME, cursor)}</svg>
    ${trimNote(chart) ? html`<p class="muted small">${trimNote(chart)}</p>` : nothing}
    <p class="lines-cursor">
      <input class="lab-slider" type="range" aria-label="Result to read" min=${lines.first} max=${lines.last}
        aria-valuetext="${words}: ${figures.join(", ")}" .value=${live(String(cursor))}
        @input=${(/** @type {Event} */ event) => move(Number(textOf(event)))}>
      <strong>${words}</strong></p>`;
}

/** @param {import("./lines.js").Series} series */
const factsOf = ({ facts }) =>
  Object.entries(facts).map(([name, text]) => `${name} ${linesOf(text).join("/")}`);

/**
 * @param {LabSession} lab
 * @param {Entry} entry
 * @param {number} index
 * @param {import("./lines.js").Series | undefined} series
 * @param {number} cursor
 */
function entryView(lab, { letter, link, name }, index, series, cursor) {
  const others = () => lab.values.setups.filter((/** @type {string} */ each) => each !== link);
  return html`<li>
    <span class="legend-key">${letter}<svg viewBox="-16 -7 32 14" aria-hidden="true">${sample(index, THEME)}</svg></span>
    <a class="legend-name" href=${link}><bdi>${name}</bdi>
      <small>${series ? factsOf(series).map((fact) => html`<span class="legend-fact">${fact}</span> `) : nothing}</small></a>
    <strong class="legend-figure">${figureView(series?.texts[cursor] ?? "")}</strong>
    <button class="button quiet square" aria-label="Remove ${letter}"
      @click=${() => setSetups(lab, others())}>${icon("close")}</button>
  </li>`;
}

/**
 * @param {Chart} chart
 * @param {Entry[]} entries
 */
function table({ labels, series }, entries) {
  return html`<div class="lines-table" tabindex="0" role="region" aria-label="Table of the chart">
    <table class="data">
      <thead><tr><th scope="col">Result</th>${entries.map(
        ({ letter }, index) =>
          html`<th scope="col">${letter} <small>${series[index].measure}</small></th>`,
      )}</tr></thead>
      <tbody>${labels.map(
        (label, place) => html`<tr><th scope="row">${label}</th>
          ${series.map(({ texts }) => html`<td>${figureView(texts[place])}</td>`)}</tr>`,
      )}</tbody>
    </table></div>
    <p class="muted small">Spread is the standard deviation. ${cutNote(series.flatMap(({ texts }) => texts))}</p>`;
}

/**
 * @param {Answer} answer
 * @returns {import("./drawing.js").Drawing}
 */
function drawing(answer) {
  const chart = /** @type {Chart} */ (answer.chart);
  const [width, high, indent] = [680, 360, 44];
  const exactly = answer.opened.setup.reading === "exactly";
  let y = high + 6;
  /** @type {(words: string, fill: string) => unknown} */
  const paragraph = (words, fill) =>
    wrapped(words, width - indent, 13).map((line) => {
      y += 18;
      return svg`<text x=${indent} y=${y} fill=${fill}>${line}</text>`;
    });
  const legend = chart.series.map((series, index) => {
    const { letter, name } = answer.opened.entries[index];
    y += 6;
    return [
      svg`<g transform="translate(16 ${y + 14})">${sample(index, PAPER)}</g>`,
      paragraph(`${letter}: ${name}`, PAPER.ink),
      paragraph(factsOf(series).join(" · "), PAPER.muted),
    ];
  });
  const body = [new LineChart(chart, { width, height: high, exactly }).draw(PAPER), legend];
  return { width, height: y, body, notes: [trimNote(chart)] };
}
