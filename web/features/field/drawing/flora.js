/** The plants. Each stands at the origin, about 190 high. As it wilts it bows, sheds and goes dark. */

import { fork, mix, oneOf, ramp, stillLit, times } from "./chance.js";
import { ash, inkOf } from "./colour.js";
import { between, fade, frame, halo } from "./sketch.js";

/** @import { Point, Sketch } from "./sketch.js" */
/** @import { Painter } from "./object.js" */
/** @typedef {{ at: Point, heading: number }} Joint */

/**
 * The centre line of a stem. It turns evenly by `curve`, and by `droop` mostly near its tip.
 * @param {Point} foot @param {number} heading @param {number} length
 * @param {number} curve @param {number} droop
 * @returns {Joint[]}
 */
function spine(foot, heading, length, curve, droop, joints = 14) {
  let at = foot;
  return times(joints, (index, along) => {
    const now = heading + curve * along + droop * along ** 2.6;
    if (index) at = frame(at, now)(0, length / (joints - 1));
    return { at, heading: now };
  });
}

/** @param {Joint[]} joints @param {(along: number) => number} girth @returns {Point[]} */
function ribbon(joints, girth) {
  /** @param {number} side */
  const edge = (side) =>
    joints.map(({ at, heading }, n) =>
      frame(at, heading)(side * girth(n / (joints.length - 1)), 0),
    );
  return [...edge(-1), ...edge(1).reverse()];
}

/** @param {Joint[]} joints */
const tipOf = (joints) => joints[joints.length - 1];

/**
 * Broad leaves round a plant's foot.
 * @param {Sketch} sketch @param {import("./chance.js").Chance} chance
 * @param {import("./colour.js").Ink} ink @param {number} wilt @param {number} length
 */
function rosette(sketch, chance, ink, wilt, length) {
  const skin = fade(ink(0.66), ink(0.16));
  for (const lean of [-0.3, 0.34, -0.72, 0.76, -1.1, 1.12]) {
    const long = length * chance(0.8, 1.1) * mix(1, 0.72, wilt);
    const leaf = spine([lean * 6, 3], lean, long, lean * 0.5, Math.sign(lean) * wilt * 2, 9);
    const broad = length * mix(0.125, 0.05, wilt);
    sketch.shape(
      ribbon(leaf, (along) => broad * Math.sin(Math.PI * along ** 0.85)),
      skin,
    );
    sketch.line(
      leaf.slice(1, -1).map((joint) => joint.at),
      ink(0.8),
      0.9,
      0.6,
    );
  }
}

/** Mushrooms hung with beads of light. Their caps fold like umbrellas. @type {Painter} */
export function parasol(sketch, chance, { saturation, wilt }) {
  const hue = oneOf(chance, [262, 300, 345]) + chance(-10, 10);
  const [cap, stalk] = [
    inkOf(hue - 10, hue + (hue < 280 ? -70 : 70), saturation),
    inkOf(300, 440, saturation, 0.45),
  ];
  const light = hue < 280 ? inkOf(20, 100, saturation) : inkOf(200, 160, saturation, 0.9);
  const [glow, skin] = [halo(light(0.85)), fade(cap(0.74), cap(0.5), cap(0.3))];
  const bark = fade(stalk(0.55), stalk(0.95), stalk(0.45));
  const side = chance() < 0.5 ? -1 : 1;
  const heads = [
    [0.12, 142, 58],
    [-0.5, 92, 36],
    [0.72, 58, 26],
  ];
  heads.forEach(([usual, tall, broad], head) => {
    const lean = usual * chance(0.8, 1.45);
    const way = side * Math.sign(lean);
    const long = tall * chance(0.92, 1.08) * mix(1, 0.9, wilt);
    const stem = spine([side * lean * 16, 3], side * lean, long, -side * lean, way * wilt * 1.15);
    const thick = (broad / 9) * mix(1, 0.6, wilt);
    const place = frame(tipOf(stem).at, tipOf(stem).heading * 0.55 + chance(-0.12, 0.12));
    const [half, rim] = [broad * mix(1, 0.62, wilt), -broad * wilt * 0.62];
    const crown = broad * chance(0.42, 0.8) * mix(1, 0.4, wilt);
    /** @param {number} across  −1 to 1 @param {number} up  0 at the rim, 1 on top */
    const dome = (across, up) =>
      place(across * half, mix(rim, crown, up * Math.sqrt(1 - across ** 2) ** mix(1, 1.9, wilt)));

    sketch.oval(place(0, -broad * 0.2), broad * 1.3, broad * 0.9, glow, 0.55 * (1 - wilt));
    const gills = times(11, (_, n) =>
      place(mix(-half, half, n), rim - Math.sin(Math.PI * n) ** 0.6 * broad * 0.24 * (1 - wilt)),
    );
    sketch.shape(gills, light(0.78));
    for (const end of gills) sketch.line([place(0, rim + 5), end], cap(0.42), 0.9);
    sketch.shape(
      ribbon(stem, (along) => thick * (0.75 + 1.1 * (1 - along) ** 4)),
      bark,
    );
    const beads = 6 - head * 2;
    times(beads, (bead, n) => {
      const lit = stillLit(bead, beads, wilt);
      const [x, y] = dome(mix(-0.86, 0.86, n), 0);
      const end = y + broad * chance(0.4, 0.85) * mix(0.45, 1, lit);
      sketch.line(
        [
          [x, y],
          [x, end],
        ],
        light(0.8),
        0.8,
        0.8,
      );
      sketch.oval([x, end], 10, 10, glow, lit);
      sketch.oval([x, end], 2.6, 3.4, light(0.97), lit);
    });
    const hem = times(13, (notch, n) =>
      dome(mix(0.96, -0.96, n), notch % 2 ? wilt * chance(0.1, 0.5) + 0.1 : 0.02),
    );
    sketch.shape([...times(25, (_, n) => dome(-Math.cos(Math.PI * n), 1)), ...hem], skin);
    sketch.line(
      times(7, (_, n) => dome(mix(-0.8, -0.2, n), 0.86)),
      cap(0.92),
      broad / 22,
      0.7 * saturation,
    );
    times(7, (spot, n) => {
      const size = broad * chance(0.05, 0.1);
      const centre = dome(mix(-0.74, 0.74, n), spot % 2 ? chance(0.62, 0.74) : chance(0.3, 0.44));
      const lit = stillLit(spot, 7, wilt);
      sketch.oval(centre, size * 0.8, size, ash(0.05), 1 - lit);
      sketch.oval(centre, size * 1.25, size * 0.85, light(0.97), lit);
    });
  });
  rosette(sketch, chance, inkOf(310, 350, saturation), wilt, 34);
}

