/** The land, in layers from the farthest peaks to the ground that the objects stand on. */

import { chanceFrom, mix, times } from "./chance.js";
import { blend, hex } from "./colour.js";
import { toSvg } from "./output.js";
import { between, fade, frame, halo, Sketch } from "./sketch.js";
import { band, HORIZON, sky } from "./sky.js";

/** @import { Chance } from "./chance.js" */
/** @import { Paint, Point } from "./sketch.js" */
/** @import { World } from "./worlds.js" */

export const HEIGHT = 600;
const SHORE = 338;

/**
 * Back to front, each drawn when it is called. `drift` is how far a layer moves when the ground moves by 1.
 * @param {World} world @param {number} terrain @param {number} width
 */
export function landscape(world, terrain, width) {
  /** @param {typeof sky} paint @param {number} layer */
  const drawn = (paint, layer) => () =>
    toSvg(paint(world, chanceFrom(terrain + layer), width), `land-${layer}`);
  return {
    backdrop: [
      { drift: 0.05, draw: drawn(sky, 0) },
      { drift: 0.18, draw: drawn(peaks, 1) },
      { drift: 0.42, draw: drawn(lakeside, 2) },
    ],
    ground: drawn(ground, 3),
  };
}

/** Rock as it looks through some haze. @param {World} world @param {number} haze */
const hazy = (world, haze) => hex(blend(world.rock, world.haze, haze));

/** @type {typeof sky} */
function peaks(world, chance, width) {
  const sketch = new Sketch();
  for (const [haze, tallest, step] of [
    [0.78, 128, 150],
    [0.6, 78, 115],
  ]) {
    const [lit, shade] = [haze + 0.08, haze - 0.1].map((own) =>
      fade(hazy(world, own), hazy(world, haze + 0.2)),
    );
    for (let x = -40; x < width; x += step * chance(0.55, 1.3)) {
      const tall = tallest * chance(0.4, 1) * (x > 220 && x < 520 ? 0.7 : 1);
      const half = tall * chance(0.8, 1.3) + 30;
      const place = frame([x, HORIZON + 1], 0);
      const summit = place(chance(-14, 14), tall);
      /** @param {number} reach */
      const slope = (reach) =>
        times(5, (_, n) =>
          place(reach * half * (1 - n * 0.8) ** 1.3 + chance(-6, 6), tall * n * 0.72),
        );
      const east = slope(1).reverse();
      sketch.shape([...slope(-1), summit, ...east], lit);
      sketch.shape([...slope(chance(-0.1, 0.3)), summit, ...east], shade);
    }
  }
  for (let x = chance(210, 250); x < width; x += chance(420, 640)) {
    island(sketch, world, chance, [x, chance(165, 200)], chance(22, 38));
  }
  return sketch;
}

/**
 * A rock that floats, with a tree on top and a thread of water falling from it.
 * @param {Sketch} sketch @param {World} world @param {Chance} chance
 * @param {Point} centre @param {number} size
 */
function island(sketch, world, chance, centre, size) {
  const place = frame(centre, 0);
  const keel = times(9, (tooth, n) =>
    place(
      mix(size, -size, n),
      -size * Math.sin(Math.PI * n) ** 1.6 * (tooth % 2 ? 0.65 : chance(0.9, 1.4)),
    ),
  );
  const foam = hex(blend(world.horizon, [1, 0, world.horizon[2]], 0.5));
  const [edge, drop] = [-size * 0.62, centre[1] - HORIZON];
  sketch.shape([place(edge, 0), place(edge + 3, 0), place(edge + 5, drop), place(edge - 2, drop)], {
    stops: [
      [0, foam, 0.8],
      [1, foam, 0],
    ],
  });
  sketch.shape(keel, fade(hazy(world, 0.3), hazy(world, 0.6)));
  sketch.oval(centre, size, size * 0.13, hazy(world, 0.55));
  tree(sketch, chance, place(size * 0.25, 0), size * 0.85, hazy(world, 0.35));
  tree(sketch, chance, place(-size * 0.3, 0), size * 0.45, hazy(world, 0.35));
  sketch.shape(
    [place(size, -size * 0.6), place(size + 9, -size * 0.62), place(size + 4, -size - 2)],
    hazy(world, 0.45),
  );
}

