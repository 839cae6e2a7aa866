/** What moves in the scene: the beam of a stroke, and the drones coming and going. */

import { html, render } from "lit-html";
import { times } from "./drawing/chance.js";
import { drawDrone } from "./drawing/drone.js";
import { frame } from "./drawing/sketch.js";
import { placeOf, variables } from "./placing.js";

/** @import { field } from "#contract" */

const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const FLASH_MS = 700;
const LEAVING_MS = 700;

/**
 * A beam from the viewer's feet, chips flying off the object, and what the stroke gathered.
 * @param {Element} layer @param {field.FieldObject} object @param {number} fromX
 * @param {string} gained
 */
export function flash(layer, object, fromX, gained) {
  if (prefersStill()) return;
  const foot = placeOf(object);
  const x = foot.x + (Math.random() - 0.5) * 30;
  const y = foot.y - foot.scale * (45 + Math.random() * 40) * (1 - object.cleared * 0.8);
  const [across, down] = [fromX - x, 640 - y];
  const burst = document.createElement("div");
  burst.className = object.cleared ? "field-burst is-ash" : "field-burst";
  burst.style = variables({ x, y, reach: Math.hypot(across, down), aim: Math.atan2(down, across) });
  const chips = times(8, (n) => {
    const place = frame([0, 0], n * 0.8 + Math.random() * 0.6);
    const out = 22 + Math.random() * 20;
    return `M${place(0, out)} ${place(0, out + 6)}`;
  });
  render(
    html`<i class="field-beam"></i>
      <i class="field-chips"><svg viewBox="-50 -50 100 100"><path d=${chips.join("")}/></svg></i>
      <b class="field-gain">${gained ? `+${gained}` : ""}</b>`,
    burst,
  );
  layer.append(burst);
  setTimeout(() => burst.remove(), FLASH_MS);
}

/** The drones in the air, each known by the first husk that it watches. */
export class Patrol {
  /** @type {Map<number, HTMLElement>} */
  #flying = new Map();
  #layer;

  /** @param {Element} layer */
  constructor(layer) {
    this.#layer = layer;
  }

  /** @param {field.Watcher[]} drones */
  show(drones) {
    const posts = new Map(drones.map((drone) => [drone.husks[0], drone]));
    for (const [post, element] of this.#flying) {
      if (posts.has(post)) continue;
      this.#flying.delete(post);
      element.classList.add("is-leaving");
      setTimeout(() => element.remove(), prefersStill() ? 0 : LEAVING_MS);
    }
    for (const [post, drone] of posts) {
      const { x, y, scale } = placeOf(drone);
      const element = this.#flying.get(post) ?? this.#launch(post);
      element.style = variables({ x, y: y - 215 * scale, scale, phase: post });
    }
  }

  /** @param {number} post */
  #launch(post) {
    const element = document.createElement("div");

    element.className = "field-drone";
    render(
      html`<div><svg viewBox="-60 -35 120 270">${drawDrone(230, `drone-${post}`)}</svg></div>`,
      element,
    );
    this.#flying.set(post, element);
    this.#layer.append(element);
    return element;
  }
}
