/** Tune and take away: the sliders, beside one object's strip, curves and costs. */

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { problemFrom } from "../../core/problems.js";
import { call } from "../../engine/engine.js";
import { picker } from "../../ui/controls.js";
import { download } from "../../ui/device.js";
import { alert } from "../../ui/notices.js";
import { drawDials } from "./dials.js";
import { drawStrip, stripAsFile } from "./strip.js";
import { drawCosts, drawCurves } from "./study.js";

/** @import { Session } from "./session.js" */
/** @import { About, Study, View } from "./types.js" */

/** The strip is nine drawings, so it follows a slider only this often. */
const PATIENCE_MS = 90;

/** @param {View} view @param {number} from @param {string} kind */
function nearest({ objects }, from, kind) {
  const ofKind = [...objects.keys()].filter((index) => objects[index].kind === kind);
  return ofKind.sort((a, b) => Math.abs(a - from) - Math.abs(b - from))[0];
}

export class Workshop {
  #about;
  #session;
  #redraw;
  /** @type {Study | undefined} */
  #study;
  /** What the newest study is of. */
  #subject = "";
  #index = 0;
  #waiting = 0;
  #problem = "";
  #isInSight = false;
  #sight = new IntersectionObserver((changes) => {
    this.#isInSight = changes[changes.length - 1].isIntersecting;
    this.#redraw();
  });
  /** @param {Element} [section] */
  #watch = (section) => (section ? this.#sight.observe(section) : this.#sight.disconnect());

  /** @param {About} about @param {Session} session @param {() => void} redraw */
  constructor(about, session, redraw) {
    this.#about = about;
    this.#session = session;
    this.#redraw = redraw;
  }

  /** @param {string} action @param {object} args */
  async #ask(action, args = {}) {
    try {
      this.#problem = "";
      return await call(`field.${action}`, { link: this.#session.view?.link, ...args });
    } catch (error) {
      this.#problem = (await problemFrom(error)).message;
      this.#redraw();
      return undefined;
    }
  }

  /**
   * Out of sight, the study is left as it is, so that it never holds up a stroke.
   * @param {View} view @param {number} index
   */
  #follow({ values }, index) {
    this.#index = index;
    if (this.#study && !this.#isInSight) return;
    const tuning = this.#about.dials.map((dial) => values[dial.name]);
    const subject = JSON.stringify([values.seed, index, tuning]);
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#waiting ||= setTimeout(async () => {
      this.#waiting = 0;
      this.#study = await this.#ask("study", { index: this.#index });
      this.#redraw();
    }, PATIENCE_MS);
  }

  async #saveStrip() {
    const study = await this.#ask("study", { index: this.#index });
    if (study) download("field-strip.svg", "image/svg+xml", stripAsFile(study));
  }

  async #saveCurves() {
    const curves = await this.#ask("curves");
    const text = `${JSON.stringify(curves, null, 2)}\n`;
    if (curves) download("field-curves.json", "application/json", text);
  }

  /** @param {View} view @param {number} chosen @param {(index: number) => void} choose */
  view(view, chosen, choose) {
    this.#follow(view, chosen);
    const study = this.#study;
    const { dials } = this.#about;
    const usual = Object.fromEntries(dials.map((dial) => [dial.name, dial.default]));
    const isTuned = dials.some((dial) => view.values[dial.name] !== dial.default);
    const options = view.objects.map(({ name }, value) => ({ value, label: name }));
    /** @param {(study: Study) => unknown} draw */
    const studied = (draw) => guard([study], () => (study ? draw(study) : nothing));
    /** A slider for plants alone brings a plant into the strip. @type {import("./dials.js").Turn} */
    const turn = ({ name, kind }, value) => {
      this.#session.set({ [name]: value });
      if (kind && kind !== view.objects[chosen].kind) choose(nearest(view, chosen, kind));
    };

    return html`<section class="field-workshop" aria-labelledby="field-tune" ${ref(this.#watch)}>
      <div class="field-head">
        <h2 id="field-tune">Tune and take away</h2>
        ${picker({ label: "Object shown", hideLabel: true, value: chosen, options, onChange: choose })}
      </div>
      <div class="field-tuning">
        <div class="field-preview">${studied(drawStrip)}</div>
        <div class="card stack">
          ${drawDials(dials, { ...view.values, ...this.#session.unsent }, turn)}
          <button class="button" aria-disabled=${!isTuned} @click=${() => this.#session.set(usual)}>
            Restore the defaults
          </button>
        </div>
      </div>
      <div class="field-findings card stack">
        <h3>The cost of clearing</h3>
        ${studied(drawCosts)}
        <h3>The curves</h3>
        ${studied(drawCurves)}
        ${alert(this.#problem)}
        <div class="actions">
          <button class="button" @click=${() => this.#saveStrip()}>Export strip (SVG)</button>
          <button class="button" @click=${() => this.#saveCurves()}>Export curves (JSON)</button>
        </div>
      </div>
    </section>`;
  }
}
