/** The colours of the planets that a seed can land on, by day and by night. */

/** @import { Colour } from "./colour.js" */

/**
 * @typedef {object} World
 * @property {boolean} night
 * @property {Colour} zenith
 * @property {Colour} sky
 * @property {Colour} horizon
 * @property {Colour} haze  What distance turns rock into.
 * @property {Colour} rock
 * @property {Colour} water
 * @property {Colour} far  The ground at the shore.
 * @property {Colour} near  The ground at the viewer's feet.
 * @property {Colour} planet
 */

/** @type {Record<"day" | "night", Omit<World, "night">>[]} */
const WORLDS = [
  {
    day: {
      zenith: [0.68, 0.13, 298],
      sky: [0.83, 0.09, 345],
      horizon: [0.95, 0.06, 75],
      haze: [0.92, 0.065, 358],
      rock: [0.52, 0.11, 282],
      water: [0.76, 0.12, 345],
      far: [0.94, 0.04, 195],
      near: [0.75, 0.08, 250],
      planet: [0.92, 0.08, 95],
    },
    night: {
      zenith: [0.16, 0.05, 262],
      sky: [0.3, 0.07, 232],
      horizon: [0.68, 0.13, 172],
      haze: [0.53, 0.1, 205],
      rock: [0.22, 0.05, 238],
      water: [0.55, 0.1, 190],
      far: [0.38, 0.065, 215],
      near: [0.21, 0.06, 262],
      planet: [0.82, 0.09, 300],
    },
  },
  {
    day: {
      zenith: [0.66, 0.11, 222],
      sky: [0.85, 0.08, 185],
      horizon: [0.95, 0.08, 92],
      haze: [0.92, 0.08, 42],
      rock: [0.56, 0.13, 352],
      water: [0.8, 0.11, 192],
      far: [0.89, 0.085, 72],
      near: [0.72, 0.125, 28],
      planet: [0.86, 0.09, 20],
    },
    night: {
      zenith: [0.17, 0.06, 278],
      sky: [0.32, 0.13, 298],
      horizon: [0.66, 0.17, 12],
      haze: [0.54, 0.16, 332],
      rock: [0.23, 0.08, 292],
      water: [0.52, 0.14, 335],
      far: [0.39, 0.11, 305],
      near: [0.22, 0.075, 275],
      planet: [0.8, 0.12, 48],
    },
  },
  {
    day: {
      zenith: [0.72, 0.14, 28],
      sky: [0.85, 0.11, 62],
      horizon: [0.96, 0.08, 105],
      haze: [0.93, 0.085, 30],
      rock: [0.52, 0.1, 318],
      water: [0.83, 0.1, 178],
      far: [0.89, 0.055, 335],
      near: [0.7, 0.1, 292],
      planet: [0.9, 0.07, 195],
    },
    night: {
      zenith: [0.16, 0.06, 305],
      sky: [0.31, 0.11, 345],
      horizon: [0.72, 0.16, 55],
      haze: [0.56, 0.14, 15],
      rock: [0.22, 0.07, 335],
      water: [0.56, 0.15, 25],
      far: [0.38, 0.1, 350],
      near: [0.21, 0.07, 305],
      planet: [0.8, 0.09, 205],
    },
  },
];

/** @param {number} terrain @param {boolean} night @returns {World} */
export const worldOf = (terrain, night) => ({
  night,
  ...WORLDS[terrain % WORLDS.length][night ? "night" : "day"],
});