/** Arching stalks, each with a lamp that shrivels to an empty cage. @type {Painter} */
export function lantern(sketch, chance, { saturation, wilt }) {
  const [shade, green, ember] = oneOf(chance, [
    [235, 150, 20],
    [275, 215, 30],
    [290, 335, 60],
  ]);
  const leaf = inkOf(shade, green + chance(-12, 12), saturation, 0.85);
  const lamp = inkOf(ember + chance(-15, 15), 102, Math.sqrt(saturation), 1.05);
  const [glow, glass] = [halo(lamp(0.78)), fade(lamp(0.55), lamp(0.8), lamp(0.98))];
  const side = chance() < 0.5 ? -1 : 1;
  const stalks = [
    [0.01, 226],
    [-0.06, 192],
    [0.2, 168],
    [-0.24, 138],
    [0.34, 112],
  ];
  stalks.forEach(([lean, tall], index) => {
    const way = side * Math.sign(lean);
    const long = tall * chance(0.88, 1.05) * mix(1, 0.8, wilt);
    const [curve, droop] = [way * (wilt * 0.3 - 0.75), way * (3.5 + wilt * 0.4)];
    const stem = spine(
      [side * lean * 16, 2],
      side * lean * mix(1, 0.3, wilt),
      long,
      curve,
      droop,
      20,
    );
    sketch.shape(
      ribbon(stem, (along) => mix(3.6, 1.5, along)),
      leaf(0.36 + index * 0.06),
    );
    const lit = stillLit(index, stalks.length, wilt);
    const size = chance(13, 16) * mix(0.72, 1, lit);
    const hang = frame(tipOf(stem).at, 0);
    /** @param {number} bulge */
    const rib = (bulge) =>
      times(11, (_, n) =>
        hang(
          bulge * size * mix(0.6, 1, lit) * Math.sin(Math.PI * n ** 0.72) ** 0.9,
          -n * size * 2.4,
        ),
      );
    sketch.oval(hang(0, -size * 1.2), size * 3, size * 3, glow, lit * 0.9);
    sketch.shape([...rib(-1), ...rib(1).reverse()], glass, lit);
    for (const bulge of [-1, -0.42, 0.42, 1]) {
      sketch.line(
        rib(bulge),
        lit > 0.4 ? lamp(0.5) : ash(0.5),
        mix(1.7, 1, lit),
        mix(1, 0.55, lit),
      );
    }
    sketch.blob([hang(0, 5), hang(9, -7), hang(0, -3), hang(-9, -7)], leaf(0.42));
  });
  rosette(sketch, chance, leaf, wilt, 66);
}

