/** The landscape that scrolls, the objects in it, and the map that follows it. */

import { html, nothing, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import controls from "../../generated/field.json";
import { HEIGHT, landscape } from "./drawing/land.js";
import { drawRing, paintObject, VIEW_BOX } from "./drawing/object.js";
import { worldOf } from "./drawing/worlds.js";
import { attachDrill, objectAt } from "./drill.js";
import { flash, Patrol } from "./effects.js";
import { drawMap } from "./map.js";
import { placeOf, variables } from "./placing.js";

/** @import { field } from "#contract" */

const { width } = controls;

export class Scene {
  stage = document.createElement("div");
  map = document.createElement("div");
  /** @type {field.FieldView | undefined} */
  #view;
  #patrol;
  #scroller;

  /**
   * @param {(index: number, isFirst: boolean) => Promise<boolean>} strike
   * @param {(index: number) => void} choose
   */
  constructor(strike, choose) {
    this.stage.className = "field-stage";
    this.stage.style = variables({ width });
    this.map.className = "field-map";
    render(
      html`<div class="field-backdrop" aria-hidden="true"></div>
        <div class="field-scroller" @scroll=${() => this.#follow()}>
          <div class="field-world" role="group" aria-label="The field" aria-describedby="field-help"
            @keydown=${(/** @type {KeyboardEvent} */ event) => this.#step(event)}
            @focusin=${(/** @type {Event} */ event) => choose(objectAt(event) ?? 0)}></div>
          <div class="field-air" aria-hidden="true"></div>
        </div>`,
      this.stage,
    );
    this.#scroller = this.#part(".field-scroller");
    this.#patrol = new Patrol(this.#part(".field-air"));
    attachDrill(this.#scroller, strike);
    new ResizeObserver(() => this.#follow()).observe(this.stage);
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.stage.querySelector(selector));
  }

  /** Only what changed is drawn again. @param {field.FieldView} view @param {number} chosen @param {boolean} night */
  show(view, chosen, night) {
    this.#view = view;
    const box = `0 0 ${width} ${HEIGHT}`;
    const world = worldOf(view.terrain, night);
    const land = landscape(world, view.terrain, width);
    this.stage.classList.toggle("is-night", night);
    render(
      guard([view.terrain, night], () =>
        land.backdrop.map(
          ({ drift, draw }) =>
            html`<svg viewBox=${box} .style=${variables({ drift })}>${draw()}</svg>`,
        ),
      ),
      this.#part(".field-backdrop"),
    );
    render(
      html`<svg class="field-ground" viewBox=${box} aria-hidden="true">
          ${guard([view.terrain, night], land.ground)}
        </svg>
        ${view.objects.map((object, index) => button(object, index, index === chosen, view.ringed))}`,
      this.#part(".field-world"),
    );
    this.stage.querySelectorAll("canvas").forEach((canvas, index) => {
      const object = view.objects[index];
      paintObject(canvas, object, object, { scale: placeOf(object).scale, onPale: !night });
    });
    render(
      html`${drawMap(view)}<span class="field-window"></span>
        <input type="range" min="0" max="100" value="0" aria-label="Map: look from west to east"
          @input=${(/** @type {Event} */ event) => this.#slide(event)} />`,
      this.map,
    );
    this.#patrol.show(view.drones);
  }

  /** Show the stroke that has just landed. @param {field.FieldObject} object @param {string} gained */
  flash(object, gained) {
    const { scrollLeft, scrollWidth, clientWidth } = this.#scroller;
    const middle = ((scrollLeft + clientWidth / 2) / scrollWidth) * width;
    flash(this.#part(".field-air"), object, middle, gained);
  }

  /** @param {number} index */
  lookAt(index) {
    this.#centre((this.#view?.objects[index].x ?? 0) / width);
  }

  /** @param {number} share  Of the way from west to east. */
  #centre(share) {
    const { scrollWidth, clientWidth } = this.#scroller;
    this.#scroller.scrollTo(share * scrollWidth - clientWidth / 2, 0);
  }

  /** The slider's thumb is as wide as the view, so it drags like a scroll bar. @param {Event} event */
  #slide({ target }) {
    const { scrollWidth, clientWidth } = this.#scroller;
    const share = /** @type {HTMLInputElement} */ (target).valueAsNumber / 100;
    this.#scroller.scrollTo(share * (scrollWidth - clientWidth), 0);
  }

  #follow() {
    const { scrollLeft, scrollWidth, clientWidth } = this.#scroller;
    if (!scrollWidth) return;
    for (const layer of this.#part(".field-backdrop").querySelectorAll("svg")) {
      layer.style.setProperty("--scrolled", `${scrollLeft}px`);
    }
    this.map.style = variables({ from: scrollLeft / scrollWidth, span: clientWidth / scrollWidth });
    this.map.style.setProperty(
      "--thumb",
      `${(this.map.clientWidth * clientWidth) / scrollWidth}px`,
    );
    const slider = this.map.querySelector("input");
    if (slider) slider.value = `${(100 * scrollLeft) / (scrollWidth - clientWidth || 1)}`;
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const buttons = [...this.stage.querySelectorAll("button")];
    const from = objectAt(event) ?? 0;
    const moves = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: buttons.length - 1 };
    if (!Object.hasOwn(moves, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const to = moves[/** @type {keyof typeof moves} */ (event.key)];
    if (!buttons[to]) return;
    buttons[to].focus({ preventScroll: true });
    this.lookAt(to);
  }
}

/** @param {field.FieldObject} object @param {number} index @param {boolean} isChosen @param {boolean} ringed */
function button(object, index, isChosen, ringed) {
  const { state } = object;
  const place = variables({ ...placeOf(object), depth: object.y });
  return html`<button type="button" class="field-object" data-index=${index} data-state=${state}
    tabindex=${isChosen ? 0 : -1} aria-label="${object.name}, ${object.condition}"
    aria-disabled=${state === "gone"} .style=${place}>
    <canvas class="field-art" aria-hidden="true"></canvas>
    ${
      ringed && state === "alive"
        ? html`<svg class="field-ring" viewBox=${VIEW_BOX} aria-hidden="true">${drawRing(object)}</svg>`
        : nothing
    }
  </button>`;
}
