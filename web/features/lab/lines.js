// The comparison's line chart. Each line has its own marker and dashes as well as its colour.

import { nothing, svg } from "lit-html";
import { signed } from "../../core/words.js";

/**
 * `shares` and `texts` have an entry for each of the chart's results. `usual` leaves out rare ends.
 * @typedef {{ measure: string, facts: Record<string, string>, low: number, high: number,
 *   usual: number[], shares: (number | null)[], texts: string[] }} Series
 */
/** @typedef {{ results: number[], labels: string[], axis: string, series: Series[] }} Chart */
/** @typedef {{ card: string, ink: string, muted: string, line: string, series: string[] }} Palette */

const MARKERS = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.6-3.6h7.2v7.2h-7.2z",
  "M0-5 4.8 3.6h-9.6z",
  "M0-5.2 5.2 0 0 5.2-5.2 0z",
  "M0 5-4.8-3.6h9.6z",
  "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z",
];
const DASHES = ["none", "7 4", "2 4", "10 4 2 4", "4 4", "14 4"];
const MARGIN = { top: 10, right: 14, bottom: 40, left: 42 };
const MARKER_GAP = 13;
/** A chart with more results than this leaves out the ends that hardly ever come. */
const CROWDED = 40;

/**
 * The places, among a chart's results, of the first and last that are drawn.
 * @param {Chart} chart
 */
export function drawnPart({ results, series }) {
  if (results.length <= CROWDED) return [0, results.length - 1];
  const ends = series.flatMap(({ usual }) => usual);
  return [Math.min(...ends), Math.max(...ends)].map((end) => results.indexOf(end));
}

/**
 * A short piece of a line, 32 wide, centred on 0.
 * @param {number} index
 * @param {Palette} palette
 */
export function sample(index, palette) {
  const colour = palette.series[index];
  return svg`<path d="M-16 0H16" stroke=${colour} stroke-width="2" stroke-dasharray=${DASHES[index]} />
    <path d=${MARKERS[index]} fill=${colour} />`;
}

export class LineChart {
  /**
   * @param {Chart} chart
   * @param {{ width: number, height: number, exactly: boolean }} frame
   */
  constructor(chart, { width, height, exactly }) {
    const [first, last] = drawnPart(chart);
    this.first = first;
    this.last = last;
    this.chart = chart;
    this.exactly = exactly;
    this.right = width - MARGIN.right;
    this.bottom = height - MARGIN.bottom;
    this.low = chart.results[this.first];
    this.high = chart.results[this.last];
    const tallest = Math.max(...chart.series.map(({ shares }) => Math.max(...shares.map(Number))));
    this.step = roundStep(tallest / 5);
    this.top = Math.ceil(tallest / this.step - 1e-9) * this.step;
  }

  /** @param {number} result */
  x(result) {
    const share = this.high === this.low ? 0.5 : (result - this.low) / (this.high - this.low);
    return tenths(MARGIN.left + 8 + share * (this.right - MARGIN.left - 8));
  }

  /** @param {number} share */
  y(share) {
    return tenths(this.bottom - (share / this.top) * (this.bottom - MARGIN.top));
  }

  /** @param {number} x */
  placeNear(x) {
    const gaps = this.chart.results
      .slice(this.first, this.last + 1)
      .map((each) => Math.abs(this.x(each) - x));
    return this.first + gaps.indexOf(Math.min(...gaps));
  }

  /**
   * @param {Palette} palette
   * @param {number} [cursor] the place of the result that is being read
   */
  draw(palette, cursor) {
    const at = cursor === undefined ? null : this.x(this.chart.results[cursor]);
    const line = svg`<path d="M${at} ${MARGIN.top}V${this.bottom}" stroke=${palette.line} stroke-width="14" opacity="0.7" />`;
    return [
      at === null ? nothing : line,
      this.#axes(palette),
      this.chart.series.map((series, index) => this.#line(series, index, palette, cursor)),
    ];
  }

  /** @param {Palette} palette */
  #axes({ line, muted }) {
    const levels = multiples(this.step, 0, this.top).map(
      (
        share,
      ) => svg`<path d="M${MARGIN.left} ${this.y(share)}H${this.right + 8}" stroke=${share ? line : muted} />
        <text x=${MARGIN.left - 5} y=${this.y(share) + 4} text-anchor="end">${Number((100 * share).toFixed(3))}%</text>`,
    );
    const room = 10 + 8 * Math.max(String(this.low).length, String(this.high).length);
    const every = Math.max(
      1,
      roundStep(((this.high - this.low) * room) / (this.right - MARGIN.left)),
    );
    const ticks = multiples(every, this.low, this.high).map(
      (result) => svg`<path d="M${this.x(result)} ${this.bottom}v4" stroke=${muted} />
        <text x=${this.x(result)} y=${this.bottom + 17}>${signed(result)}</text>`,
    );
    return svg`<g fill=${muted} font-size="12" text-anchor="middle">${levels}${ticks}
      <text x=${(MARGIN.left + this.right) / 2} y=${this.bottom + 35}>${this.chart.axis}</text></g>`;
  }

  /**
   * @param {Series} series
   * @param {number} index
   * @param {Palette} palette
   * @param {number} [cursor]
   */
  #line({ shares, low, high }, index, palette, cursor) {
    const points = this.chart.results.flatMap((result, place) => {
      const share = shares[place];
      const outside = this.exactly && (result < low || result > high);
      if (share === null || outside || place < this.first || place > this.last) return [];
      return { place, at: `${this.x(result)} ${this.y(share)}` };
    });
    const gap = (this.right - MARGIN.left) / (this.last - this.first + 1);
    const every = gap >= MARKER_GAP ? 1 : Math.ceil((3 * MARKER_GAP) / gap);
    const colour = palette.series[index];
    const markers = points
      .filter(({ place }, nth) => nth % every === 0 || place === cursor)
      .map(
        ({
          place,
          at,
        }) => svg`<path d=${MARKERS[index]} fill=${colour} stroke=${palette.card} stroke-width="0.75"
          transform="translate(${at}) scale(${place === cursor ? 1.4 : 1})" />`,
      );
    if (!points.length) return nothing;
    return svg`<g class="series"><path d="M${points.map(({ at }) => at).join("L")}" fill="none" stroke=${colour}
      stroke-width="2" stroke-linejoin="round" stroke-dasharray=${DASHES[index]} />${markers}</g>`;
  }
}

/** @param {number} number */
const tenths = (number) => Math.round(number * 10) / 10;

/**
 * The least of 1, 2, 5, 10, 20 and so on, at any scale, that is no smaller than this.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((each) => each * power >= least * (1 - 1e-9)) ?? 10);
}

/**
 * @param {number} step
 * @param {number} low
 * @param {number} high
 */
function multiples(step, low, high) {
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, nth) => (first + nth) * step);
}