/**
 * The outline of a giant, flat-capped fungus.
 * @param {Sketch} sketch @param {Chance} chance @param {Point} foot
 * @param {number} tall @param {Paint} paint
 */
function tree(sketch, chance, foot, tall, paint) {
  const place = frame(foot, 0);
  const [lean, half] = [chance(-0.16, 0.16) * tall, tall * chance(0.3, 0.42)];
  /** @param {number} side */
  const trunk = (side) =>
    times(12, (_, n) =>
      place(
        lean * n ** 2 + side * (tall * (0.018 + 0.05 * (1 - n) ** 5) + half * 0.5 * n ** 14),
        tall * n * 0.88,
      ),
    );
  const cap = times(13, (_, n) =>
    place(lean - half * Math.cos(Math.PI * n), tall * (0.88 + 0.15 * Math.sin(Math.PI * n))),
  );
  sketch.shape([...trunk(-1), ...cap, ...trunk(1).reverse()], paint);
  return times(6, (_, n) => place(lean + half * mix(-0.8, 0.8, n), tall * chance(0.76, 0.84)));
}

/**
 * @param {Sketch} sketch @param {Chance} chance @param {Point} foot
 * @param {number} tall @param {Paint} paint
 */
function arch(sketch, chance, foot, tall, paint) {
  const place = frame(foot, 0);
  const [half, lean] = [tall * chance(0.7, 0.95), chance(-0.3, 0.3)];
  /** @param {number} wide @param {number} high */
  const span = (wide, high) =>
    times(19, (_, n) => {
      const up = high * Math.sin(Math.PI * n) ** 0.9;
      const flare = 1 + (wide > half * 0.9 ? 0.35 : 0) * (1 - up / high) ** 4;
      return place(
        -wide * flare * Math.cos(Math.PI * n) + lean * up + chance(-2.5, 2.5),
        up && up + chance(-2, 2),
      );
    });
  sketch.shape([...span(half, tall), ...span(half * 0.66, tall * 0.84).reverse()], paint);
}

/** Arches and giant fungi on the far shore, and the lake that mirrors them. @type {typeof sky} */
function lakeside(world, chance, width) {
  const sketch = new Sketch();
  const stone = fade(hazy(world, 0.14), hazy(world, 0.4));
  const shine = hex(blend(world.horizon, [1, 0.03, world.horizon[2]], world.night ? 0.3 : 0.8));
  const mirror = hazy(world, 0.3);
  sketch.shape(
    band(width, HORIZON, SHORE + 30),
    fade(hex(world.horizon), hex(world.water), hex(blend(world.water, world.rock, 0.2))),
  );
  let turn = 0;
  for (let x = chance(30, 70); x < width; x += chance(250, 420)) {
    const y = HORIZON + chance(4, 12);
    if (turn++ % 2) arch(sketch, chance, [x, y], chance(70, 112), stone);
    else {
      for (const [aside, tall] of [
        [0, 132],
        [46, 84],
        [-38, 58],
      ]) {
        const lamps = tree(sketch, chance, [x + aside, y], tall * chance(0.8, 1.15), stone);
        for (const lamp of world.night ? lamps : []) sketch.oval(lamp, 1.2, 1.2, shine, 0.9);
      }
    }

    const islet = times(11, (_, n) =>
      frame([x, y + 1], 0)(mix(-150, 150, n), Math.sin(Math.PI * n) * chance(5, 13)),
    );
    sketch.shape(islet, hazy(world, 0.34));
    times(5, (n) => {
      const [half, slip] = [(120 - n * 22) * chance(0.7, 1), chance(-18, 18)];
      sketch.line(
        [
          [x + slip - half, y + 4 + n * 4.5],
          [x + slip + half, y + 4 + n * 4.5],
        ],
        mirror,
        2.2,
        0.35,
      );
    });
  }
  times(110, () => {
    const [x, y] = [chance(0, width), chance(HORIZON + 14, SHORE + 12)];
    sketch.line(
      [
        [x, y],
        [x + chance(8, 46), y],
      ],
      shine,
      1.2,
      0.55,
    );
  });
  return sketch;
}

