/** The minerals. Damage cracks and pits their faces, snaps their tips, and puts out their light. */

import { fork, mix, oneOf, ramp, stillLit, times } from "./chance.js";
import { ash, hex, inkOf } from "./colour.js";
import { between, fade, frame, halo } from "./sketch.js";

/** @import { Chance } from "./chance.js" */
/** @import { Ink } from "./colour.js" */
/** @import { Painter } from "./object.js" */
/** @import { Point, Sketch } from "./sketch.js" */
/** @typedef {(across: number, along: number) => Point} Face  Both run from 0 to 1. */

const SOOT = hex([0.17, 0, 0]);
const CHALK = hex([0.86, 0, 0]);

/**
 * Cracks that lengthen and pits that open as damage grows, always in the same places.
 * @param {Sketch} sketch @param {Chance} chance @param {Face} face
 * @param {number} count @param {number} damage
 */
function scar(sketch, chance, face, count, damage) {
  if (!damage) return;
  times(count, (index) => {
    const start = (index * 0.618) % 1;
    const grown = ramp(damage, start * 0.6 - 0.08, start * 0.6 + 0.35);
    const [flip, slope] = [chance() < 0.5, chance(-0.9, 0.9) / count];
    const level = (index + chance(0.3, 0.7)) / count;
    const path = times(6, (_, n) => {
      const along = level + slope * (n - 0.5) + chance(-0.14, 0.14) / count;
      return face(mix(0.03, 0.97, flip ? 1 - n : n), ramp(along, 0, 1));
    });
    const twig = face(chance(0.2, 0.8), ramp(level + chance(-0.8, 0.8) / count, 0, 1));
    if (grown) {
      const whole = Math.min(4, Math.floor(grown * 5));
      const tip = between(path[whole], path[whole + 1], grown * 5 - whole);
      const crack = [...path.slice(0, whole + 1), tip];
      const lip = crack.map((point) => frame(point, 0)(0.5, -1.2));
      sketch.line(lip, CHALK, 1.2, 0.6);
      sketch.line(crack, SOOT, mix(1.3, 2.3, damage));
      if (grown > 0.6) sketch.line([path[2], between(path[2], twig, grown)], SOOT, 1.1);
    }
    const opens = ((index * 0.382 + 0.3) % 1) * 0.75;
    const pit = face(chance(0.26, 0.74), ramp((index + chance(0, 0.3)) / count, -0.1, 1.1));
    const size = chance(2.2, 4.2) * ramp(damage, opens, opens + 0.2);
    if (size) {
      sketch.oval([pit[0] + 0.5, pit[1] + 1.1], size, size * 0.9, CHALK, 0.6);
      sketch.oval(pit, size, size * 0.9, SOOT);
    }
  });
}

/** @param {Sketch} sketch @param {Point} centre @param {number} size @param {Ink} ink */
function glint(sketch, [x, y], size, ink) {
  if (size < 0.5) return;
  const star = times(8, (n) => frame([x, y], (n * Math.PI) / 4)(0, n % 2 ? size * 0.17 : size));
  sketch.oval([x, y], size * 1.5, size * 1.5, halo(ink(0.95)), 0.7);
  sketch.shape(star, "#ffffff");
}

/**
 * Loose stones along the ground.
 * @param {Sketch} sketch @param {Chance} chance @param {Ink} ink
 * @param {number} count @param {number} spread @param {number} size
 */
export function stones(sketch, chance, ink, count, spread, size) {
  times(count, (index) => {
    const place = frame([spread * (((index * 0.618 + 0.1) % 1) * 2 - 1), chance(3, 10)], 0);
    const [wide, tall] = [size * chance(0.7, 1.3), size * chance(0.7, 1.2)];
    const [west, peak] = [place(-wide, 0), place(wide * chance(-0.1, 0.4), tall)];
    const shoulder = place(-wide * 0.6, tall * 0.75);
    sketch.shape([west, shoulder, peak, place(wide * 0.8, tall * 0.5), place(wide, 0)], ink(0.14));
    sketch.shape([west, shoulder, peak, place(0, tall * 0.2)], ink(0.38));
  });
}