/** A fan of feathers round two coiled shoots. It sheds leaflets to bare ribs. @type {Painter} */
export function fern(sketch, chance, { saturation, wilt }) {
  const [shade, leaf, bud] = oneOf(chance, [
    [215, 118, 345],
    [250, 165, 55],
    [310, 372, 200],
  ]);
  const ink = inkOf(shade, leaf + chance(-14, 14), saturation, 0.95);
  const light = inkOf(bud - 20, bud, Math.sqrt(saturation));
  const glow = halo(light(0.7));
  for (const [lean, tall] of [
    [-0.1, 232],
    [0.16, 196],
  ]) {
    const way = Math.sign(lean);
    const lit = stillLit(way > 0 ? 0 : 1, 2, wilt);
    const long = tall * chance(0.66, 0.74) * mix(1, 0.8, wilt);
    const stem = spine([0, 0], lean, long, -lean, way * wilt * 2.2);
    const coil = frame(tipOf(stem).at, tipOf(stem).heading);
    const curl = times(22, (_, n) => {
      const radius = mix(15, 4, n) * mix(1, 0.6, wilt);
      return coil(way * (mix(15, 9, wilt) - radius * Math.cos(n * 8)), radius * Math.sin(n * 8));
    });
    const heart = coil(way * mix(15, 9, wilt), 0);
    sketch.oval(heart, 34, 34, glow, lit);
    sketch.line([...stem.map((joint) => joint.at), ...curl], light(0.52), mix(3.4, 2, wilt));
    sketch.oval(heart, 5, 5, light(0.95), lit);
  }
  [-0.14, 0.18, -0.38, 0.4, 0.02, -0.66, 0.68].forEach((lean, index) => {
    const long =
      (152 - Math.abs(lean) * 95) *
      chance(0.85, 1.08) *
      mix(1, 0.9, wilt) *
      (index === 4 ? 0.72 : 1);
    const droop = Math.sign(lean) * (0.45 + wilt * 2.3);
    const rib = spine([lean * 8, 3], lean * mix(0.85, 0.6, wilt), long, lean * 0.4, droop, 15);
    const tone = 0.3 + index * 0.05;
    rib.slice(3).forEach(({ at, heading }, pair, pairs) => {
      const along = pair / pairs.length;
      const full = long * 0.17 * Math.sin(Math.PI * (0.22 + along * 0.72));
      for (const way of [-1, 1]) {
        const kept = stillLit(pair * 2 + index + (way > 0 ? 9 : 0), 23, wilt);
        const blade = frame(at, heading + way * mix(0.95, 1.7, wilt));
        const size = full * mix(0.3, 1, kept);
        const broad = mix(1.8, 5, kept);
        sketch.blob(
          [at, blade(-broad, size * 0.5), blade(0, size * 1.25), blade(broad, size * 0.5)],
          ink(tone + along * 0.3 - way * 0.04),
        );
      }
    });
    sketch.line(
      rib.map((joint) => joint.at),
      ink(tone + 0.25),
      mix(1.7, 2.8, wilt),
    );
  });
}

/** A branching land coral with a glowing polyp at each tip. Its twigs sag. @type {Painter} */
export function coral(sketch, chance, { saturation, wilt }) {
  const hue = oneOf(chance, [-45, 0, 50]) + chance(-10, 10);
  const ink = inkOf(285 + hue, 385 + hue, saturation, 1.05);
  const light =
    hue < -20
      ? inkOf(70, 110, Math.sqrt(saturation))
      : inkOf(215, 185, Math.sqrt(saturation), 0.85);
  const glow = halo(light(0.85));
  const levels = 4;
  /** @type {Point[]} */
  const tips = [];
  /** @type {Point[][][]} */
  const limbs = times(levels, () => []);

  /** @param {Point} foot @param {number} heading @param {number} level */
  function branch(foot, heading, level) {
    const long = [50, 50, 42, 32][level] * chance(0.75, 1.2) * mix(1, 0.82, wilt);
    const sag = Math.sign(heading) * wilt * [0.1, 0.1, 0.6, 2.6][level];
    const limb = spine(foot, heading, long, -heading * 0.6 * (1 - wilt), sag, 7);
    limbs[level].push(limb.map((joint) => joint.at));
    const { at, heading: onward } = tipOf(limb);
    if (level === levels - 1) tips.push(at);
    else {
      for (const way of [-1, 1]) {
        branch(at, onward + way * chance(0.5, 0.85) * mix(1, 0.5, wilt), level + 1);
      }
    }
  }
  branch([-2, 0], chance(-0.2, 0.2), 0);
  branch([-12, 2], chance(-1, -0.8), 2);
  branch([10, 2], chance(0.8, 1), 2);
  branch([5, 3], chance(0.2, 0.4), 3);

  sketch.oval([0, -120], 90, 76, halo(ink(0.6)), 0.4 * (1 - wilt));
  for (const sheen of [0, 1]) {
    limbs.forEach((lines, level) => {
      const thick = [17, 12.5, 9, 6.5][level] * mix(1, 0.62, wilt);
      for (const line of lines) {
        const moved = line.map(([x, y]) => frame([x, y], 0)(-sheen * thick * 0.2, 0));
        const shade = 0.28 + level * 0.11 + sheen * 0.15;
        sketch.line(moved, ink(shade), thick * (sheen ? 0.32 : 1));
      }
    });
  }
  const speckle = fork(chance);
  for (const line of [...limbs[1], ...limbs[2]]) {
    const spot = between(line[2], line[4], speckle());
    sketch.oval(spot, 1.5, 1.5, light(0.92), 1 - ramp(wilt, 0, speckle(0.2, 0.9)));
  }
  tips.forEach((tip, index) => {
    const lit = stillLit(index, tips.length, wilt);
    const size = chance(5.4, 7.4) * lit;
    sketch.oval(tip, 20, 20, glow, lit * 0.8);
    sketch.oval(tip, size, size, light(0.76), lit);
    sketch.oval([tip[0] - 1, tip[1] - 1], size * 0.62, size * 0.62, light(1), lit);
  });
}
