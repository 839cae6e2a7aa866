// The odds of the set-up on screen. Long counts show their progress and can be stopped.

import { html, nothing } from "lit-html";
import { problemFrom } from "../core/problems.js";
import { call } from "../engine/engine.js";
import { oddsGlance } from "../ui/odds.js";

export class Odds {
  /** @type {import("../ui/odds.js").OddsView | null} */
  picture = null;
  /** Whether `picture` belongs to an earlier set-up. It stays for a moment, to spare a flicker. */
  stale = false;
  /** @type {number | null} from 0 to 1, once a count has turned out to be long */
  progress = null;
  /** Why there are no odds. */
  refusal = "";
  stopped = false;
  #link = "";
  #request = new AbortController();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {string} link */
  async follow(link) {
    if (link === this.#link) return;
    const { picture } = this;
    this.clear();
    Object.assign(this, { picture, stale: true });
    this.#link = link;
    const { signal } = this.#request;
    /** @param {number} progress */
    const onProgress = (progress) => {
      Object.assign(this, { progress, picture: null });
      this.redraw();
    };
    try {
      this.picture = await call("roll.odds", { link }, { signal, onProgress });
    } catch (error) {
      if (signal.aborted) return;
      this.picture = null;
      this.refusal = (await problemFrom(error)).message;
    }
    Object.assign(this, { progress: null, stale: false });
    this.redraw();
  }

  clear() {
    this.#request.abort();
    this.#request = new AbortController();
    this.#link = "";
    Object.assign(this, {
      picture: null,
      stale: false,
      progress: null,
      refusal: "",
      stopped: false,
    });
  }

  stop() {
    const link = this.#link;
    this.clear();
    this.#link = link;
    this.stopped = true;
  }

  resume() {
    const link = this.#link;
    this.clear();
    this.follow(link);
  }

  /** @param {string | null | undefined} hit the key of the bar that was rolled */
  view(hit) {
    return html`<section class="card odds ${this.stale && this.picture ? "stale" : ""}" aria-label="Chances">
      ${this.picture ? oddsGlance(this.picture, hit) : this.#meanwhile()}
    </section>`;
  }

  #meanwhile() {
    /** @type {(label: string, act: () => void) => unknown} */
    const button = (label, act) => {
      const click = () => {
        act();
        this.redraw();
      };
      return html`<button class="button" @click=${click}>${label}</button>`;
    };
    if (this.refusal) return html`<p class="odds-wait">${this.refusal}</p>`;
    if (this.stopped) {
      return html`<p class="odds-wait">Stopped. ${button("Count the odds", () => this.resume())}</p>`;
    }
    if (this.progress === null) {
      return html`<p class="odds-wait">The chances show here${this.#link ? " in a moment" : nothing}.</p>`;
    }
    return html`<p class="odds-wait">Counting the odds. You can roll meanwhile.
      <progress aria-label="Counting the odds" .value=${this.progress}></progress>
      ${button("Stop", () => this.stop())}</p>`;
  }
}
