/** A guardian drone. It hovers at the origin, and its searchlight reaches `drop` below it. */

import { toSvg } from "./output.js";
import { fade, halo, Sketch } from "./sketch.js";

const [HULL, SHADE, DARK, ALARM] = ["#fbf7f0", "#a9a3c2", "#241d3d", "#ff4436"];

/** @param {number} drop @param {string} id */
export function drawDrone(drop, id) {
  const sketch = new Sketch();
  sketch.shape(
    [
      [-3, 6],
      [3, 6],
      [58, drop],
      [-58, drop],
    ],
    {
      stops: [
        [0, ALARM, 0.5],
        [0.7, ALARM, 0.12],
        [1, ALARM, 0],
      ],
    },
  );
  for (const side of [-1, 1]) {
    sketch.oval([side * 31, 12], 10, 13, halo("#7ff0ff"));
    sketch.line(
      [
        [side * 12, -3],
        [side * 29, -7],
      ],
      DARK,
      4,
    );
    /** @type {import("./sketch.js").Point[]} */
    const wing = [
      [side * 26, -13],
      [side * 34, -22],
      [side * 38, -4],
      [side * 32, 9],
      [side * 26, 3],
    ];
    sketch.line([...wing, wing[0]], DARK, 2.6);
    sketch.shape(wing, fade(HULL, SHADE));
    sketch.line(
      [
        [side * 28, -4],
        [side * 36, -4],
      ],
      ALARM,
      2,
    );
  }
  sketch.line(
    [
      [5, -14],
      [10, -29],
    ],
    DARK,
    1.6,
  );
  sketch.oval([10, -29], 2.4, 2.4, ALARM);
  sketch.oval([0, 0], 19.5, 17.5, DARK);
  sketch.oval([0, 0], 18, 16, fade(HULL, HULL, SHADE));
  sketch.blob(
    [
      [-17, -5],
      [17, -5],
      [14, 13],
      [-14, 13],
    ],
    DARK,
  );
  sketch.oval([0, 3], 15, 15, halo(ALARM));
  sketch.oval([0, 3], 5, 5, ALARM);
  sketch.oval([-1, 2], 2, 2, "#ffe9d6");
  return toSvg(sketch, id);
}
