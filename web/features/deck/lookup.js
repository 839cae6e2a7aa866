// Sends the requests that the rules build to Scryfall, and hands back what it answers.

import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import { pause } from "../../core/waiting.js";
import { call } from "../../engine/engine.js";
import controls from "../../generated/deck.json";
import { cacheNow, device, save } from "./device.js";

/** @import { deck } from "#contract" */
/** @import { Ask } from "../../core/request.js" */
/** @import { DeckSession } from "./session.js" */

const { api, gap, timeout } = controls.scryfall;
/** @type {Promise<unknown>} settles when Scryfall may be asked again */
let turn = Promise.resolve();

/** When a session's cards are looked up, and how that is going. */
export class Lookup {
  request = new Request();
  notice = "";
  share = 0;
  /** Why the last lookup left cards out. */
  shortfall = "";
  /** @type {number | undefined} milliseconds from the next check to a lookup, if one is due */
  #due;
  #timer = 0;
  #session;

  /** @param {DeckSession} session */
  constructor(session) {
    this.#session = session;
    observed(this);
  }

  /** @param {number} delay */
  expect(delay) {
    this.#due = delay;
  }

  /** A check has ended. Only a new list or rule starts a lookup, so a failure is never retried. */
  checked() {
    if (this.#due !== undefined && device.settings.lookUp !== false) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.start(), this.#due);
    }
    this.#due = undefined;
  }

  stop() {
    clearTimeout(this.#timer);
    this.request.stop();
    this.shortfall = "";
    this.#due = undefined;
  }

  start() {
    const session = this.#session;
    const plan = session.view?.check?.lookup;
    this.stop();
    if (!plan) return;
    Object.assign(this, { notice: plan.notice, share: 0 });
    this.request.run(async (ask) => {
      const problem = await this.#fillCache(plan.requests, ask);
      this.shortfall = problem || plan.cutShort;
      // New rarities sort the list afresh, but never fold away a card that was just tapped.
      if (!problem) session.settled = session.settled.filter((key) => key in session.chosen);
      await session.change({});
    });
  }

  /**
   * @param {deck.ScryfallRequest[]} requests
   * @param {Ask} ask
   * @returns {Promise<string>} Why it ended early, or "".
   */
  async #fillCache(requests, ask) {
    const queue = [...requests];
    const waiting = () => queue.reduce((sum, request) => sum + request.weight, 0);
    const total = waiting();
    for (let sent = queue.shift(); sent; sent = queue.shift()) {
      await turn;
      const refusal = await ask("deck.pause", cacheNow());
      if (refusal) return refusal;
      const heard = exchange(sent);
      turn = Promise.allSettled([heard]).then(() => pause(gap * 1000));
      const step = await heard;
      // Asking is what ends a lookup that was stopped meanwhile.
      await ask("deck.pause", cacheNow());
      if (step.problem) return step.problem;
      // A batch is finished before the next begins, so that a lookup cut short keeps the most.
      queue.unshift(...step.requests);
      this.share = 1 - waiting() / total;
    }
    return "";
  }
}

/**
 * A request that has gone out is heard to its end, since the answer may be "slow down".
 * @param {deck.ScryfallRequest} sent
 */
async function exchange(sent) {
  const reply = await send(sent);
  const step = await call("deck.hear", { sent, reply, ...cacheNow() });
  save("scryfall", step.cache);
  return step;
}

/** @type {(request: deck.ScryfallRequest) => Promise<deck.ScryfallReply>} */
async function send({ path, body }) {
  try {
    const response = await fetch(api + path, {
      method: body ? "POST" : "GET",
      body,
      headers: { Accept: "application/json", ...(body && { "Content-Type": "application/json" }) },
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(timeout * 1000),
    });
    const retry_after = response.headers.get("Retry-After") ?? "";
    return { status: response.status, body: await response.text(), retry_after, withheld: false };
  } catch (error) {
    const withheld = error instanceof TypeError && navigator.onLine;
    return { status: 0, body: "", retry_after: "", withheld };
  }
}
