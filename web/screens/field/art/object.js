/** One plant or mineral, drawn from its shape and its wear, with the ground at its foot. */

import { nothing, svg } from "lit-html";
import { chanceFrom, mix } from "./chance.js";
import { ash } from "./colour.js";
import { coral, fern, lantern, parasol } from "./flora.js";
import { basalt, geode, prism, stones } from "./minerals.js";
import { halo, Sketch } from "./sketch.js";

/** @import { Deposit, Wear } from "../types.js" */
/** @typedef {(sketch: Sketch, chance: import("./chance.js").Chance, wear: Wear) => void} Painter */

/** @type {Record<string, Painter>} */
const PAINTERS = { parasol, lantern, fern, coral, prism, geode, basalt };
const UNTOUCHED = { saturation: 1, wilt: 0, damage: 0 };

/** @type {import("./sketch.js").Fade} */
const ASH_FALL = {
  round: true,
  stops: [
    [0, ash(0.05)],
    [0.55, ash(0.25), 0.8],
    [1, ash(0.4), 0],
  ],
};

/** The room that any object needs, with its foot at the origin. */
export const BOX = { left: -115, top: -215, width: 230, height: 240 };

/** @param {Deposit} deposit @param {Wear} wear */
function sketchOf({ species, shape }, wear) {
  const sketch = new Sketch();
  PAINTERS[species](sketch, chanceFrom(shape), wear);
  return sketch;
}

/**
 * Drooping changes a plant's reach by itself, so the drawing is scaled until it is exactly as wide
 * as the model says.
 * @param {Deposit} deposit @param {Wear} wear @param {Sketch} worn
 */
function squeeze(deposit, wear, worn) {
  if (!wear.wilt) return wear.width;
  const whole = sketchOf(deposit, { ...wear, ...UNTOUCHED });
  return (wear.width * (whole.right - whole.left)) / (worn.right - worn.left);
}

/** A shadow, and the ash that has fallen on it. @param {Deposit} deposit @param {Wear} wear */
function ground({ shape }, { saturation, cleared }) {
  const sketch = new Sketch();
  const chance = chanceFrom(shape + 1);
  const fallen = 1 - saturation;
  sketch.oval([6, 5], 84, 17, halo("#140a2e"), 0.75);
  sketch.oval(
    [0, 5],
    mix(50, 112, fallen),
    mix(10, 20, fallen),
    ASH_FALL,
    Math.min(1, fallen * 1.5),
  );
  for (let flake = 0; flake < fallen * 24; flake++) {
    const [x, y] = [chance(-80, 80), chance(-4, 17)];
    sketch.line(
      [
        [x, y],
        [x + chance(0, 5), y],
      ],
      ash(0.85),
      1.6,
      0.7,
    );
  }
  stones(
    sketch,
    chance,
    (light) => ash(light + 0.35),
    Math.round(fallen * fallen * 5 + cleared * 14),
    56,
    4 + cleared * 3,
  );
  return sketch;
}

/** @param {Deposit} deposit @param {Wear} wear @param {string} id  Unique in the document. */
export function drawObject(deposit, wear, id) {
  if (wear.state === "gone") return nothing;
  const body = sketchOf(deposit, wear);
  const across = squeeze(deposit, wear, body).toFixed(4);
  const slump = `skewX(${wear.cleared * (deposit.shape % 2 ? 22 : -22)})`;
  return svg`${ground(deposit, wear).toSvg(`${id}-ground`)}
    <g class="body" transform="${slump} scale(${across} ${1 - wear.cleared * 0.8})">
      ${body.toSvg(id)}
    </g>`;
}

/** The gauge of the original rules. @param {Wear} wear */
export const drawRing = ({ remaining }) =>
  svg`<g transform="translate(0 -128) rotate(-90)" fill="none">
    <circle r="21" fill="#17122b" fill-opacity="0.55" stroke="#17122b" stroke-width="11"/>
    <circle r="21" stroke="#ffffff" stroke-width="6" pathLength="1" stroke-dasharray="${remaining} 1"/>
  </g>`;
