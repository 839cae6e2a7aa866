/** Colours are chosen in OKLCH, where they fade evenly, and written as hex, which any SVG tool reads. */

import { mix } from "./chance.js";

/** @typedef {[lightness: number, chroma: number, hue: number]} Colour */

/** @param {Colour} colour */
export function hex([lightness, chroma, hue]) {
  const a = chroma * Math.cos((hue * Math.PI) / 180);
  const b = chroma * Math.sin((hue * Math.PI) / 180);
  const long = (lightness + 0.3963378 * a + 0.2158038 * b) ** 3;
  const medium = (lightness - 0.1055613 * a - 0.0638542 * b) ** 3;
  const short = (lightness - 0.0894842 * a - 1.2914855 * b) ** 3;
  const channels = [
    4.0767417 * long - 3.3077116 * medium + 0.2309699 * short,
    -1.268438 * long + 2.6097574 * medium - 0.3413194 * short,
    -0.0041961 * long - 0.7034186 * medium + 1.7076147 * short,
  ];
  return `#${channels.map(byte).join("")}`;
}

/** @param {number} linear */
function byte(linear) {
  const level = linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
  return Math.round(255 * Math.min(1, Math.max(0, level)))
    .toString(16)
    .padStart(2, "0");
}

/**
 * Part of the way from one colour to another, round the shorter side of the hue circle.
 * @param {Colour} from @param {Colour} to @param {number} share
 * @returns {Colour}
 */
export function blend(from, to, share) {
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  return [mix(from[0], to[0], share), mix(from[1], to[1], share), from[2] + turn * share];
}

/** @typedef {(light: number) => string} Ink  A colour, from its shadow at 0 to its highlight at 1. */

/**
 * An object's colour, which slides from one hue in shadow to another in the light. Ash is dull as
 * well as grey, so the drain shows to someone who sees no colour.
 * @param {number} shadowHue @param {number} lightHue @param {number} saturation
 * @param {number} [richness]
 * @returns {Ink}
 */
export function inkOf(shadowHue, lightHue, saturation, richness = 1) {
  return (light) => {
    const chroma = richness * (0.2 - 0.42 * (light - 0.48) ** 2);
    const lightness = mix(mix(0.34, 0.76, light), mix(0.28, 0.97, light), saturation);
    return hex([lightness, chroma * saturation, mix(shadowHue, lightHue, light)]);
  };
}

export const ash = inkOf(0, 0, 0);
