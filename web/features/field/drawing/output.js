/** A sketch made visible: as SVG for what stays still or is exported, on a canvas for what is mined. */

import { nothing, svg } from "lit-html";

/** @import { Fade, Mark, Sketch } from "./sketch.js" */

/** @param {Sketch} sketch @param {string} id  Keeps its gradients apart from others in the document. */
export function toSvg({ marks }, id) {
  const fades = [...new Set(marks.map((mark) => mark.fill))].filter(
    (fill) => typeof fill !== "string",
  );
  const paths = marks.map(({ d, fill, stroke, width, opacity }) => {
    const paint = typeof fill === "string" ? fill : `url(#${id}-${fades.indexOf(fill)})`;
    const faint = opacity < 1 ? opacity.toFixed(2) : nothing;
    return svg`<path d=${d} fill=${paint} stroke=${stroke ?? nothing}
      stroke-width=${width ?? nothing} fill-opacity=${faint} stroke-opacity=${faint}/>`;
  });
  return svg`<defs>${fades.map((each, index) => gradient(each, `${id}-${index}`))}</defs>
    <g stroke-linecap="round" stroke-linejoin="round">${paths}</g>`;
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

/** @param {Sketch} sketch @param {CanvasRenderingContext2D} context */
export function toCanvas({ marks }, context) {
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const mark of marks) {
    context.globalAlpha = mark.opacity;
    if (mark.stroke) {
      context.strokeStyle = mark.stroke;
      context.lineWidth = mark.width ?? 1;
      context.stroke(new Path2D(mark.d));
    } else if (typeof mark.fill === "string") {
      context.fillStyle = mark.fill;
      context.fill(new Path2D(mark.d));
    } else fillFaded(context, mark, mark.fill);
  }
}

/** As in SVG, a fade fits its shape's bounds. A round one fills an oval.
 * @param {CanvasRenderingContext2D} context @param {Mark} mark @param {Fade} fade */
function fillFaded(context, { d, bounds: [left, top, right, bottom] }, { stops, round }) {
  const paint = round
    ? context.createRadialGradient(0.5, 0.5, 0, 0.5, 0.5, 0.5)
    : context.createLinearGradient(0, top, 0, bottom);
  for (const [offset, colour, opacity = 1] of stops) {
    paint.addColorStop(
      offset,
      colour +
        Math.round(opacity * 255)
          .toString(16)
          .padStart(2, "0"),
    );
  }
  context.fillStyle = paint;
  if (!round) {
    context.fill(new Path2D(d));
    return;
  }
  context.save();
  context.transform(right - left, 0, 0, bottom - top, left, top);
  context.fillRect(0, 0, 1, 1);
  context.restore();
}
