/** The field being played. Each request starts from the link that the one before it returned. */

import { call } from "../../engine/engine.js";

/** @import { Values, View } from "./types.js" */

export class Session {
  /** @type {View | undefined} */
  view;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The strokes as they stood before each tap, hold or reset. @type {Values["mine"][]} */
  #past = [];
  /** Settings that wait their turn. @type {Partial<Values> | undefined} */
  unsent;
  #onView;
  #onProblem;

  /** @param {(view: View) => void} onView @param {(problem: Error) => void} onProblem */
  constructor(onView, onProblem) {
    this.#onView = onView;
    this.#onProblem = onProblem;
  }

  get canUndo() {
    return this.#past.length > 0 || Boolean(this.view?.values.mine);
  }

  /**
   * @param {() => [action: string, args?: object]} request  Made when its turn comes.
   * @returns {Promise<View | undefined>}  Nothing if it failed.
   */
  #ask(request) {
    const answered = this.#queue.then(async () => {
      try {
        const [action, args] = request();
        /** @type {View} */
        const view = await call(`field.${action}`, { link: this.view?.link, ...args });
        this.view = view;
        this.#onView(view);
        return view;
      } catch (problem) {
        this.#onProblem(/** @type {Error} */ (problem));
        return undefined;
      }
    });
    this.#queue = answered;
    return answered;
  }

  #remember() {
    this.#past.push(this.view?.values.mine ?? null);
  }

  /** @param {"show" | "mend"} action @param {string} link */
  open(action, link) {
    return this.#ask(() => {
      this.#past = [];
      return [action, { link }];
    });
  }

  /** An untouched field with the same tuning. @param {string} [seed]  A fresh one if left out. */
  async regrow(seed) {
    const view = await this.#ask(() => ["regrow", { seed }]);
    if (view) this.#past = [];
    return view;
  }

  /** @param {number} index @param {boolean} isFirst  Of a hold, which one undo takes back whole. */
  stroke(index, isFirst) {
    return this.#ask(() => {
      if (isFirst && this.view?.objects[index].state !== "gone") this.#remember();
      return ["stroke", { index }];
    });
  }

  /** A dragged slider outruns the engine, so waiting changes are merged. @param {Partial<Values>} changes */
  set(changes) {
    const isQueued = Boolean(this.unsent);
    this.unsent = { ...this.unsent, ...changes };
    if (isQueued) return;
    this.#ask(() => {
      const merged = this.unsent;
      this.unsent = undefined;
      return ["show", { changes: merged }];
    });
  }

  /** Beyond what was done here, undo goes on through the link's own strokes, one at a time. */
  undo() {
    this.#ask(() =>
      this.#past.length ? ["show", { changes: { mine: this.#past.pop() } }] : ["take_back"],
    );
  }

  reset() {
    this.#ask(() => {
      if (this.view?.values.mine) this.#remember();
      return ["show", { changes: { mine: null } }];
    });
  }
}
