// Compare: several set-ups on one chart, with a cursor to read them at any result.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { unsafeSVG } from "lit-html/directives/unsafe-svg.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/lab.json";
import { choices, fold, textOf } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { addForm } from "./adding.js";
import { basket } from "./basket.js";
import { figureView } from "./figures.js";

/** @import { lab } from "#contract" */
/** @import { LabSession } from "./session.js" */

/** @type {Record<string, string>} */
const READINGS = controls.readings;
const EXAMPLE = ["2d6", "d12", "3d6kh2"].map((formula) => `#v1/free?formula=${formula}`);
/** The result that the cursor was last moved to. */
const cursor = observed({ label: "" });

/** @param {LabSession} lab */
const readingOf = ({ values }) => values.reading ?? controls.params.reading.default;

/** @type {import("./screen.js").View} */
export const COMPARE = {
  question: (lab) => html`${lab.isOwn || !lab.view?.entries.length ? nothing : sharedNotice(lab)}
    ${choices({
      label: "Chance of",
      hideLabel: true,
      value: readingOf(lab),
      options: Object.entries(READINGS).map(([value, label]) => ({ value, label })),
      onChange: (reading) => lab.set({ reading }),
    })}`,
  options: addForm,
  answer(lab, { entries }, { lines: chart }) {
    if (!entries.length) {
      return html`<p>Nothing to compare yet. Add up to ${controls.mostSetups} set-ups from any game.</p>
        <button class="button" @click=${() => lab.editSetups(() => EXAMPLE)}>Show an example</button>`;
    }
    const moved = chart?.labels.indexOf(cursor.label) ?? 0;
    const at = chart && chart.places[moved - chart.first] === undefined ? chart.start : moved;
    return html`${chart ? chartView(chart, READINGS[readingOf(lab)], at) : nothing}
      <ul class="legend">${entries.map((entry, index) => entryView(lab, entry, chart?.lines[index], at))}</ul>
      ${chart ? guard([chart], () => fold("Table", table(chart, entries))) : nothing}`;
  },
};

/** @param {LabSession} lab */
const sharedNotice = (lab) => html`<div class="notice stack">
  <p>This comparison came in a link. Changing it leaves yours as it is.</p>
  <div class="actions">
    <button class="button" @click=${() => lab.keepAsOwn()}>${basket().length ? "Replace mine with it" : "Keep it as mine"}</button>
    ${basket().length ? html`<a class="button" href="#/lab/compare">Back to mine</a>` : nothing}
  </div></div>`;

/** @param {lab.Lines} chart @param {string} reading @param {number} at the cursor's result, by number */
function chartView({ plot, labels, first, places, lines, trimmed }, reading, at) {
  /** @param {PointerEvent} event */
  const point = (event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const gaps = places.map((place) => Math.abs(left + place * width - event.clientX));
    cursor.label = labels[first + gaps.indexOf(Math.min(...gaps))];
  };
  const words = `${reading} ${labels[at]}`;
  const across = `${100 * places[at - first]}%`;
  return html`<svg class="lines" role="img" aria-label="Line chart. Its figures are under Table."
      @pointerdown=${point} @pointermove=${point}>
      <line class="lines-mark" x1=${across} x2=${across} y2="100%" />${unsafeSVG(plot)}</svg>
    ${trimmed ? html`<p class="muted small">${trimmed}</p>` : nothing}
    <p class="lines-cursor">
      <input class="lab-slider" type="range" aria-label="Result to read" min=${first} max=${first + places.length - 1}
        aria-valuetext="${words}: ${lines.map(({ figures }) => figures[at].join("/")).join(", ")}"
        .value=${live(String(at))} @input=${(/** @type {Event} */ event) => (cursor.label = labels[Number(textOf(event))])}>
      <strong>${words}</strong></p>`;
}

/** @param {LabSession} lab @param {lab.Entry} entry @param {lab.Line | undefined} line @param {number} at */
function entryView(lab, { letter, link, name, sample }, line, at) {
  const remove = () => lab.editSetups((setups) => setups.filter((each) => each !== link));
  return html`<li>
    <span class="legend-key">${letter}<svg viewBox="-16 -7 32 14" aria-hidden="true">${unsafeSVG(sample)}</svg></span>
    <a class="legend-name" href=${link}><bdi>${name}</bdi>
      <small>${line?.facts.map((fact) => html`<span class="legend-fact">${fact}</span> `)}</small></a>
    <strong class="legend-figure">${line ? figureView(line.figures[at]) : nothing}</strong>
    <button class="button quiet square" aria-label="Remove ${letter}" @click=${remove}>${icon("close")}</button>
  </li>`;
}

/** @param {lab.Lines} chart @param {lab.Entry[]} entries */
function table({ labels, lines, cut }, entries) {
  return html`<div class="lines-table" tabindex="0" role="region" aria-label="Table of the chart">
    <table class="data">
      <thead><tr><th scope="col">Result</th>${entries.map(
        ({ letter }, index) =>
          html`<th scope="col">${letter} <small>${lines[index].measure}</small></th>`,
      )}</tr></thead>
      <tbody>${labels.map(
        (label, place) => html`<tr><th scope="row">${label}</th>
          ${lines.map(({ figures }) => html`<td>${figureView(figures[place])}</td>`)}</tr>`,
      )}</tbody>
    </table></div>
    <p class="muted small">Spread is the standard deviation. ${cut}</p>`;
}
