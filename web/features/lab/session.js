// What the lab holds: a question, kept in step with the address bar, and its answer as it comes in.

import { knowParams, withValues, writeLink } from "../../core/link.js";
import { LinkSession } from "../../core/link-session.js";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/lab.json";
import { announce } from "../../ui/notices.js";
import { basket, keepBasket } from "./basket.js";

/** @import { lab } from "#contract" */
/** @import { Values } from "../../core/link.js" */
/** @import { Ask } from "../../core/request.js" */

knowParams("lab", controls.params);

/** @extends {LinkSession<lab.LabView>} */
export class LabSession extends LinkSession {
  /** @type {lab.Form | null} */
  form = null;
  /** @type {lab.Answer | null} the view's figures so far */
  answer = null;
  counting = new Request();
  adding = new Request();
  /** Whether the comparison in view is the device's own, and not one from a link. */
  isOwn = false;
  /** @type {Values | null} what other views used; null until the link that was opened is changed */
  #spare = null;

  constructor() {
    super("lab", (link, ask) => this.#open(link, ask), { view: controls.params.view.default });
    observed(this);
  }

  /** @param {string} address a lab link, `#/lab` or `#/lab/<view>` */
  open(address) {
    const bare = /^#\/lab(?:\/(\w+))?/i.exec(address);
    const view = bare?.[1];
    const setups = view === "compare" ? basket() : null;
    this.counting.stop();
    this.#spare = this.form = null;
    return this.show(bare ? writeLink("lab", { view, setups }) : address);
  }

  /** @param {string} link @param {Ask} ask */
  async #open(link, ask) {
    const { opened, form, spare } = await ask("lab.open", { link, spare: this.#spare });
    this.form = form;
    this.#spare &&= spare;
    return opened;
  }

  /** @param {Values} patch */
  set(patch, { push = false } = {}) {
    const others = Object.entries(this.#spare ?? {}).filter(([name]) => !(name in patch));
    this.#spare = Object.fromEntries(others);
    this.counting.stop();
    return this.change(patch, { push });
  }

  /** @param {string} view */
  turnTo(view) {
    if (view === this.values.view) return;
    const isOwn = view === "compare" && !this.#spare?.setups;
    this.view = this.form = null;
    this.set(isOwn ? { view, setups: basket() } : { view }, { push: true });
  }

  /** @param {(setups: string[], ask: Ask) => Promise<string[]> | string[]} edit */
  editSetups(edit) {
    // Waits for the link, so that an edit before Python has read it is made on top of it.
    const ready = this.busy ? this.set({}) : undefined;
    return this.adding.run(async (ask) => {
      await ready;
      const setups = await edit(this.values.setups ?? [], ask);
      // Another tab may have added to the device's own since this one showed it.
      if (this.#showsOwn()) keepBasket(setups);
      return this.set({ setups }, { push: true });
    });
  }

  #showsOwn() {
    return String(this.values.setups ?? []) === String(basket());
  }

  keepAsOwn() {
    keepBasket(this.values.setups ?? []);
    this.isOwn = true;
  }

  /** @param {lab.LabView} view */
  accept(view) {
    this.answer = view.answer;
    this.isOwn = this.#showsOwn();
    this.count();
  }

  count() {
    const { view } = this;
    return this.counting.run(async (ask) => {
      while (view && this.answer && this.answer.done < 1) {
        this.answer = await ask("lab.count", { link: view.link, kept: this.answer.kept });
      }
      announce(this.answer?.finding || (view?.summary ?? ""));
    });
  }

  /** @param {lab.Field} field @param {unknown} to */
  setField({ name, also, inside }, to) {
    const patch = { [name]: to === "" ? null : to };
    this.set(inside ? { setup: withValues(this.values.setup, patch) } : { ...also, ...patch });
  }

  close() {
    this.counting.stop();
    this.adding.stop();
    this.leave();
  }
}
