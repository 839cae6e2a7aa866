/** The sky: a ringed giant, its moons, and stars or clouds. */

import { mix, times } from "./chance.js";
import { blend, hex } from "./colour.js";
import { fade, frame, halo, Sketch } from "./sketch.js";

/** @import { Chance } from "./chance.js" */
/** @import { Point } from "./sketch.js" */
/** @import { World } from "./worlds.js" */

export const HORIZON = 292;

/** @param {World} world @param {Chance} chance @param {number} width */
export function sky(world, chance, width) {
  const sketch = new Sketch();
  const air = fade(
    hex(world.zenith),
    hex(blend(world.zenith, world.sky, 0.55)),
    hex(world.sky),
    hex(blend(world.sky, world.horizon, 0.55)),
    hex(world.horizon),
  );
  sketch.shape(band(width, 0, HORIZON + 2), air);
  const stars = times(420, () => [chance(0, width), chance() ** 1.5 * 230, chance() ** 4]);
  if (world.night) starlight(sketch, world, stars);
  const sun = chance(120, 170);
  sketch.oval([sun + 200, 260], 620, 220, halo(hex(world.horizon)), 0.75);
  for (const [x, y, size] of world.night
    ? []
    : [
        [sun, 92, 20],
        [sun - 52, 126, 8],
      ]) {
    sketch.oval([x, y], size * 5, size * 5, halo("#fffbe8"), 0.8);
    sketch.oval([x, y], size, size, "#fffdf4");
  }
  giant(sketch, world, chance, [chance(330, 400), chance(118, 135)], chance(78, 90));
  if (world.night) moon(sketch, world, [sun - 40, 84], 15);
  moon(sketch, world, [chance(640, 720), chance(45, 80)], 11);
  moon(sketch, world, [chance(1000, 1160), chance(70, 100)], 32);
  for (const [x, y, size] of [
    [-70, 125, 9],
    [0, 78, 19],
    [62, 128, 13],
    [560, 96, 15],
    [610, 58, 8],
  ]) {
    drifter(sketch, world, chance, [820 + x + chance(-15, 15), y + chance(-12, 12)], size);
  }
  const cloud = hex(blend(world.horizon, world.night ? world.sky : [1, 0.02, 90], 0.45));
  times(26, (_, n) => {
    const [x, y, long] = [n * width + chance(-60, 60), chance(120, 235), chance(50, 150)];
    sketch.line(
      [
        [x, y],
        [x + long, y],
      ],
      cloud,
      chance(4, 9),
      0.3,
    );
    sketch.line(
      [
        [x + long * 0.4, y + 7],
        [x + long * 1.3, y + 7],
      ],
      cloud,
      3,
      0.3,
    );
  });
  return sketch;
}

/**
 * A jellyfish of the upper air.
 * @param {Sketch} sketch @param {World} world @param {Chance} chance
 * @param {Point} centre @param {number} size
 */
function drifter(sketch, world, chance, centre, size) {
  const place = frame(centre, chance(0.1, 0.4));
  const pale = hex(blend(world.planet, [0.99, 0.03, world.planet[2]], 0.6));
  sketch.oval(centre, size * 2.6, size * 2.6, halo(pale), 0.25);
  times(5, (_, across) => {
    const [long, sway] = [size * chance(2, 3.8), chance(0, 6)];
    const trail = times(14, (_, n) =>
      place(size * (mix(-0.65, 0.65, across) + 0.25 * n * Math.sin(n * 7 + sway)), -long * n),
    );
    sketch.line(trail, pale, 0.9, 0.5);
  });
  const bell = times(13, (_, n) =>
    place(-size * Math.cos(Math.PI * n), size * 0.9 * Math.sin(Math.PI * n)),
  );
  const frill = times(9, (notch, n) => place(mix(size, -size, n), notch % 2 ? -size * 0.2 : 0));
  sketch.blob([...bell, ...frill], {
    stops: [
      [0, pale, 0.9],
      [1, pale, 0.4],
    ],
  });
  sketch.oval(place(0, size * 0.35), size * 0.5, size * 0.35, halo("#ffffff"));
}

/** @param {number} width @param {number} top @param {number} bottom @returns {Point[]} */
export const band = (width, top, bottom) => [
  [0, top],
  [width, top],
  [width, bottom],
  [0, bottom],
];