/** A spray of six-sided crystals. @type {Painter} */
export function prism(sketch, chance, { saturation, damage }) {
  const [deep, clear] = oneOf(chance, [
    [285, 185],
    [290, 350],
    [225, 140],
  ]);
  const ink = inkOf(deep, clear + chance(-14, 14), saturation, 0.9);
  const faces = [0.98, 0.78, 0.52].map((light) => fade(ink(light), ink(light * 0.42)));
  const side = chance() < 0.5 ? -1 : 1;
  const tilt = chance(-0.16, 0.16);
  const crystals = [
    [-0.3, 128, 15],
    [0.36, 112, 15],
    [0.04, 168, 21],
    [-0.72, 76, 12],
    [0.78, 68, 11],
    [-0.2, 62, 12],
    [0.32, 44, 9],
  ];
  sketch.oval([0, -70], 100, 105, halo(ink(0.7)), 0.6 * (1 - damage));
  crystals.forEach(([lean, tall, half], index) => {
    const place = frame(
      [side * lean * 30, 2 + index * 0.6],
      side * lean + tilt + chance(-0.08, 0.08),
    );
    const whole = stillLit(index, crystals.length, damage);
    const long = tall * chance(0.8, 1.08);
    const shoulder = (long - half * 1.7) * mix(chance(0.72, 0.88), 1, whole);
    const edges = [-1, -0.42, 0.45, 1];
    const feet = edges.map((edge) => place(edge * half * 0.72, 0));
    const tops = edges.map((edge, n) =>
      place(edge * half, shoulder + mix(chance(-9, 9), n % 3 ? -3 : 2, whole)),
    );
    const apex = place(half * 0.1, mix(shoulder + 5, long, whole));
    faces.forEach((paint, n) => {
      sketch.shape([feet[n], tops[n], tops[n + 1], feet[n + 1]], paint);
      sketch.shape([tops[n], apex, tops[n + 1]], ink(mix(0.3, 1, whole) - n * 0.14));
    });
    sketch.line([between(feet[1], tops[1], 0.3), tops[1], apex], ink(1), 1, 0.8 * whole);
    /** @type {Face} */
    const face = (across, along) =>
      place(mix(-half, half, across) * mix(0.76, 0.96, along), mix(10, shoulder - 8, along));
    scar(sketch, fork(chance), face, Math.ceil(tall / 42), damage);
    if (index < 5) glint(sketch, index % 2 ? apex : tops[1], whole * half * 0.8, ink);
  });
  stones(sketch, chance, inkOf(290, 270, saturation, 0.4), 7, 42, 12);
}

/** A split boulder, banded like agate, whose crystal heart is dug out to a hollow. @type {Painter} */
export function geode(sketch, chance, { saturation, damage }) {
  const [deep, clear] = oneOf(chance, [
    [285, 335],
    [350, 445],
    [250, 175],
  ]);
  const ink = inkOf(deep, clear + chance(-14, 14), saturation, 1.1);
  const rock = inkOf(275, 250, saturation, 0.35);
  const corners = 13;
  const place = frame([0, -58], chance(-0.25, 0.25));
  const lumps = times(corners, () => chance(0.84, 1.08));
  /** @param {number} turn  Round the boulder, 0 to 1 @param {number} out  1 at its skin */
  const round = (turn, out) => {
    const corner = turn * corners;
    const [from, to] = [Math.floor(corner) % corners, (Math.floor(corner) + 1) % corners];
    const reach = out * mix(lumps[from], lumps[to], corner % 1);
    const angle = turn * 2 * Math.PI;
    return place(
      Math.sin(angle) * reach * (58 - 7 * Math.cos(angle)),
      Math.cos(angle) * reach * 68,
    );
  };
  /** @param {number} out */
  const ring = (out) => times(corners, (n) => round(n / corners, out));
  const bites = times(
    corners,
    (n) => 1 - (1 - stillLit(n, corners, damage)) * (n % 2 ? 0.02 : 0.17),
  );
  const skin = bites.map((bite, n) => round(n / corners, bite));
  const mouth = ring(0.76);

  sketch.oval([0, -60], 105, 105, halo(ink(0.6)), 0.55 * (1 - damage));
  for (const [turn, long] of [
    [0.08, 40],
    [0.14, 28],
    [0.8, 24],
  ]) {
    const spur = frame(round(turn, 0.8), turn * 2 * Math.PI + chance(-0.3, 0.1));
    const reach = long * mix(0.55, 1, 1 - ramp(damage, 0, long / 50));
    const tip = spur(0, reach + 12);
    sketch.shape([spur(-6, 0), spur(-8, reach), tip, spur(8, reach), spur(6, 0)], ink(0.5));
    sketch.shape([spur(-6, 0), spur(-8, reach), tip, spur(0, 0)], ink(0.82));
  }
  sketch.shape(skin, rock(0.2));
  skin.forEach((corner, n) => {
    const next = (n + 1) % corners;
    const light = 0.34 + 0.22 * Math.cos((n / corners + 0.16) * 2 * Math.PI) + chance(-0.05, 0.05);
    sketch.shape([corner, skin[next], mouth[next], mouth[n]], rock(light));
  });
  sketch.blob(ring(0.8), ink(0.94));
  sketch.blob(ring(0.74), ink(0.42));
  sketch.blob(ring(0.68), ink(0.78));
  sketch.blob(ring(0.63), ink(0.04));
  sketch.blob(ring(0.6), SOOT, damage * 0.85);
  sketch.oval([0, -58], 44, 50, halo(ink(0.9)), 1 - damage);
  const teeth = 16;
  times(teeth, (n) => {
    const kept = stillLit(n, teeth, damage);
    const [turn, step] = [n / teeth, 1 / teeth];
    const tip = round(
      turn + step * chance(0.05, 0.95),
      mix(0.55, n % 2 ? chance(0.3, 0.42) : chance(0.12, 0.3), kept),
    );
    const root = round(turn + step / 2, 0.63);
    sketch.shape([round(turn, 0.59), root, tip], ink(mix(0.3, 0.86, kept)));
    sketch.shape([round(turn + step, 0.59), root, tip], ink(mix(0.15, 0.52, kept)));
  });
  scar(sketch, fork(chance), (across, along) => round(along, mix(0.6, 0.9, across)), 11, damage);
  glint(sketch, [0, -58], 17 * (1 - damage), ink);
  glint(sketch, round(0.87, 0.72), 9 * stillLit(1, 2, damage), ink);
  stones(sketch, chance, rock, 7, 50, 12);
}

