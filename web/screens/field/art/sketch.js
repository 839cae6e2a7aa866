/** A drawing in the making: shapes go in, back to front, and SVG comes out. */

import { nothing, svg } from "lit-html";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[offset: number, colour: string, opacity?: number]} Stop */
/** @typedef {{ stops: Stop[], round?: boolean }} Fade  Top to bottom of a shape, or centre to edge. */
/** @typedef {string | Fade} Paint */
/** @typedef {{ d: string, fill: Paint, stroke?: string, width?: number, opacity: number }} Mark */

/** @param {...string} colours @returns {Fade} */
export const fade = (...colours) => ({
  stops: colours.map((colour, index) => [index / (colours.length - 1), colour]),
});

/** @param {string} colour @returns {Fade} */
export const halo = (colour) => ({
  round: true,
  stops: [
    [0, colour, 0.9],
    [0.4, colour, 0.32],
    [1, colour, 0],
  ],
});

/** @param {number} number */
const short = (number) => Math.round(number * 10) / 10;
/** @param {Point} point */
const at = ([x, y]) => `${short(x)} ${short(y)}`;

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export const between = (from, to, share) => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

/**
 * Local coordinates that stand at `origin` and lean clockwise by `heading` radians.
 * @param {Point} origin @param {number} heading
 * @returns {(across: number, up: number) => Point}
 */
export function frame([x, y], heading) {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return (across, up) => [x + across * cos + up * sin, y + across * sin - up * cos];
}

export class Sketch {
  /** @type {Mark[]} */
  marks = [];
  left = 0;
  right = 0;

  /** A shape with straight edges. @param {Point[]} points @param {Paint} fill */
  shape(points, fill, opacity = 1) {
    this.#reach(points);
    this.#add({ d: `M${points.map(at).join(" ")}Z`, fill, opacity });
  }

  /** A shape with its corners rounded off. @param {Point[]} points @param {Paint} fill */
  blob(points, fill, opacity = 1) {
    this.#reach(points);
    const middles = points.map((point, n) => between(point, points[(n + 1) % points.length], 0.5));
    const curves = points.map((point, n) => `${at(point)} ${at(middles[n])}`);
    this.#add({ d: `M${at(middles[points.length - 1])}Q${curves.join(" ")}Z`, fill, opacity });
  }

  /** @param {Point[]} points @param {string} stroke @param {number} width */
  line(points, stroke, width, opacity = 1) {
    this.#reach(points);
    const d = `M${points.map(at).join(" ")}`;
    this.#add({ d, fill: "none", stroke, width: short(width), opacity });
  }

  /** @param {Point} centre @param {number} rx @param {number} ry @param {Paint} fill */
  oval([x, y], rx, ry, fill, opacity = 1) {
    const arc = `a${short(rx)} ${short(ry)} 0 1 0 `;
    const across = 2 * short(rx);
    this.#add({ d: `M${at([x - rx, y])}${arc}${across} 0${arc}${-across} 0Z`, fill, opacity });
  }

  /** @param {Point[]} points */
  #reach(points) {
    for (const [x] of points) {
      this.left = Math.min(this.left, x);
      this.right = Math.max(this.right, x);
    }
  }

  /** Strokes in a run of the same style share one element. @param {Mark} mark */
  #add(mark) {
    if (mark.opacity < 0.01) return;
    const last = this.marks.at(-1);
    const alike = last?.stroke === mark.stroke && last?.width === mark.width;
    if (last?.stroke && alike && last.opacity === mark.opacity) last.d += mark.d;
    else this.marks.push(mark);
  }

  /** @param {string} id  Keeps this drawing's gradients apart from others in the document. */
  toSvg(id) {
    const fades = [...new Set(this.marks.map((mark) => mark.fill))].filter(
      (fill) => typeof fill !== "string",
    );
    const paths = this.marks.map(({ d, fill, stroke, width, opacity }) => {
      const paint = typeof fill === "string" ? fill : `url(#${id}-${fades.indexOf(fill)})`;
      const faint = opacity < 1 ? opacity.toFixed(2) : nothing;
      const isGlow = typeof fill !== "string" && fill.round;
      return svg`<path class=${isGlow ? "glow" : nothing} d=${d} fill=${paint} stroke=${stroke ?? nothing}
        stroke-width=${width ?? nothing} fill-opacity=${faint} stroke-opacity=${faint}/>`;
    });
    return svg`<defs>${fades.map((each, index) => gradient(each, `${id}-${index}`))}</defs>
      <g stroke-linecap="round" stroke-linejoin="round">${paths}</g>`;
  }
}

/** @param {Fade} fade @param {string} id */
function gradient({ stops, round }, id) {
  const inside = stops.map(
    ([offset, colour, opacity = 1]) =>
      svg`<stop offset=${offset} stop-color=${colour} stop-opacity=${opacity}/>`,
  );
  return round
    ? svg`<radialGradient id=${id}>${inside}</radialGradient>`
    : svg`<linearGradient id=${id} x2="0" y2="1">${inside}</linearGradient>`;
}