/** @param {Sketch} sketch @param {World} world @param {number[][]} stars */
function starlight(sketch, world, stars) {
  const nebula = halo(hex([0.55, 0.14, world.sky[2] - 55]));
  times(9, (n) => sketch.oval([n * 260, 70 + 45 * Math.sin(n * 1.7)], 300, 85, nebula, 0.3));
  for (const [least, size, opacity] of [
    [0, 1.1, 0.55],
    [0.3, 1.8, 0.8],
    [0.8, 2.8, 1],
  ]) {
    for (const [x, y, bright] of stars) {
      if (bright >= least)
        sketch.line(
          [
            [x, y],
            [x + 0.1, y],
          ],
          "#fff6f0",
          size,
          opacity,
        );
    }
  }
}

/**
 * The part of a globe that the sun does not reach.
 * @param {Point} centre @param {number} radius @param {number} reach  −1 for none, 1 for all.
 */
function shadow(centre, radius, reach) {
  const place = frame(centre, 0.5);
  /** @param {number} bulge */
  const arc = (bulge) =>
    times(25, (_, n) =>
      place(bulge * radius * Math.sin(Math.PI * n), radius * Math.cos(Math.PI * n)),
    );
  return [...arc(1), ...arc(-reach).reverse()];
}

/** @param {Sketch} sketch @param {World} world @param {Point} centre @param {number} radius */
function moon(sketch, world, [x, y], radius) {
  const pale = blend(world.planet, [0.97, 0.02, 90], 0.7);
  sketch.oval([x, y], radius * 2.6, radius * 2.6, halo(hex(pale)), 0.25);
  sketch.oval([x, y], radius, radius, hex(pale));
  for (const [across, down, size] of [
    [-0.4, -0.3, 0.2],
    [-0.2, 0.35, 0.13],
    [0.2, -0.5, 0.11],
  ]) {
    sketch.oval(
      [x + across * radius, y + down * radius],
      size * radius,
      size * radius,
      hex(world.sky),
      0.25,
    );
  }
  sketch.shape(shadow([x, y], radius + 0.3, -0.4), hex(blend(world.zenith, world.sky, 0.5)), 0.55);
}

/**
 * @param {Sketch} sketch @param {World} world @param {Chance} chance
 * @param {Point} centre @param {number} radius
 */
function giant(sketch, world, chance, centre, radius) {
  const place = frame(centre, chance(-0.42, -0.22));
  const dust = hex(blend(world.planet, [0.98, 0.03, 90], 0.55));
  /** @param {number} side  1 for the half behind the planet, −1 for the half in front. */
  const rings = (side) => {
    for (const [inner, outer, opacity] of [
      [1.3, 1.42, 0.3],
      [1.45, 1.8, 0.68],
      [1.86, 2.02, 0.42],
      [2.1, 2.13, 0.4],
    ]) {
      /** @param {number} out */
      const arc = (out) =>
        times(41, (_, n) =>
          place(
            out * radius * Math.cos(Math.PI * n),
            side * out * radius * 0.19 * Math.sin(Math.PI * n),
          ),
        );
      sketch.shape([...arc(inner), ...arc(outer).reverse()], dust, opacity);
    }
  };
  /** A line of latitude, bowed as the rings are. @param {number} height  −1 to 1 */
  const parallel = (height) => {
    const half = radius * Math.sqrt(1 - height ** 2);
    return times(15, (_, n) =>
      place(-half * Math.cos(Math.PI * n), height * radius - half * 0.16 * Math.sin(Math.PI * n)),
    );
  };
  sketch.oval(centre, radius * 2, radius * 2, halo(hex(world.planet)), 0.45);
  rings(1);
  sketch.oval(centre, radius, radius, hex(world.planet));
  times(9, (_, n) => {
    const height = mix(-0.8, 0.82, n);
    const [lightness, chroma, hue] = world.planet;
    const tint = hex([lightness + chance(-0.14, 0.1), chroma * 1.15, hue + chance(-35, 25)]);
    sketch.shape(
      [...parallel(height), ...parallel(height + chance(0.05, 0.15)).reverse()],
      tint,
      0.8,
    );
  });
  const dusk = hex(blend(world.zenith, world.sky, 0.75));
  for (const reach of [0.05, -0.2, -0.42, -0.62]) {
    sketch.shape(shadow(centre, radius + 0.4, reach), dusk, 0.3);
  }
  rings(-1);
}
