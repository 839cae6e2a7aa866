// The depletion field: mine it under either rules, tune it, and take the numbers away.

import { html, nothing, render } from "lit-html";
import { problemFrom } from "../../core/problems.js";
import { setAddress } from "../../core/router.js";
import { call } from "../../engine/engine.js";

import { adoptStyles } from "../../ui/device.js";
import { alert, announce } from "../../ui/notices.js";
import panelSheet from "./panels.css";
import { consoleView, rulesSwitch, sharing } from "./panels.js";
import sceneSheet from "./scene.css";
import { Scene } from "./scene.js";
import { Session } from "./session.js";
import { Workshop } from "./workshop.js";

/** @import { About, View } from "./types.js" */
/** @import { Route } from "../../core/router.js" */

adoptStyles(sceneSheet);
adoptStyles(panelSheet);

/** Browsers ration changes of address, and a screen reader should not recite a whole hold. */
const SETTLE_MS = 180;
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
/** Coming back through the menu finds the field as it was left. @type {string | undefined} */
let lastLink;

/** @param {HTMLElement} root */
export function mount(root) {
  const screen = new FieldScreen(root);
  return {
    show: (/** @type {Route} */ route) => screen.open(route.link),
    leave: () => screen.leave(),
  };
}

class FieldScreen {
  #root;
  #session = new Session(
    (view) => this.#accept(view),
    (error) => this.#refuse(error),
  );
  /** @type {Promise<About>} */
  #asked = call("field.about");
  /** @type {{ about: About, scene: Scene, workshop: Workshop } | undefined} */
  #parts;
  #problem = "";
  /** The link in the address bar, while it is one that cannot be shown. */
  #badLink = "";
  /** @type {string | undefined} */
  #addressedSeed;
  /** Any other address is one that the user is on the way to, and is left alone. @type {string[]} */
  #addresses = [];
  #isSeedBad = false;
  #chosen = 0;
  #settling = 0;
  #hasLeft = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    dark.addEventListener("change", this.#draw);
    this.#draw();
  }

  leave() {
    this.#hasLeft = true;
    clearTimeout(this.#settling);
    dark.removeEventListener("change", this.#draw);
  }

  /** @param {string} link @param {"show" | "mend"} action */
  async open(link, action = "show") {
    clearTimeout(this.#settling);
    this.#addresses = [location.hash];
    this.#addressedSeed = undefined;
    const about = await this.#asked.catch((error) => this.#refuse(error));
    if (!about) return;
    this.#parts ??= {
      about,
      scene: new Scene(about, this.#strike, this.#choose),
      workshop: new Workshop(about, this.#session, this.#draw),
    };
    const isBare = /^#\/field\/?$/i.test(link);
    const view = await this.#session.open(action, isBare ? (lastLink ?? about.first) : link);
    this.#badLink = view ? "" : link;
    this.#chosen = view?.values.mine?.at(-1)?.[0] ?? 0;
    this.#draw();
    this.#parts.scene.lookAt(this.#chosen);
  }

  /** @param {View} view */
  #accept(view) {
    if (this.#hasLeft) return;
    lastLink = view.link;
    this.#problem = "";
    this.#draw();

    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      const { name, condition } = view.objects[this.#chosen];
      this.#writeAddress();
      announce(`${name}: ${condition}. ${view.summary}`);
    }, SETTLE_MS);
  }

  /** A new seed is a new entry in the history, so Back returns to the field before it. */
  #writeAddress() {
    const { view } = this.#session;
    if (!view || !this.#addresses.includes(location.hash)) return;
    this.#addresses = [location.hash, view.link];
    setAddress(view.link, {
      replace: view.values.seed === (this.#addressedSeed ?? view.values.seed),
    });
    this.#addressedSeed = view.values.seed;
  }

  /** @param {unknown} error */
  async #refuse(error) {
    const { field, message } = await problemFrom(error);
    this.#problem = message;
    this.#isSeedBad = field === "seed";
    this.#draw();
  }

  /**
   * A hold ends where a husk begins, so that clearing one is always a choice.
   * @param {number} index @param {boolean} isFirst
   */
  #strike = async (index, isFirst) => {
    const before = this.#session.view?.objects[index];
    if (!before || before.state === "gone") return false;
    this.#chosen = index;
    const after = await this.#session.stroke(index, isFirst);
    if (after) this.#parts?.scene.flash(index);
    return after?.objects[index].state === before.state;
  };

  /** @param {number} index */
  #choose = (index) => {
    if (index === this.#chosen) return;
    this.#chosen = index;
    this.#draw();
  };

  /** @param {string} [seed] */
  #regrow = async (seed) => {
    this.#writeAddress();
    const view = await this.#session.regrow(seed);
    if (!view) return;
    this.#choose(0);
    this.#parts?.scene.lookAt(0);
    this.#parts?.scene.stage.scrollIntoView({ block: "nearest" });
  };

  #draw = () => {
    if (this.#hasLeft) return;
    const view = this.#badLink ? undefined : this.#session.view;
    const mend = () => this.open(this.#badLink, "mend");
    render(
      html`<div class="stack">
        <header class="field-head">
          <div>
            <h1>Depletion field</h1>
            <p class="muted small">Wayne Imlach’s proposal: what you mine should show what it has left.</p>
          </div>
          ${view ? rulesSwitch(view, this.#session) : nothing}
        </header>
        ${this.#isSeedBad && view ? nothing : alert(this.#problem)}
        ${this.#badLink ? html`<p><button class="button" @click=${mend}>Open the rest of this link</button></p>` : nothing}
        ${view ? this.#body(view) : this.#problem ? nothing : html`<p class="field-waiting muted">Growing the field…</p>`}
      </div>`,
      this.#root,
    );
  };

  /** @param {View} view */
  #body(view) {
    if (!this.#parts) return nothing;
    const { about, scene, workshop } = this.#parts;
    /** @param {number} index */
    const visit = (index) => {
      this.#choose(index);
      scene.lookAt(index);
    };
    scene.show(view, this.#chosen, dark.matches);
    return html`${consoleView(view, about, scene, this.#session, this.#chosen)}
      ${workshop.view(view, this.#chosen, visit)}
      ${sharing(view, this.#regrow, this.#isSeedBad ? this.#problem : "")}`;
  }
}