/** Six-sided columns with glowing cores, under a ringed stone that floats on them. @type {Painter} */
export function basalt(sketch, chance, { saturation, damage }) {
  const hue = oneOf(chance, [0, 95, 170]) + chance(-10, 10);
  const rock = inkOf(275, 305, saturation, 0.42);
  const fire = inkOf(hue < 50 ? hue : 50 + hue, 70 + hue * 0.7, Math.sqrt(saturation), 1.1);
  const faces = [0.56, 0.36, 0.18].map((light) => fade(rock(light), rock(light * 0.35)));
  const [glow, melt] = [halo(fire(0.7)), fade(fire(0.98), fire(0.66))];
  const side = chance() < 0.5 ? -1 : 1;
  const tilt = chance(-0.1, 0.1);
  const columns = [
    [-2, -6, 122],
    [-32, -3, 92],
    [29, -3, 76],
    [-48, 4, 42],
    [-16, 6, 56],
    [47, 5, 34],
    [16, 9, 26],
  ];
  columns.forEach(([x, y, tall], index) => {
    const lit = stillLit(index, columns.length, damage);
    const place = frame([side * x, y], tilt + (side * x) / 380);
    const high = tall * chance(0.78, 1.08) * mix(0.84, 1, lit);
    const edges = [-17, -8, 9, 17];
    const feet = edges.map((edge, n) => place(edge, n % 3 ? -5 : 0));
    const tops = edges.map((edge, n) =>
      place(edge, high + (n % 3 ? -6 : 0) + chance(-6, 6) * (1 - lit)),
    );
    faces.forEach((paint, n) => {
      sketch.shape([feet[n], tops[n], tops[n + 1], feet[n + 1]], paint);
    });
    const lid = [...tops, place(8, high + 6), place(-9, high + 6)];
    sketch.shape(lid, rock(0.66));
    const core = lid.map((corner) => between(place(0, high), corner, 0.62));
    sketch.shape(core, SOOT, 0.7);
    sketch.oval(place(0, high + 3), 28, 20, glow, lit * 0.8);
    sketch.shape(core, melt, lit);
    for (let below = 15; below < Math.min(high - 4, 60); below += chance(16, 30)) {
      const seam = edges.map((edge, n) => place(edge, high - below - (n % 3 ? 6 : 0)));
      sketch.line(seam, fire(0.6), 4.5, lit * 0.45);
      sketch.line(seam, fire(0.88), 1.5, lit);
    }
    /** @type {Face} */
    const face = (across, along) => place(mix(-16, 16, across), mix(high - 11, high * 0.3, along));
    scar(sketch, fork(chance), face, Math.ceil(tall / 42), damage);
    if (index === 0) {
      const size = 1 - damage;
      const shard = frame(place(0, high + 12 + 28 * size), 0.3 * side);
      const rim = times(6, (n) => frame(shard(0, 0), (n * Math.PI) / 3 + 0.2)(0, 17 * size));
      const orbit = times(25, (_, n) =>
        shard(32 * size * Math.sin(n * 2 * Math.PI), 8 * size * Math.cos(n * 2 * Math.PI)),
      );
      sketch.oval(shard(0, 0), 50, 50, glow, size * 0.8);
      sketch.line(orbit, fire(0.8), 1.6, size);
      [0.7, 0.45, 0.95].forEach((light, n) => {
        const facet = [shard(0, 0), rim[(2 * n + 5) % 6], rim[2 * n], rim[2 * n + 1]];
        sketch.shape(facet, fire(light), Math.ceil(size));
      });
      sketch.line(orbit.slice(6, 19), fire(0.95), 1.6, size);
    }
  });
  stones(sketch, chance, ash, Math.round(damage * 6), 52, 7);
}
