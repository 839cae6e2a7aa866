// Asking Python, one piece of work at a time: a newer one drops the older, and a failure is kept.

import { call } from "../engine/engine.js";
import { problemFrom } from "./problems.js";
import { observed } from "./view.js";

/** @import { common, Requests } from "#contract" */
/**
 * As `call`, but it rejects once the work is dropped, so no line after it acts on an old reply.
 * @typedef {<Name extends keyof Requests>(name: Name, args: Requests[Name]["args"]) =>
 *   Promise<Requests[Name]["reply"]>} Ask
 */

export class Request {
  busy = false;
  /** @type {number | null} from 0 to 1, once the work has turned out to be long */
  progress = null;
  /** @type {common.Problem | null} why the latest work failed */
  problem = null;
  #running = new AbortController();

  constructor() {
    observed(this);
  }

  /**
   * @template T
   * @param {(ask: Ask, signal: AbortSignal) => Promise<T>} work
   * @returns {Promise<T | undefined>} undefined if it failed or was dropped
   */
  async run(work) {
    this.stop();
    const { signal } = this.#running;
    /** @param {number} progress */
    const onProgress = (progress) => Object.assign(this, { progress });
    /** @type {Ask} */
    const ask = async (name, args) => {
      const reply = await call(name, args, { signal, onProgress });
      signal.throwIfAborted();
      return reply;
    };
    this.busy = true;
    try {
      const done = await work(ask, signal);
      return signal.aborted ? undefined : done;
    } catch (error) {
      const problem = signal.aborted ? null : await problemFrom(error);
      if (!signal.aborted) this.problem = problem;
    } finally {
      if (!signal.aborted) Object.assign(this, { busy: false, progress: null });
    }
  }

  /** Drop the work, and any failure. */
  stop() {
    this.#running.abort();
    this.#running = new AbortController();
    Object.assign(this, { problem: null, busy: false, progress: null });
  }
}
