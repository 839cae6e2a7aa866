/** The field being played. Each stroke starts from the link that the one before it returned. */

import { knowParams, withValues, writeLink } from "../../core/link.js";
import { LinkSession } from "../../core/link-session.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/field.json";

/** @import { field } from "#contract" */

knowParams("field", controls.params);

/** Coming back through the menu finds the field as it was left. */
let lastLink = writeLink("field", controls.first);

/** @extends {LinkSession<field.FieldView>} */
export class FieldSession extends LinkSession {
  /** The object that the caption and the study are of. */
  chosen = 0;
  /** @type {(string | null)[]} the strokes as they stood before each tap, hold or reset */
  past = [];

  constructor() {
    super("field", (link, ask) => ask("field.open", { link }), controls.first);
    observed(this);
  }

  /** @param {string} address */
  open(address) {
    this.past = [];
    return this.show(/^#v/i.test(address) ? address : lastLink);
  }

  /** @param {field.FieldView} view */
  accept(view) {
    lastLink = view.link;
  }

  #remember() {
    this.past = [...this.past, this.view?.mine ?? null];
  }

  /**
   * An untouched field with the same tuning, from which Back returns to this one.
   * @param {string} [seed] a fresh one if left out
   */
  async regrow(seed) {
    const grown = await this.act((link, ask) => ask("field.regrow", { link, seed }), {
      push: true,
    });
    if (grown) this.past = [];
    return grown;
  }

  /** @param {number} index @param {boolean} isFirst of a hold, which one undo takes back whole */
  stroke(index, isFirst) {
    this.chosen = index;
    return this.act((link, ask) => {
      if (isFirst && this.view?.objects[index].state !== "gone") this.#remember();
      return ask("field.stroke", { link, index });
    });
  }

  /** Beyond what was done here, undo goes on through the link's own strokes, one at a time. */
  undo() {
    return this.act((link, ask) => {
      const mine = this.past.at(-1);
      if (mine === undefined) return ask("field.take_back", { link });
      this.past = this.past.slice(0, -1);
      return ask("field.open", { link: withValues(link, { mine }) });
    });
  }

  reset() {
    return this.act((link, ask) => {
      if (this.view?.mine) this.#remember();
      return ask("field.open", { link: withValues(link, { mine: null }) });
    });
  }
}
