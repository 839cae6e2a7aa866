// A dice session whose set-up is typed text, and whose chart may hold several totals in a bar.

import { html } from "lit-html";
import { Odds } from "../../roll/odds.js";
import { RollSession } from "../../roll/session.js";
import { oddsGlance } from "../../ui/odds.js";

/** A formula is judged once the typing has paused for this long. */
const PAUSE_MS = 450;

export class FreeSession extends RollSession {
  /** @type {string | null} the formula as it was typed, which Python's spelling never replaces */
  #typed = null;
  #pause = 0;

  /** @param {ConstructorParameters<typeof RollSession>} args */
  constructor(...args) {
    super(...args);
    this.odds = new FreeOdds(this.redraw);
  }

  /** @returns {string} */
  get text() {
    return this.#typed ?? this.values.formula ?? "";
  }

  /** @param {import("../../core/router.js").Route} route */
  async show(route) {
    this.#stopWaiting();
    const written = formulaIn(route.link);
    this.#typed = written;
    await super.show(route);
    if (this.#typed !== written) return;
    if (this.isInvalid("formula")) this.values = { ...this.values, formula: written };
    this.#typed = null;
    this.redraw();
  }

  /** @param {string} text */
  type(text) {
    this.#stopWaiting();
    this.#typed = text;
    this.#pause = setTimeout(() => this.#settle(), PAUSE_MS);
  }

  /** Judge what was typed, if that is still to do. */
  #settle() {
    if (this.#pause) this.change({ formula: this.#typed || null });
  }

  /** @param {import("../../core/link.js").Values} patch */
  async change(patch) {
    if ("formula" in patch) {
      this.#stopWaiting();
      this.#typed = patch.formula ?? "";
    }
    const answered = await super.change(patch);
    if (answered && !this.text) {
      // An empty box is a fresh start, and a mistake only once it is rolled.
      this.problems = this.problems.filter(({ code }) => code !== "missing");
      this.redraw();
    }
    return answered;
  }

  roll() {
    this.#settle();
    return super.roll();
  }

  leave() {
    this.#stopWaiting();
    super.leave();
  }

  #stopWaiting() {
    clearTimeout(this.#pause);
    this.#pause = 0;
  }
}

/** @param {string} link */
function formulaIn(link) {
  const written = /[?&;]formula=([^&]+)/i.exec(link)?.[1] ?? null;
  try {
    return written && decodeURIComponent(written);
  } catch {
    return written;
  }
}

class FreeOdds extends Odds {
  /** @param {string | null | undefined} total */
  view(total) {
    if (!this.picture) return super.view(total);
    const { charts, notes, extra } = this.picture;
    const at = total
      ? extra.tops.findIndex((/** @type {number} */ top) => top >= Number(total))
      : -1;
    const headline = Object.entries(extra.facts).map(([label, percent]) => {
      return { key: label, label, percent, tone: "plain", exact: null, share: 0 };
    });
    // The first note only puts the same facts in a sentence.
    const picture = { headline, charts, notes: notes.slice(1) };
    return html`<section class="card odds ${this.stale ? "stale" : ""}" aria-label="Chances">
      ${oddsGlance(picture, charts[0].bars[at]?.key)}</section>`;
  }
}
