/** A drawing in the making: its shapes from back to front, ready for SVG or a canvas. */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[offset: number, colour: string, opacity?: number]} Stop */
/** @typedef {{ stops: Stop[], round?: boolean }} Fade  Top to bottom of a shape, or centre to edge. */
/** @typedef {string | Fade} Paint */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Bounds */
/**
 * @typedef {{ d: string, bounds: Bounds, fill: Paint, stroke?: string, width?: number,
 *   opacity: number }} Mark
 */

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

/** @param {Point[]} points @returns {Bounds} */
function boundsOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export class Sketch {
  /** @type {Mark[]} */
  marks = [];
  /** How far its solid parts reach. A glow does not count. */
  left = 0;
  right = 0;

  /** A shape with straight edges. @param {Point[]} points @param {Paint} fill */
  shape(points, fill, opacity = 1) {
    this.#add({ d: `M${points.map(at).join(" ")}Z`, bounds: boundsOf(points), fill, opacity });
  }

  /** A shape with its corners rounded off. @param {Point[]} points @param {Paint} fill */
  blob(points, fill, opacity = 1) {
    const middles = points.map((point, n) => between(point, points[(n + 1) % points.length], 0.5));
    const curves = points.map((point, n) => `${at(point)} ${at(middles[n])}`);
    this.#add({
      d: `M${at(middles[points.length - 1])}Q${curves.join(" ")}Z`,
      bounds: boundsOf(points),
      fill,
      opacity,
    });
  }

  /** @param {Point[]} points @param {string} stroke @param {number} width */
  line(points, stroke, width, opacity = 1) {
    const d = `M${points.map(at).join(" ")}`;
    this.#add({
      d,
      bounds: boundsOf(points),
      fill: "none",
      stroke,
      width: short(width),
      opacity,
    });
  }

  /** @param {Point} centre @param {number} rx @param {number} ry @param {Paint} fill */
  oval([x, y], rx, ry, fill, opacity = 1) {
    const arc = `a${short(rx)} ${short(ry)} 0 1 0 `;
    const across = 2 * short(rx);
    this.#add({
      d: `M${at([x - rx, y])}${arc}${across} 0${arc}${-across} 0Z`,
      bounds: [x - rx, y - ry, x + rx, y + ry],
      fill,
      opacity,
    });
  }

  /** Strokes in a run of the same style share one element. @param {Mark} mark */
  #add(mark) {
    if (mark.opacity < 0.01) return;
    const { bounds, fill, width = 0, opacity } = mark;
    if (opacity > 0.5 && (typeof fill === "string" || !fill.round)) {
      this.left = Math.min(this.left, bounds[0] - width / 2);
      this.right = Math.max(this.right, bounds[2] + width / 2);
    }
    const last = this.marks.at(-1);
    const alike = last?.stroke === mark.stroke && last?.width === mark.width;
    if (last?.stroke && alike && last.opacity === mark.opacity) last.d += mark.d;
    else this.marks.push(mark);
  }
}
