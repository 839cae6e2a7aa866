// What the lab holds: a question, kept in step with the address bar, and its answer as it comes in.

import { writeLink } from "../../core/link.js";
import { problemFrom } from "../../core/problems.js";
import { setAddress } from "../../core/router.js";
import { call } from "../../engine/engine.js";
import { goOffline } from "../../engine/updates.js";
import { announce } from "../../ui/notices.js";
import { basket } from "./basket.js";

/** @typedef {import("../../core/link.js").Values} Values */
/** @typedef {{ link: string, text: string, size: number | null, kept: unknown, detail?: string }} Cell */
/**
 * `opened` is the view without its figures. `csv` comes last, once every figure is in.
 * @typedef {{ opened: any, cells: Cell[], chart?: import("./lines.js").Chart,
 *   marked?: number | null, finding?: string, csv?: string }} Answer
 */

/** Until a count has taken this long, the last answer stays on show, to spare a flicker. */
const QUICK_MS = 200;

export class LabSession {
  /** @type {Values} every parameter, those of the other views too */
  values = {};
  /** @type {any} what Python's `open` says that the forms offer: `controls`, `uses` and `figures` */
  form = null;
  /** @type {import("../../core/problems.js").Problem[]} */
  problems = [];
  /** @type {Answer | null} */
  answer = null;
  /** @type {number | null} from 0 to 1, once a count has turned out to be long */
  progress = null;
  counting = false;
  stopped = false;
  #request = new AbortController();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {string} name */
  uses(name) {
    return this.form.uses.includes(name);
  }

  /** @param {string} field */
  isInvalid(field) {
    return this.problems.some((problem) => problem.field === field);
  }

  /** @param {string} address a lab link, `#/lab` or `#/lab/<view>` */
  show(address) {
    const bare = /^#\/lab(?:\/(\w+))?/i.exec(address);
    const view = bare?.[1];
    const setups = view === "compare" ? basket() : null;
    const link = bare ? writeLink("lab", { view, setups }) : address;
    return this.#ask("lab.open", { link }, false);
  }

  /** @param {Values} patch */
  change(patch, push = false) {
    this.values = { ...this.values, ...patch };
    return this.#ask("lab.change", { values: this.values }, push);
  }

  /** @param {string} view */
  turnTo(view) {
    if (view === this.values.view) return;
    this.answer = null;
    this.change({ view, setups: this.values.setups ?? basket() }, true);
  }

  stop() {
    this.#begin();
    this.stopped = true;
    this.redraw();
  }

  resume() {
    if (this.answer) this.#count(this.answer, this.#begin());
  }

  leave() {
    this.#request.abort();
  }

  /** Drop whatever is under way. */
  #begin() {
    this.#request.abort();
    this.#request = new AbortController();
    this.progress = null;
    this.counting = this.stopped = false;
    return this.#request.signal;
  }

  /**
   * @param {string} op
   * @param {Values} args
   * @param {boolean} push
   */
  async #ask(op, args, push) {
    const signal = this.#begin();
    this.counting = true;
    this.redraw();
    const reply = await call(op, args, { signal }).catch((error) => ({ problems: [error] }));
    if (signal.aborted) return;
    const { opened, setup } = reply;
    if (setup) this.form = reply;
    if (setup && op === "lab.open") this.values = setup;
    else if (setup) this.values = { ...this.values, figure: setup.figure };
    const link = opened?.link ?? reply.link;
    if (link) setAddress(link, { replace: !push });
    if (!opened) return this.#fail(reply.problems, signal);
    this.problems = [];
    await this.#count({ opened, cells: [] }, signal);
  }

  /**
   * @param {unknown[]} errors
   * @param {AbortSignal} signal
   */
  async #fail(errors, signal) {
    const problems = await Promise.all(errors.map(problemFrom));
    if (signal.aborted) return;
    Object.assign(this, { problems, progress: null, counting: false });
    // A comparison's answer lists its set-ups, where the one at fault can be removed.
    if (!this.answer?.opened.entries || this.answer.chart) this.answer = null;
    this.redraw();
  }

  /**
   * @param {Answer} answer
   * @param {AbortSignal} signal
   */
  async #count(answer, signal) {
    let share = 0;
    let slow = false;
    /** @param {number} done */
    const report = (done) => {
      share = done;
      if (!slow || signal.aborted) return;
      Object.assign(this, { answer, progress: share });
      this.redraw();
    };
    const timer = setTimeout(() => {
      slow = true;
      report(share);
    }, QUICK_MS);
    this.counting = true;
    try {
      await (answer.opened.entries ? fillChart : fillGrid)(answer, signal, report);
    } catch (error) {
      if (signal.aborted) return;
      this.answer = answer;
      return this.#fail([error], signal);
    } finally {
      clearTimeout(timer);
    }
    Object.assign(this, { answer, progress: null, counting: false });
    this.redraw();
    announce(answer.finding || answer.opened.summary);
    goOffline();
  }
}

/**
 * @param {Answer} answer
 * @param {AbortSignal} signal
 * @param {(share: number) => void} report
 */
async function fillGrid(answer, signal, report) {
  const { cells, opened } = answer;
  const { link } = opened;
  const count = opened.rows.length * opened.columns.length;
  while (cells.length < count) {
    report(cells.length / count);
    const reply = await call("lab.cells", { link, start: cells.length }, { signal });
    cells.push(...reply.cells);
    Object.assign(answer, reply, { cells });
  }
  if (answer.csv) return;
  const kept = cells.map((cell) => cell.kept);
  Object.assign(answer, await call("lab.conclude", { link, kept }, { signal }));
}

/** @type {typeof fillGrid} */
async function fillChart(answer, signal, onProgress) {
  const { link, entries } = answer.opened;
  if (!entries.length) return;
  const { csv, ...chart } = await call("lab.chart", { link }, { signal, onProgress });
  Object.assign(answer, { csv, chart });
}