/** Terraced dunes, with pools, pebbles and grass. @type {typeof sky} */
function ground(world, chance, width) {
  const sketch = new Sketch();
  /** @param {number} y @param {number} lighter */
  const soil = (y, lighter) => {
    const [lightness, chroma, hue] = blend(world.far, world.near, (y - SHORE) / (HEIGHT - SHORE));
    return hex([lightness + lighter * (world.night ? 0.8 : 1), chroma, hue]);
  };
  const crests = [SHORE, 368, 412, 468, 536];
  crests.forEach((level, tier) => {
    const [slow, quick] = [chance(0, 7), chance(0, 7)];
    const swell = 7 + tier * 3.5;
    /** @type {Point[]} */
    const crest = times(160, (_, n) => {
      const x = n * width;
      return [
        x,
        level + swell * (Math.sin(x / (120 + tier * 25) + slow) + 0.45 * Math.sin(x / 57 + quick)),
      ];
    });
    const foot = Math.min(HEIGHT, (crests[tier + 1] ?? HEIGHT) + 40);
    sketch.shape([...crest, [width, foot], [0, foot]], fade(soil(level, 0.025), soil(foot, -0.03)));
    sketch.line(crest, soil(level, tier ? 0.07 : 0.14), tier ? 1.4 : 2.4, 0.8);
    times(26, () => {
      const [from, below] = [Math.floor(chance(0, 152)), chance(7, 16 + tier * 6)];
      const ripple = crest
        .slice(from, from + chance(3, 8))
        .map((point) => frame(point, 0)(0, -below));
      sketch.line(ripple, soil(level, -0.06), 1.2, 0.45);
    });
  });
  const pool = fade(hex(world.water), hex(blend(world.water, world.horizon, 0.7)));
  for (let x = chance(200, 500); x < width; x += chance(420, 760)) {
    const y = chance(415, 540);
    const size = (y - 250) * chance(0.24, 0.34);
    const rim = times(9, (n) => {
      const out = size * chance(0.7, 1.2);
      return frame([x, y], 0)(out * Math.cos(n * 0.7), out * 0.2 * Math.sin(n * 0.7));
    });
    sketch.blob(
      rim.map((point) => between([x, y + 4], point, 1.16)),
      soil(y, -0.07),
    );
    sketch.blob(rim, pool, world.night ? 0.6 : 1);
    sketch.line(
      [
        [x - size * 0.4, y],
        [x + size * 0.1, y],
      ],
      "#ffffff",
      1.2,
      0.5,
    );
  }
  const spore = hex([0.9, 0.12, world.planet[2]]);
  const glow = halo(spore);
  times(230, (index) => {
    const y = chance(SHORE + 24, HEIGHT + 6);
    const [x, size] = [chance(0, width), (y - 270) / 300];
    const place = frame([x, y], 0);
    if (index % 3 === 0) {
      const wide = size * chance(4, 10);
      sketch.oval(place(2, -1), wide * 1.4, wide * 0.35, soil(y, -0.07));
      sketch.blob(
        [
          place(-wide, -2),
          place(-wide * 0.7, wide),
          place(wide * 0.7, wide * 0.9),
          place(wide * 1.2, -2),
        ],
        soil(y, world.night ? 0.09 : -0.15),
      );
      return;
    }
    const ink = soil(y, world.night ? 0.13 : -0.17);
    const tips = times(4, (_, n) =>
      place(mix(-9, 9, n) * size + chance(-2, 2), size * chance(9, 22)),
    );
    for (const tip of tips)
      sketch.line([[x, y], [mix(x, tip[0], 0.4), mix(y, tip[1], 0.6)], tip], ink, 1.3 * size + 0.3);
    if (index % 3 === 1) {
      sketch.oval(tips[1], 8 * size, 8 * size, glow, world.night ? 0.6 : 0);
      sketch.oval(tips[1], 2 * size, 2 * size, world.night ? spore : "#fffaf0");
    }
  });
  return sketch;
}
