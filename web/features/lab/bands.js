// The 2D6 table's columns as strips of totals, whose band edges can be dragged.

import { html, nothing } from "lit-html";
import controls from "../../generated/lab.json";

/** @import { common } from "#contract" */
/** @import { LabSession } from "./session.js" */

const limits = controls.params.bands;
/** The totals on show, unless a band lies beyond them. */
const USUAL_TOTALS = { low: 1, high: 18 };

/** @param {LabSession} lab @param {common.Bands} table */
export function bandsEditor(lab, { columns, outcomes }) {
  /** @type {number[]} */
  const bands = lab.values.bands ?? limits.default;
  const reset = html`<button class="button" ?disabled=${String(bands) === String(limits.default)}
    @click=${() => lab.set({ bands: limits.default })}>Reset bands</button>`;
  if (lab.isInvalid("bands")) return reset;
  const totals = {
    low: Math.min(USUAL_TOTALS.low, ...bands),
    high: Math.max(USUAL_TOTALS.high, ...bands.map((top) => top + 1)),
  };
  return html`<div class="bands">
    ${columns.map((name, column) => strip(lab, { name, column, outcomes, bands, totals }))}
    <div class="bands-foot">
      <p>Drag the top total of a band:
        ${outcomes.map(({ name, tone }) => html`<span class="band-key band-${tone}">${name}</span> `)}</p>
      ${reset}
    </div>
  </div>`;
}

/**
 * @param {LabSession} lab
 * @param {{ name: string, column: number, outcomes: common.Band[], bands: number[],
 *   totals: typeof USUAL_TOTALS }} strip `bands` has the tops of every column in turn
 */
function strip(lab, { name, column, outcomes, bands, totals }) {
  const edges = outcomes.length - 1;
  const first = column * edges;
  const tops = bands.slice(first, first + edges);
  const count = totals.high - totals.low + 1;
  const ends = [totals.low - 1, ...tops, totals.high];
  const pieces = outcomes.map(
    ({ tone }, at) =>
      html`<span class="band-${tone}" .style=${`flex:${ends[at + 1] - ends[at]}`}></span>`,
  );
  const handles = tops.map((top, at) => {
    const low = at ? tops[at - 1] + 1 : limits.low;
    const high = at < edges - 1 ? tops[at + 1] - 1 : limits.high;
    /** @param {number} to */
    const move = (to) => {
      const next = Math.min(high, Math.max(low, to));
      const moved = bands.map((each, place) => (place === first + at ? next : each));
      // Under Rulings, the grid turns to a figure in which the move shows.
      const figure = lab.values.view === "ruling" ? outcomes[at].figure : lab.values.figure;
      if (next !== top) lab.set({ bands: moved, figure });
    };
    /** @param {PointerEvent} event */
    const drag = (event) => {
      const handle = /** @type {HTMLElement} */ (event.currentTarget);
      if (event.type === "pointerdown") return handle.setPointerCapture(event.pointerId);
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const track = /** @type {HTMLElement} */ (handle.parentElement).getBoundingClientRect();
      const steps = Math.round((count * (event.clientX - track.left)) / track.width);
      move(totals.low - 1 + Math.min(count - 1, Math.max(1, steps)));
    };
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const by = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      move(top + by);
    };
    const moved = top !== limits.default[first + at];
    return html`<div class="band-edge" role="slider" tabindex="0" data-moved=${moved || nothing}
      aria-label="Top of ${outcomes[at].name}, ${name} column" aria-valuenow=${top}
      aria-valuemin=${low} aria-valuemax=${high} .style=${`left:${(100 * (top + 1 - totals.low)) / count}%`}
      @pointerdown=${drag} @pointermove=${drag} @keydown=${press}><span>${top}</span></div>`;
  });
  return html`<p class="label">${name}</p>
    <div class="band-track"><div class="band-strip">${pieces}</div>${handles}</div>`;
}
