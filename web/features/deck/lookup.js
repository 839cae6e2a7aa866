// Sends the requests that the rules build to Scryfall, and hands back what it answers.

import { pause } from "../../core/waiting.js";
import { call } from "../../engine/engine.js";
import { load, save } from "./storage.js";

/** @import { Session } from "./session.js" */
/** @import { About, ScryfallRequest } from "./types.js" */

let nextTurn = 0;

/** The rules keep no state and read no clock, so they are handed both. */
export const cacheNow = () => ({ cache: load("scryfall"), now: Date.now() / 1000 });

/** When a session's cards are looked up, and how that is going. */
export class Lookup {
  /** @type {{ notice: string, share: number } | undefined} */
  running;
  /** Why the last lookup left cards out. */
  shortfall = "";

  /** Milliseconds from the next check to a lookup, if one is due. @type {number | undefined} */
  #due;
  #timer = 0;
  #stopping = new AbortController();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get automatic() {
    return load("settings").lookUp !== false;
  }

  set automatic(lookUp) {
    save("settings", { lookUp });
    this.stop();
    this.expect(0);
    this.#session.check();
  }

  /** @param {number} delay */
  expect(delay) {
    this.#due = delay;
  }

  /** A check has ended. Only a new list or rule starts a lookup, so a failure is never retried. */
  checked() {
    if (this.#due !== undefined && this.automatic && !this.#session.visit) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.start(), this.#due);
    }
    this.#due = undefined;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#stopping.abort();
    this.running = undefined;
    this.shortfall = "";
  }

  async start() {
    const session = this.#session;
    this.stop();
    this.#stopping = new AbortController();
    const { signal } = this.#stopping;
    const [plan, about] = [session.result?.lookup, session.about];
    if (signal.aborted || !plan || !about) return;
    const onProgress = (/** @type {number} */ share) => {
      this.running = { notice: plan.notice, share };
      session.draw();
    };
    onProgress(0);
    try {
      const problem = await lookUp(plan.requests, about.scryfall, { signal, onProgress });
      this.shortfall = problem || plan.cutShort || "";
      const { chosen } = session;
      // New rarities sort the list afresh, but never fold away a card that was just tapped.
      if (!problem) session.settled = session.settled.filter((key) => Object.hasOwn(chosen, key));
      await session.check();
    } catch (error) {
      if (!signal.aborted) session.fail(error);
    }
    if (!signal.aborted) this.running = undefined;
    session.draw();
  }
}

/**
 * Fill the device's cache as far as Scryfall allows.
 * @param {ScryfallRequest[]} requests
 * @param {About["scryfall"]} scryfall
 * @param {{ signal: AbortSignal, onProgress: (share: number) => void }} options
 * @returns {Promise<string>} Why it ended early, or "".
 */
async function lookUp(requests, scryfall, { signal, onProgress }) {
  const queue = [...requests];
  const waiting = () => queue.reduce((sum, request) => sum + request.weight, 0);
  const total = waiting();
  for (let request = queue.shift(); request; request = queue.shift()) {
    await pause(nextTurn - performance.now());
    const refusal = await call("deck.refusal", cacheNow());
    signal.throwIfAborted();
    if (refusal) return refusal;
    nextTurn = performance.now() + scryfall.gap * 1000;
    // A request that has gone out is heard to its end, since the answer may be "slow down".
    const reply = await send(request, scryfall);
    nextTurn = performance.now() + scryfall.gap * 1000;
    const outcome = await call("deck.reply", { context: request.context, ...reply, ...cacheNow() });
    save("scryfall", outcome.cache);
    signal.throwIfAborted();
    if (outcome.problem) return outcome.problem;
    // A batch is finished before the next begins, so that a lookup cut short keeps the most.
    queue.unshift(...outcome.requests);
    onProgress(1 - waiting() / total);
  }
  return "";
}

/**
 * @param {ScryfallRequest} request
 * @param {About["scryfall"]} scryfall
 */
async function send({ path, body }, { api, timeout }) {
  try {
    const response = await fetch(api + path, {
      method: body ? "POST" : "GET",
      body,
      headers: { Accept: "application/json", ...(body && { "Content-Type": "application/json" }) },
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(timeout * 1000),
    });
    const retry = response.headers.get("Retry-After") ?? "";
    return { status: response.status, body: await response.text(), retry };
  } catch {
    return { status: 0, body: "", retry: "" };
  }
}
