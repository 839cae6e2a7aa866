// One piece of work at a time for a screen: a newer one drops the older, and a failure is kept.

import { problemFrom } from "../../core/problems.js";
import { call } from "../../engine/engine.js";
import { alert } from "../../ui/notices.js";

/** @typedef {(op: string, args?: Record<string, unknown>) => Promise<any>} Ask rejects once the work is dropped */

export class Errand {
  busy = false;
  /** @type {number | null} from 0 to 1, once the work has turned out to be long */
  progress = null;
  /** @type {import("../../core/problems.js").Problem | null} */
  problem = null;
  #request = new AbortController();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {(ask: Ask) => Promise<unknown>} work */
  async run(work) {
    this.stop();
    const { signal } = this.#request;
    /** @param {number} progress */
    const onProgress = (progress) => {
      this.progress = progress;
      this.redraw();
    };
    this.busy = true;
    this.redraw();
    const problem = await work(async (op, args = {}) => {
      signal.throwIfAborted();
      const reply = await call(op, args, { signal, onProgress });
      signal.throwIfAborted();
      return reply;
    }).then(
      () => null,
      (error) => (signal.aborted ? null : problemFrom(error)),
    );
    if (signal.aborted) return;
    Object.assign(this, { problem, busy: false, progress: null });
    this.redraw();
  }

  stop() {
    this.#request.abort();
    this.#request = new AbortController();
    Object.assign(this, { problem: null, busy: false, progress: null });
  }

  alert() {
    return alert(this.problem?.message);
  }
}
